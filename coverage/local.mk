# `make coverage`, `make check-requirements`, `make check-misra` and `make audit`; docs/audit.md describes them.
COVERAGE_GCC = gcc
COVERAGE_GCOV = gcov
COVERAGE_LLVM = -19
COVERAGE_CLANG = clang$(COVERAGE_LLVM)
COVERAGE_LEVEL = smoke

# configure refuses a source tree that is itself configured, so a build there measures a copy.
in_tree = $(filter .,$(srcdir))
MEASURED_SOURCE = $(if $(in_tree),$(abs_builddir)/coverage/work/source,$(abs_srcdir))
MEASURE = MAKE='$(MAKE)' PYTHON='$(PYTHON)' SOURCE='$(MEASURED_SOURCE)' GCC='$(COVERAGE_GCC)' \
	GCOV='$(COVERAGE_GCOV)' LLVM='$(COVERAGE_LLVM)' CLANG='$(COVERAGE_CLANG)' \
	LEVEL='$(COVERAGE_LEVEL)' REFERENCE='$(REFERENCE)' $(srcdir)/coverage/measure.sh
EVIDENCE = PYTHONPATH='$(abs_srcdir)/coverage:$(abs_srcdir)/conformance/python' \
	$(PYTHON) -B -m evidence --source '$(abs_srcdir)' --measured '$(MEASURED_SOURCE)'

check-requirements:
	@$(EVIDENCE) requirements

check-evidence:
	$(PYTEST) $(srcdir)/tests/evidence

# A result older than this file is out of date.
coverage/work/sources.sha256: always
	@$(EVIDENCE) stamp

coverage/work/sources.ready: coverage/work/sources.sha256
	@$(if $(in_tree),$(MAKE) -s distdir distdir='$(MEASURED_SOURCE)' && \
		find '$(MEASURED_SOURCE)' \( -name '*.o' -o -name '*.lo' \) -delete)
	@touch $@

coverage/work/%/counts.info: coverage/work/sources.ready $(srcdir)/coverage/measure.sh
	+@rm -f $@ coverage/lcov.info && $(MEASURE) $*

coverage/lcov.info: coverage/work/gcov/counts.info coverage/work/threads/counts.info
	@$(MEASURE) sum

coverage/mcdc.json: coverage/work/sources.ready $(srcdir)/coverage/measure.sh
	+@rm -f $@ && $(MEASURE) mcdc

coverage: coverage/lcov.info coverage/mcdc.json
	@$(EVIDENCE) coverage

# One configuration, and one job, in which the rules about the whole program see every file.
CPPCHECK = cppcheck --quiet --addon=misra --enable=style --std=c11 --platform=unix64 -D__GNUC__ \
	-Iinclude -Isrc -I.
coverage/misra.xml: coverage/work/sources.sha256 $(srcdir)/coverage/local.mk
	@command -v cppcheck >/dev/null || { echo 'make check-misra needs cppcheck' >&2; exit 2; }
	@rm -rf $@ coverage/work/cppcheck && mkdir coverage/work/cppcheck
	@cd $(srcdir) && $(CPPCHECK) --cppcheck-build-dir='$(abs_builddir)/coverage/work/cppcheck' \
		--xml --output-file='$(abs_builddir)/coverage/work/cppcheck/report' \
		$(filter-out src/text/%,$(filter %.c,$(AMALGAMATED)))
	@mv coverage/work/cppcheck/report $@

check-misra: coverage/misra.xml
	@$(EVIDENCE) misra

# `make recorded-TARGET` runs TARGET and keeps its output for the audit, unless it has passed.
recorded-%: coverage/work/%.passed
	@:

coverage/work/%.passed: coverage/work/sources.sha256
	@rm -f $@ $(@:.passed=.failed)
	@echo 'make $* (its output goes to $(@:.passed=.running))'
	+@if $(MAKE) -s -k --no-print-directory $* >$(@:.passed=.running) 2>&1; \
	then mv $(@:.passed=.running) $@; \
	else mv $(@:.passed=.running) $(@:.passed=.failed); cat $(@:.passed=.failed) >&2; false; fi

.PRECIOUS: coverage/work/%.passed

audit-cases: all
	@./poolproof generate --level standard | $(EVIDENCE) cases >coverage/work/cases.tsv
	@./poolproof run --level standard --json coverage/work/cases.json

# One target at a time, since they share build products. A failure still gets its page.
audit:
	+@for target in coverage check-misra \
		$(addprefix recorded-,audit-cases mutation check-valgrind check-stack prove-full); \
	do $(MAKE) -s $$target || echo "make $$target failed" >&2; done
	+@$(MAKE) -s audit-pages

audit-pages: coverage/work/sources.sha256
	@$(EVIDENCE) audit --proved '$(PROVED)' \
		--configuration "$$(./config.status --config)" --flags '$(AM_CFLAGS) $(CPPFLAGS) $(CFLAGS)' \
		--compiler '$(CC)' --tool '$(COVERAGE_GCC)' --tool '$(COVERAGE_GCOV)' --tool '$(COVERAGE_CLANG)'

clean-coverage:
	rm -rf audit audit.part $(addprefix coverage/,work html cases-html mcdc *.html *.info *.json *.xml)

clean-local: clean-coverage

EXTRA_DIST += coverage/evidence coverage/deviations.toml coverage/exclusions.toml \
	coverage/measure.sh tests/evidence
.PHONY: always audit audit-cases audit-pages check-evidence check-misra check-requirements \
	clean-coverage coverage
