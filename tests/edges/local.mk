# Each side of the conditions that drawn problems and worked examples leave untried.
check_PROGRAMS += tests/edges/core tests/edges/pool tests/edges/roi
check_PROGRAMS += tests/edges/unknown

# What every family of operators promises of its arithmetic.
check_PROGRAMS += tests/edges/long_sums tests/edges/float_modes
tests_edges_float_modes_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
