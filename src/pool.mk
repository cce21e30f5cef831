pkginclude_HEADERS += include/poolproof/pool.h include/poolproof/pool_policy.h
typedinclude_HEADERS += include/poolproof/typed/lp_pool.h include/poolproof/typed/pool_backward.h \
	include/poolproof/typed/pool_backward_half.h include/poolproof/typed/pool_forward.h

libpoolproof_la_SOURCES += spec/logic/dense.h spec/logic/indices.h spec/logic/max_unpool.h \
	spec/logic/unpool_plan.h
libpoolproof_la_SOURCES += spec/logic/max_pool.h spec/logic/multiples.h \
	src/dialect/pool_rows.c src/ref/average_pool.c src/ref/average_pool.inc src/ref/clamp.c \
	src/ref/clamp.h src/ref/clamp.inc src/ref/clamp_typed.h src/ref/divisor.c src/ref/divisor.h \
	src/ref/integer_average.c src/ref/integer_average.h src/ref/lp_formula.c \
	src/ref/lp_formula.h src/ref/lp_formula.inc src/ref/lp_formula_typed.h src/ref/lp_pool.c \
	src/ref/lp_pool.h src/ref/lp_pool.inc src/ref/lp_pool_typed.h src/ref/max_pool.c \
	src/ref/max_pool.inc src/ref/max_unpool.c src/ref/max_unpool.inc src/ref/pool_backward.c \
	src/ref/pool_backward.h src/ref/pool_backward.inc src/ref/pool_backward_half.c \
	src/ref/pool_backward_half.inc src/ref/pool_backward_typed.h src/shape/index_plan.c \
	src/shape/index_plan.h src/shape/numbering.c src/shape/numbering.h src/shape/pool_check.c \
	src/shape/pool_check.h src/shape/pool_count.c src/shape/pool_count.h src/shape/pool_line.c \
	src/shape/pool_line.h src/shape/pool_plan.c src/shape/pool_plan.h src/shape/pool_shape.c \
	src/shape/pool_taps.c src/shape/pool_taps.h \
	src/shape/pool_window.c src/shape/pool_window.h src/shape/scatter_plan.c \
	src/shape/scatter_plan.h

# What the proofs of values read. The two *_laws.c hold no code.
libpoolproof_la_SOURCES += spec/logic/pool_count.h spec/logic/pool_shape.h spec/logic/quotient.h \
	spec/logic/sealed.h spec/trusted/whole.h src/shape/plan_exact.h src/shape/pool_exact.h \
	src/shape/pool_shape.h spec/logic/average_pool.h spec/logic/divisor.h \
	spec/logic/integer_average.h spec/logic/pool_span.h spec/logic/scan.h spec/logic/times.h \
	spec/logic/dldt.h src/ref/divide.inc
EXTRA_DIST += src/shape/pool_laws.c src/shape/dldt_laws.c
