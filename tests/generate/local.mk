check_PROGRAMS += tests/generate/suite tests/generate/aims tests/generate/combinations \
	tests/generate/profile tests/generate/promises
EXTRA_DIST += tests/generate/digests.txt

tests_generate_suite_LDADD = $(PROGRAM_TEST_LIBS)
tests_generate_aims_LDADD = $(PROGRAM_TEST_LIBS)
tests_generate_combinations_LDADD = $(PROGRAM_TEST_LIBS)
tests_generate_profile_LDADD = $(PROGRAM_TEST_LIBS)
tests_generate_promises_LDADD = $(PROGRAM_TEST_LIBS)

check_PROGRAMS += tests/generate/sequences
tests_generate_sequences_LDADD = $(PROGRAM_TEST_LIBS)

check_PROGRAMS += tests/generate/rewritten
tests_generate_rewritten_LDADD = $(PROGRAM_TEST_LIBS)

check_PROGRAMS += tests/generate/sizes
tests_generate_sizes_LDADD = $(PROGRAM_TEST_LIBS)

check_PROGRAMS += tests/generate/strided
tests_generate_strided_LDADD = $(PROGRAM_TEST_LIBS)
