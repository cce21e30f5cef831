check_LTLIBRARIES += tests/columns/libbuffers.la
tests_columns_libbuffers_la_SOURCES = tests/columns/buffers.c tests/columns/buffers.h
COLUMNS_TEST_LIBS = tests/columns/libbuffers.la $(LDADD)

check_PROGRAMS += tests/columns/examples tests/columns/refusals tests/columns/properties
tests_columns_examples_LDADD = $(COLUMNS_TEST_LIBS)
tests_columns_refusals_LDADD = $(COLUMNS_TEST_LIBS)
tests_columns_properties_LDADD = $(COLUMNS_TEST_LIBS)
