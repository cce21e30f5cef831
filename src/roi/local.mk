libpoolproof_la_SOURCES += src/roi/backward.c src/roi/boxes.c src/roi/geometry.c \
	src/roi/maximum.c src/roi/quantised.c src/roi/roi_pool.c src/roi/rows.c src/roi/scatter.c \
	src/roi/shape.c src/roi/systems.c src/roi/tensor.c src/roi/values.c src/roi/views.c
