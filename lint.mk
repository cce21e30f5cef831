# `make lint` checks every source in the tree; FILES='a.c b.py' narrows it.
LINT_FIND = cd $(srcdir) && find quickstart .ci include src spec bench conformance coverage/evidence \
	coverage/measure.sh tests docs -type f
FILES = $(shell $(LINT_FIND))

# Usage: $(call lint_with,COMMAND,PATTERNS)
lint_with = $(if $(filter $2,$(FILES)),@echo '  LINT     $1' && cd $(srcdir) && $1 $(filter $2,$(FILES)))

lint: lint-python lint-includes lint-shell lint-format lint-tidy

EXTRA_DIST += tests/layers
lint-includes:
	@PYTHON='$(PYTHON)' $(srcdir)/tests/layers/planted.sh
	@$(PYTHON) $(srcdir)/tests/layers/includes.py $(srcdir)

lint-format:
	$(call lint_with,clang-format --dry-run -Werror,%.c %.h %.inc)

lint-shell:
	$(call lint_with,shellcheck -x,%.sh quickstart .ci/run)

lint-python:
	$(call lint_with,$(PYTHON) -m ruff check --no-cache,%.py)
	$(call lint_with,$(PYTHON) -m ruff format --no-cache --check,%.py)
	$(if $(filter %.py,$(FILES)),@cd $(srcdir) && $(PYTHON) -m mypy --cache-dir=$(abs_builddir)/linted/mypy \
		$(shell $(LINT_FIND) -name '*.py' \( ! -path 'tests/*' -o -path 'tests/mutants/*' \)))

# The static analyser follows a function's paths until it has visited this many states, which is most
# of the time that clang-tidy takes. lint-deep gives it Clang's own limit.
ANALYZER_STATES = 25000
TIDY_FLAGS = $(DEFS) $(PROGRAM_INCLUDES) $(RESOURCE_FOLDERS) $(PROJECT_CFLAGS)
TIDIED = linted/$(ANALYZER_STATES)

lint-deep:
	@$(MAKE) --no-print-directory lint-tidy ANALYZER_STATES=225000

lint-tidy: $(patsubst %,$(TIDIED)/%.ok,$(filter %.c,$(FILES)))

# A file is checked again when it, a header that it includes, or the settings change.
linted/%/start.c.ok: TIDY_FLAGS += -I$(srcdir)/conformance/harness
linted/%_avx2.c.ok: TIDY_FLAGS += $(AVX2_FLAGS)
linted/%_avx512.c.ok: TIDY_FLAGS += $(AVX512_FLAGS)
$(TIDIED)/%.ok: $(srcdir)/% $(srcdir)/.clang-tidy $(srcdir)/lint.mk | $(BUILT_SOURCES)
	@echo "  TIDY     $*"
	@$(MKDIR_P) $(@D) && $(CPP) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $@.d $<
	@log=$$(clang-tidy --quiet $< -- $(TIDY_FLAGS) -Xclang -analyzer-config \
		-Xclang max-nodes=$(ANALYZER_STATES) 2>&1) || { echo "$$log"; exit 1; }
	@touch $@

-include $(shell find $(TIDIED) -name '*.d' 2>/dev/null)

clean-lint:
	rm -rf linted

clean-local: clean-lint

.PHONY: lint lint-includes lint-format lint-tidy lint-deep lint-shell lint-python clean-lint
