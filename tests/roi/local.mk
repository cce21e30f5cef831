check_LTLIBRARIES += tests/roi/libhelpers.la
tests_roi_libhelpers_la_SOURCES = tests/roi/calls.c tests/roi/calls.h
ROI_TEST_LIBS = tests/roi/libhelpers.la $(POOL_TEST_LIBS)

check_PROGRAMS += tests/roi/examples tests/roi/refusals tests/roi/properties
tests_roi_examples_LDADD = $(ROI_TEST_LIBS)
tests_roi_refusals_LDADD = $(ROI_TEST_LIBS)
tests_roi_properties_LDADD = $(ROI_TEST_LIBS)
