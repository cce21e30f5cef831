# NCHW pooling, the max gradient and reorders.
libpoolproof_la_SOURCES += src/fast/tested/planes.c src/fast/tested/planes.h \
	src/fast/tested/planar_rows.h src/fast/tested/planar_lanes.h src/fast/tested/extents.h
FAST_KERNELS += src/fast/tested/planar_small.c src/fast/tested/planar_doubling.c \
	src/fast/tested/planar_bytes.c src/fast/tested/planar_strips.c \
	src/fast/tested/planar_global.c src/fast/tested/planar_clamp.c
EXTRA_DIST += src/fast/tested/planar_bytes.inc

libpoolproof_la_SOURCES += src/fast/tested/addressing.h src/fast/tested/gradient.c \
	src/fast/tested/gradient.h src/fast/tested/gradient_lanes.h src/fast/tested/reorder.c \
	src/fast/tested/reorder.h src/fast/tested/gradient_windows.h
FAST_KERNELS += src/fast/tested/gradient_sheets.c src/fast/tested/gradient_windows.c \
	src/fast/tested/gradient_windows_check.c src/fast/tested/reorder_transpose.c
EXTRA_DIST += src/fast/tested/reorder.inc
