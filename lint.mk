# `make lint` checks every source in the tree; FILES='a.c b.c' narrows the C checks.
LINT_FIND = cd $(srcdir) && find include src spec bench conformance coverage/evidence tests docs -type f
FILES = $(shell $(LINT_FIND) -name '*.[ch]' -o -type f -name '*.inc')
LINT_PY_FILES = $(shell $(LINT_FIND) -name '*.py')
LINT_SHELL = quickstart .ci/run coverage/measure.sh $(shell $(LINT_FIND) -name '*.sh')

TIDY_FLAGS = $(DEFS) $(PROGRAM_INCLUDES) $(libconformance_la_CPPFLAGS) $(PROJECT_CFLAGS)
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(FILES)))

lint: lint-includes lint-format lint-tidy lint-shell lint-python

EXTRA_DIST += tests/layers
lint-includes:
	PYTHON='$(PYTHON)' $(srcdir)/tests/layers/planted.sh
	$(PYTHON) $(srcdir)/tests/layers/includes.py $(srcdir)

lint-format:
	cd $(srcdir) && clang-format --dry-run -Werror $(FILES)

lint-tidy: $(TIDY_TARGETS)

tidy/%_avx2.c: TIDY_FLAGS += $(AVX2_FLAGS)
tidy/%_avx512.c: TIDY_FLAGS += $(AVX512_FLAGS)
tidy/%: $(BUILT_SOURCES)
	@echo "  TIDY     $*"
	@log=$$(clang-tidy --quiet $(srcdir)/$* -- $(TIDY_FLAGS) 2>&1) || { echo "$$log"; exit 1; }

lint-shell:
	cd $(srcdir) && shellcheck -x $(LINT_SHELL)

lint-python:
	cd $(srcdir) && $(PYTHON) -m ruff check --no-cache $(LINT_PY_FILES)
	cd $(srcdir) && $(PYTHON) -m ruff format --no-cache --check $(LINT_PY_FILES)
	cd $(srcdir) && $(PYTHON) -m mypy --cache-dir=$(abs_builddir)/.mypy_cache \
		$(filter-out tests/%,$(LINT_PY_FILES))

.PHONY: lint lint-includes lint-format lint-tidy lint-shell lint-python
