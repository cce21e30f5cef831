# Pooling over adjacent channels.
libpoolproof_la_SOURCES += src/fast/sweep.c src/fast/sweep.h src/fast/replaces.h \
	src/fast/blocked.h src/fast/blocked_typed.h src/fast/tested/channels.c \
	src/fast/tested/channels.h src/fast/tested/channels_typed.h
FAST_KERNELS += src/fast/blocked_max.c src/fast/blocked_average.c \
	src/fast/blocked_integer_average.c src/fast/tested/channels_indices.c \
	src/fast/tested/channels_doubling.c src/fast/tested/channels_global.c \
	src/fast/tested/channels_sliding.c
EXTRA_DIST += src/fast/blocked_band.inc src/fast/blocked_max.inc \
	src/fast/blocked_integer_average.inc src/fast/tested/channels.inc \
	src/fast/tested/channels_indices.inc src/fast/tested/channels_doubling.inc
