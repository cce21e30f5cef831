pkginclude_HEADERS += include/poolproof/columns.h
typedinclude_HEADERS += include/poolproof/typed/columns_kernels.h

libpoolproof_la_SOURCES += src/core/flat.h src/dialect/columns_rows.c \
	src/shape/columns_axis.c src/shape/columns_axis.h src/shape/columns_plan.c \
	src/shape/columns_plan.h src/shape/columns_shape.c src/shape/columns_exact.h \
	spec/logic/col2im.h spec/logic/columns.h spec/logic/im2col.h \
	src/shape/digits.c src/shape/digits.h \
	src/ref/col2im.c src/ref/col2im.inc src/ref/columns_walk.c src/ref/columns_walk.h \
	src/ref/im2col.c src/ref/im2col.inc
