# What the prover cannot see; docs/checking.md gives the ranges. `make check` runs a sample.
check_PROGRAMS += tests/exhaustive/sweeps
tests_exhaustive_sweeps_SOURCES = tests/exhaustive/sweep.c tests/exhaustive/averages.c \
	tests/exhaustive/clamp.c tests/exhaustive/copies.c tests/exhaustive/floats.c \
	tests/exhaustive/requantise.c

check-exhaustive: tests/exhaustive/sweeps$(EXEEXT)
	@$(srcdir)/tests/exhaustive/run.sh $<

EXTRA_DIST += tests/exhaustive/run.sh
