check_PROGRAMS += tests/operation/slips

tests_operation_slips_LDADD = $(PROGRAM_TEST_LIBS)
