check_PROGRAMS += tests/judge/verdicts tests/judge/bounds tests/judge/tosa
EXTRA_DIST += tests/judge/support.h

tests_judge_verdicts_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_judge_verdicts_LDADD = $(PROGRAM_TEST_LIBS)

tests_judge_bounds_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_judge_bounds_LDADD = $(PROGRAM_TEST_LIBS)

tests_judge_tosa_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_judge_tosa_LDADD = $(PROGRAM_TEST_LIBS)

check_PROGRAMS += tests/judge/sharp tests/judge/sweep

tests_judge_sharp_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_judge_sharp_LDADD = $(PROGRAM_TEST_LIBS)

tests_judge_sweep_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_judge_sweep_LDADD = $(PROGRAM_TEST_LIBS)
