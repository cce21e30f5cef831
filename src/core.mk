pkginclude_HEADERS += include/poolproof/element.h include/poolproof/linkage.h \
	include/poolproof/status.h include/poolproof/tensor.h include/poolproof/text.h
typedinclude_HEADERS += include/poolproof/typed/buffer_logic.h \
	include/poolproof/typed/for_each_type.h

libpoolproof_la_SOURCES += src/text/version.c

libpoolproof_la_SOURCES += spec/trusted/bits.c spec/trusted/bits.h spec/trusted/libm.h \
	spec/trusted/float_modes.c spec/trusted/float_modes.h spec/trusted/values.h spec/logic/rounding.h \
	spec/logic/maximum.h spec/logic/order.h \
	src/core/arithmetic.c src/core/arithmetic.h src/core/element.c src/core/grid.c src/core/grid.h \
	src/core/nesting.c src/core/nesting.h src/core/numeric.h src/core/status.c src/core/status.h \
	src/core/steps.c src/core/steps.h \
	src/core/tensor.c src/core/view.c src/core/view.h src/core/window.c src/core/window.h \
	src/ref/store.h src/ref/store_typed.h \
	src/ref/cells.c src/ref/cells.h src/ref/cells.inc src/ref/cells_half.h src/ref/cells_half.inc \
	src/ref/cells_typed.h src/ref/maximum.c src/ref/maximum.h src/ref/maximum.inc \
	src/ref/maximum_typed.h src/ref/spread.c src/ref/spread.h src/ref/spread.inc
