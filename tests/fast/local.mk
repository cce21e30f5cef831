TESTS += tests/fast/manual.sh
check_PROGRAMS += tests/fast/equal
tests_fast_equal_LDADD = $(VECTOR_CHECKS) $(LDADD)
tests_fast_equal_SOURCES = tests/fast/equal.c tests/fast/guarded.c tests/fast/layouts.c \
	tests/fast/reach.c tests/fast/trial.c tests/fast/values.c tests/fast/blocked.c \
	tests/fast/columns.c tests/fast/gradient.c tests/fast/pooling.c tests/fast/pooling_calls.c \
	tests/fast/pooling_trial.c tests/fast/reorder.c tests/fast/roi.c tests/fast/vector.c \
	tests/fast/vector_layer.c

# The vector layer's checks are compiled for each instruction set, as the kernels are.
VECTOR_CHECKS =
if X86_64
VECTOR_CHECKS += tests/fast/libavx2.la tests/fast/libavx512.la
endif
if AARCH64
VECTOR_CHECKS += tests/fast/libneon.la
endif
check_LTLIBRARIES += $(VECTOR_CHECKS)
tests_fast_libavx2_la_SOURCES = tests/fast/vector_layer.c
tests_fast_libavx2_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=avx2 $(AVX2_FLAGS)
tests_fast_libavx512_la_SOURCES = tests/fast/vector_layer.c
tests_fast_libavx512_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=avx512 $(AVX512_FLAGS)
tests_fast_libneon_la_SOURCES = tests/fast/vector_layer.c
tests_fast_libneon_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=neon

# The tests ask for more threads than there may be cores, where a thread that spins is in the way.
AM_TESTS_ENVIRONMENT += export OMP_WAIT_POLICY=passive;

if PROGRAM
check_PROGRAMS += tests/fast/backend
tests_fast_backend_LDADD = $(PROGRAM_TEST_LIBS)
TESTS += tests/fast/suite.sh
endif
EXTRA_DIST += tests/fast/manual.sh tests/fast/suite.sh
