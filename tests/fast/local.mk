check_PROGRAMS += tests/fast/equal
tests_fast_equal_LDADD = $(POOL_TEST_LIBS)
