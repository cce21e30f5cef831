bin_PROGRAMS += poolproof
man1_MANS = docs/poolproof.1
poolproof_CPPFLAGS = $(PROGRAM_INCLUDES)
# The program uses internals that the shared library does not export.
poolproof_LDFLAGS = -static
poolproof_LDADD = libconformance.la
poolproof_SOURCES = conformance/cli/audit.c conformance/cli/budget.c conformance/cli/compare.c \
	conformance/cli/eval.c conformance/cli/explain.c conformance/cli/generate.c \
	conformance/cli/host.c conformance/cli/huge.c conformance/cli/launch.c conformance/cli/list.c \
	conformance/cli/main.c conformance/cli/output.c conformance/cli/progress.c \
	conformance/cli/report_files.c conformance/cli/reproducer_files.c conformance/cli/results.c \
	conformance/cli/run.c conformance/cli/session.c conformance/cli/verify.c

# The time and memory of whole runs; needs GNU time. ONNX Runtime has findings, so it exits 1.
TIMED_RUN = POOLPROOF_PYTHON='$(PYTHON)' \
	env time -q -f '%e s elapsed, %U s user, %S s system, %M KiB at the peak' \
	./poolproof run
benchmark-run: poolproof
	$(TIMED_RUN) --level standard >/dev/null
	$(TIMED_RUN) --level full >/dev/null
	$(TIMED_RUN) --level standard --backend onnxruntime >/dev/null || test $$? = 1

benchmark-findings: poolproof
	$(PYTHON) '$(srcdir)/bench/findings.py' ./poolproof
