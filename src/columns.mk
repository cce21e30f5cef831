pkginclude_HEADERS += include/poolproof/columns.h
typedinclude_HEADERS += include/poolproof/typed/columns_kernels.h

libpoolproof_la_SOURCES += src/core/flat.h src/dialect/columns_rows.c \
	src/shape/columns_axis.c src/shape/columns_axis.h src/shape/columns_plan.c \
	src/shape/columns_plan.h src/shape/columns_shape.c \
	src/ref/col2im.c src/ref/col2im.inc src/ref/columns_walk.c src/ref/columns_walk.h \
	src/ref/im2col.c src/ref/im2col.inc
