# The C files of this folder are proved. Those of tested/ are only tested, and vector/ is trusted.
TESTED_ONLY += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/src/fast/tested/*.c))


libpoolproof_la_SOURCES += spec/trusted/cpu.c spec/trusted/cpu.h spec/trusted/vector.h \
	spec/trusted/vector_typed.h src/fast/isa.h src/fast/dispatch.c src/fast/dispatch.h \
	src/fast/tested/layout.c src/fast/tested/layout.h src/fast/tested/names.c \
	src/fast/tested/pool.c src/fast/tested/pool_call.c src/fast/tested/pool_call.h \
	src/fast/tested/long_sums.c src/fast/tested/long_sums.h
EXTRA_DIST += src/fast/kernels.def src/fast/vector src/fast/tested/pool.inc

# Sources that are compiled once for each instruction set: see isa.h.
FAST_KERNELS = src/fast/tested/long_average.c

include src/fast/blocked.mk
include src/fast/tested/planar.mk
include src/fast/tested/regions.mk

# Each set of flags has a library of its own: the rest must run on any processor. Their LDFLAGS are
# not the tests' -static, which would put position-dependent code in the shared library.
AVX2_FLAGS = -mavx2
AVX512_FLAGS = -mavx512f -mavx512bw -mavx512dq -mavx512vl
FAST_PARTS = src/fast/libthreads.la src/fast/libportable.la
if X86_64
FAST_PARTS += src/fast/libavx2.la src/fast/libavx512.la
endif
if AARCH64
FAST_PARTS += src/fast/libneon.la
endif
noinst_LTLIBRARIES += $(FAST_PARTS)
libpoolproof_la_LIBADD += $(FAST_PARTS)

src_fast_libthreads_la_SOURCES = src/fast/tested/threads.c src/fast/tested/threads.h
src_fast_libthreads_la_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
src_fast_libthreads_la_LDFLAGS =

src_fast_libportable_la_SOURCES = $(FAST_KERNELS)
src_fast_libportable_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=portable
src_fast_libportable_la_LDFLAGS =

src_fast_libavx2_la_SOURCES = $(FAST_KERNELS)
src_fast_libavx2_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=avx2 $(AVX2_FLAGS)
src_fast_libavx2_la_LDFLAGS =

src_fast_libavx512_la_SOURCES = $(FAST_KERNELS)
src_fast_libavx512_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=avx512 $(AVX512_FLAGS)
src_fast_libavx512_la_LDFLAGS =

src_fast_libneon_la_SOURCES = $(FAST_KERNELS)
src_fast_libneon_la_CFLAGS = $(AM_CFLAGS) -DPPI_ISA=neon
src_fast_libneon_la_LDFLAGS =
