check_PROGRAMS += tests/dialects/worked_examples tests/dialects/operations tests/dialects/reading

tests_dialects_worked_examples_LDADD = $(PROGRAM_TEST_LIBS)
tests_dialects_operations_LDADD = $(PROGRAM_TEST_LIBS)
tests_dialects_reading_LDADD = $(PROGRAM_TEST_LIBS)
