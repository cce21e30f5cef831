# docs/robustness.md describes these checks.
CLANG = clang-19
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
EXTRA_DIST += tests/memory/run.sh

# $(call CONFIGURE_SANITIZED,FOLDER,MORE CFLAGS). A source tree that is itself configured cannot
# serve another build, so it is copied. A plugin takes in the library, hence --with-pic.
SANITIZED_SOURCE = $(if $(filter .,$(srcdir)),$(abs_builddir)/$(1)/source,$(abs_srcdir))
CONFIGURE_SANITIZED = mkdir -p $(1) && \
	$(if $(filter .,$(srcdir)),$(MAKE) distdir distdir=$(1)/source &&) cd $(1) && \
	{ test -f Makefile || $(SANITIZED_SOURCE)/configure -q --disable-shared --with-pic \
		--disable-openmp CC='$(CLANG)' CFLAGS='-gline-tables-only $(SANITIZERS) $(2)'; }

# To save time, the property tests try one in THINNING of their problems, and the longest tests
# are left out. `LEFT_OUT= THINNING=1` runs everything.
THINNING = $(THINNING_OF_$(TOOL))
THINNING_OF_sanitize = 10
THINNING_OF_valgrind = 20
LEFT_OUT = tests/generate/% tests/judge/sharp tests/judge/sweep tests/findings/findings $(LEFT_OUT_OF_$(TOOL))
# Valgrind holds a long double in 64 bits, and the bounds are worked out in 80.
LEFT_OUT_OF_valgrind = tests/fast/equal tests/judge/bounds
# Nor does it follow rounding modes or flush subnormals.
LEFT_OUT_OF_valgrind += tests/edges/float_modes tests/trusted/float_modes

MEMORY_RUNS = smoke-program smoke-plugin smoke-findings \
	$(filter-out $(LEFT_OUT),$(check_PROGRAMS))
MEMORY_RUN = $(AM_TESTS_ENVIRONMENT) THINNING='$(THINNING)' COMPILER='$(CC) $(CFLAGS)' \
	OMITTED='$(filter $(LEFT_OUT),$(check_PROGRAMS))' $(srcdir)/tests/memory/run.sh $(TOOL)

check-valgrind: all
	@rm -rf memory/valgrind
	@$(MAKE) -s --no-print-directory memory-check TOOL=valgrind

# Optimising the instrumented kernels would take longer than all the runs.
check-sanitize:
	@$(call CONFIGURE_SANITIZED,sanitized,-O0)
	@rm -rf sanitized/memory
	@$(MAKE) -s --no-print-directory -C sanitized memory-check TOOL=sanitize

memory-check: $(addprefix memory-run/,$(MEMORY_RUNS))
	@$(MEMORY_RUN)

memory-run/smoke-%: poolproof$(EXEEXT)
	@$(MEMORY_RUN) smoke-$*

$(addprefix memory-run/,$(check_PROGRAMS)): memory-run/%: %
	@$(MEMORY_RUN) $*

# Not part of `make check`: it needs 3 GB of memory.
if HAVE_CHECK
EXTRA_PROGRAMS += tests/memory/huge
endif

check-huge: tests/memory/huge$(EXEEXT)
	@tests/memory/huge

distclean-local:
	rm -rf memory sanitized fuzzing

.PHONY: check-valgrind check-sanitize memory-check check-huge
