pkginclude_HEADERS += include/poolproof/fast.h
typedinclude_HEADERS += include/poolproof/typed/fast_pool.h

libpoolproof_la_SOURCES += spec/trusted/cpu.c spec/trusted/cpu.h spec/trusted/vector.h \
	spec/trusted/vector_typed.h src/fast/lanes.h src/fast/vector_portable.h \
	src/fast/blocks.c src/fast/blocks.h src/fast/blocks_typed.h src/fast/blocks_portable.c \
	src/fast/dispatch.c src/fast/dispatch.h src/fast/blocked_max.c src/fast/blocked_average.c
EXTRA_DIST += src/fast/blocks.inc src/fast/blocks_typed.inc src/fast/vector_portable.inc \
	src/fast/vector_avx2_bytes.inc src/fast/blocked_max.inc src/fast/blocked_average.inc

# Only this file may use AVX2: the rest must run on a processor without it.
noinst_LTLIBRARIES += src/fast/libavx2.la
src_fast_libavx2_la_SOURCES = src/fast/blocks_avx2.c src/fast/vector_avx2.h
src_fast_libavx2_la_CFLAGS = $(AM_CFLAGS)
# Not the tests' -static, which would put position-dependent code in the shared library.
src_fast_libavx2_la_LDFLAGS =
if X86_64
src_fast_libavx2_la_CFLAGS += -mavx2
endif
libpoolproof_la_LIBADD += src/fast/libavx2.la
