check_PROGRAMS += tests/generate/suite tests/generate/aims tests/generate/combinations \
	tests/generate/profile tests/generate/promises
EXTRA_DIST += tests/generate/digests.txt

tests_generate_suite_SOURCES = tests/generate/suite.c tests/generate/walk.h
tests_generate_suite_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_generate_suite_LDADD = $(PROGRAM_TEST_LIBS)

tests_generate_aims_SOURCES = tests/generate/aims.c tests/generate/walk.h
tests_generate_aims_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_generate_aims_LDADD = $(PROGRAM_TEST_LIBS)

tests_generate_combinations_SOURCES = tests/generate/combinations.c tests/generate/walk.h
tests_generate_combinations_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_generate_combinations_LDADD = $(PROGRAM_TEST_LIBS)

tests_generate_profile_SOURCES = tests/generate/profile.c tests/generate/walk.h
tests_generate_profile_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_generate_profile_LDADD = $(PROGRAM_TEST_LIBS)

tests_generate_promises_SOURCES = tests/generate/promises.c tests/generate/walk.h
tests_generate_promises_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_generate_promises_LDADD = $(PROGRAM_TEST_LIBS)
