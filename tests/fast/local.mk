check_PROGRAMS += tests/fast/equal
tests_fast_equal_LDADD = $(POOL_TEST_LIBS)
tests_fast_equal_SOURCES = tests/fast/equal.c tests/fast/families.def tests/fast/families.h \
	tests/fast/guarded.c tests/fast/guarded.h tests/fast/layouts.c tests/fast/layouts.h \
	tests/fast/reach.c tests/fast/reach.h tests/fast/trial.c tests/fast/trial.h \
	tests/fast/values.c tests/fast/values.h
tests_fast_equal_SOURCES += tests/fast/gradient.c tests/fast/reorder.c
tests_fast_equal_SOURCES += tests/fast/pooling.c tests/fast/pooling_calls.c \
	tests/fast/pooling_trial.c tests/fast/pooling_trial.h tests/fast/channels.c
tests_fast_equal_SOURCES += tests/fast/regions.c tests/fast/columns.c

# The tests ask for more threads than there may be cores, where a thread that spins is in the way.
AM_TESTS_ENVIRONMENT += export OMP_WAIT_POLICY=passive;
