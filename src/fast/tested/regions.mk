# ROI pooling, col2im and im2col.

libpoolproof_la_SOURCES += src/fast/tested/roi.c src/fast/tested/roi_call.c \
	src/fast/tested/roi_call.h src/fast/tested/roi_fallback.c src/fast/tested/roi_job.h \
	src/fast/tested/roi_methods.h src/fast/tested/columns.c src/fast/tested/columns_job.h \
	src/fast/tested/patch.h src/fast/tested/unrolled.h

FAST_KERNELS += src/fast/tested/patch.c src/fast/tested/roi_tiles.c src/fast/tested/col2im.c \
	src/fast/tested/im2col.c
