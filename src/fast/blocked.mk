libpoolproof_la_SOURCES += src/fast/lanes.h src/fast/vector_portable.h src/fast/vector_avx2.h \
	src/fast/blocks.c src/fast/blocks.h src/fast/blocks_typed.h src/fast/blocked.h \
	src/fast/blocked_typed.h src/fast/blocked_max.c src/fast/blocked_average.c
EXTRA_DIST += src/fast/blocks.inc src/fast/blocks_typed.inc src/fast/vector_portable.inc \
	src/fast/vector_avx2_bytes.inc src/fast/blocked_max.inc src/fast/blocked_average.inc
if !X86_64
libpoolproof_la_SOURCES += src/fast/blocks_avx2.c
endif
