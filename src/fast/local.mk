libpoolproof_la_SOURCES += spec/trusted/cpu.c src/fast/pool.c src/fast/common/dispatch.c \
	src/fast/common/layout.c src/fast/common/names.c src/fast/common/pool_call.c \
	src/fast/blocked/blocked.c src/fast/blocked/sweep.c src/fast/planar/planar.c \
	src/fast/long_sums/long_sums.c src/fast/gradient/gradient.c src/fast/reorder/reorder.c \
	src/fast/roi/roi.c src/fast/roi/call.c src/fast/roi/fallback.c src/fast/columns/columns.c

# Sources that are compiled once for each instruction set: see vector/isa.h.
FAST_KERNELS = src/fast/common/patch.c src/fast/blocked/average.c src/fast/blocked/doubling.c \
	src/fast/blocked/global.c src/fast/blocked/indices.c src/fast/blocked/integer_average.c \
	src/fast/blocked/max.c src/fast/blocked/sliding.c src/fast/planar/bytes.c \
	src/fast/planar/clamp.c src/fast/planar/doubling.c src/fast/planar/global.c \
	src/fast/planar/small.c src/fast/planar/strips.c src/fast/long_sums/average.c \
	src/fast/gradient/sheets.c src/fast/gradient/windows.c src/fast/gradient/windows_check.c \
	src/fast/reorder/transpose.c src/fast/roi/tiles.c src/fast/columns/col2im.c \
	src/fast/columns/im2col.c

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

src_fast_libthreads_la_SOURCES = src/fast/common/threads.c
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
