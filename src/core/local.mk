libpoolproof_la_SOURCES += spec/trusted/bits.c spec/trusted/float_modes.c spec/trusted/libm.c \
	src/core/arithmetic.c src/core/cells.c src/core/configuration.c \
	src/core/dense.c src/core/element.c src/core/grid.c src/core/maximum.c \
	src/core/nesting.c src/core/power.c \
	src/core/status.c src/core/steps.c src/core/tensor.c src/core/view.c \
	src/core/window.c
