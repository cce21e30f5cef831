libpoolproof_la_SOURCES += src/roi/boxes.c src/roi/edges.c src/roi/geometry.c src/roi/locate.c \
	src/roi/numbers.c src/roi/plan.c src/roi/rows.c src/roi/samples.c src/roi/shape.c \
	src/roi/site.c src/roi/systems.c src/roi/tensor.c
libpoolproof_la_SOURCES += src/roi/forward/align.c src/roi/forward/average.c \
	src/roi/forward/bilinear.c src/roi/forward/maximum.c src/roi/forward/quantised.c \
	src/roi/forward/roi_pool.c src/roi/forward/values.c src/roi/forward/views.c
libpoolproof_la_SOURCES += src/roi/gradient/backward.c src/roi/gradient/deltas.c \
	src/roi/gradient/scatter.c src/roi/gradient/spread.c
