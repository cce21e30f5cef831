bin_PROGRAMS += poolproof
poolproof_CPPFLAGS = $(PROGRAM_INCLUDES)
# The program uses internals that the shared library does not export.
poolproof_LDFLAGS = -static
poolproof_LDADD = libconformance.la
poolproof_SOURCES = conformance/cli/main.c conformance/cli/commands.h \
	conformance/cli/eval.c conformance/cli/explain.c conformance/cli/generate.c \
	conformance/cli/host.c conformance/cli/run.c conformance/cli/verify.c \
	conformance/cli/launch.c conformance/cli/launch.h \
	conformance/cli/output.c conformance/cli/output.h \
	conformance/cli/progress.c conformance/cli/progress.h \
	conformance/cli/session.c conformance/cli/session.h \
	conformance/cli/source.c conformance/cli/source.h
