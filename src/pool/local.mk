libpoolproof_la_SOURCES += src/pool/clamp.c src/pool/rows.c
libpoolproof_la_SOURCES += src/pool/average/average_pool.c src/pool/average/divisor.c \
	src/pool/average/integer_average.c
libpoolproof_la_SOURCES += src/pool/gradient/average_gradient.c src/pool/gradient/lp_gradient.c \
	src/pool/gradient/lp_plan.c src/pool/gradient/max_gradient.c src/pool/gradient/staging.c
libpoolproof_la_SOURCES += src/pool/lp/formula.c src/pool/lp/lp_pool.c
libpoolproof_la_SOURCES += src/pool/max/decoding.c src/pool/max/index_plan.c \
	src/pool/max/max_cells.c src/pool/max/max_pool.c src/pool/max/max_unpool.c \
	src/pool/max/numbering.c src/pool/max/scatter_plan.c
libpoolproof_la_SOURCES += src/pool/requantise/requantised_pool.c src/pool/requantise/rescale.c
libpoolproof_la_SOURCES += src/pool/shape/check.c src/pool/shape/count.c src/pool/shape/line.c \
	src/pool/shape/plan.c src/pool/shape/shape.c src/pool/shape/shown.c src/pool/shape/span.c \
	src/pool/shape/taps.c src/pool/shape/window.c

libpoolproof_la_SOURCES += src/pool/fractional/cells.c src/pool/fractional/max_pool.c \
	src/pool/fractional/plan.c src/pool/fractional/start.c

# This holds lemmas and no code.
EXTRA_DIST += src/pool/shape/laws.c
