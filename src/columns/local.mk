libpoolproof_la_SOURCES += src/columns/axis.c src/columns/col2im.c src/columns/digits.c \
	src/columns/im2col.c src/columns/plan.c src/columns/rows.c src/columns/shape.c \
	src/columns/slides.c src/columns/touch.c src/columns/walk.c
