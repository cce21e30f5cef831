check_LTLIBRARIES += tests/pool/libhelpers.la
tests_pool_libhelpers_la_SOURCES = tests/pool/tensors.c tests/pool/tensors.h tests/pool/calls.c \
	tests/pool/calls.h tests/pool/problems.c tests/pool/problems.h tests/pool/model.c \
	tests/pool/model.h
POOL_TEST_LIBS = tests/pool/libhelpers.la $(LDADD)

check_PROGRAMS += tests/pool/elements tests/pool/text tests/pool/shapes tests/pool/examples \
	tests/pool/refusals tests/pool/against_model tests/pool/properties
tests_pool_shapes_LDADD = $(POOL_TEST_LIBS)
tests_pool_examples_LDADD = $(POOL_TEST_LIBS)
tests_pool_refusals_LDADD = $(POOL_TEST_LIBS)
tests_pool_against_model_LDADD = $(POOL_TEST_LIBS)
tests_pool_properties_LDADD = $(POOL_TEST_LIBS)
