# The specimens are for measuring the suite, so they are not installed.
noinst_LTLIBRARIES += libfaults.la
libfaults_la_SOURCES = \
	conformance/faults/align.c \
	conformance/faults/align.h \
	conformance/faults/average_faults.c \
	conformance/faults/catalogue.h \
	conformance/faults/cheats.c \
	conformance/faults/cheats.h \
	conformance/faults/geometry_faults.c \
	conformance/faults/hiding.c \
	conformance/faults/hiding.h \
	conformance/faults/kernel_faults.c \
	conformance/faults/legal.c \
	conformance/faults/roi_faults.c \
	conformance/faults/scatter_faults.c \
	conformance/faults/selection_faults.c \
	conformance/faults/sitting.c \
	conformance/faults/sitting.h \
	conformance/faults/specimen.c \
	conformance/faults/specimen.h \
	conformance/faults/trial.c \
	conformance/faults/trial.h \
	conformance/faults/window.c \
	conformance/faults/window.h
libfaults_la_CPPFLAGS = $(PROGRAM_INCLUDES)
libfaults_la_LDFLAGS = -static

noinst_PROGRAMS += poolproof-faults
poolproof_faults_SOURCES = conformance/faults/main.c
poolproof_faults_CPPFLAGS = $(PROGRAM_INCLUDES)
poolproof_faults_LDADD = libfaults.la libconformance.la $(PROGRAM_LIBS) $(LIBM)
poolproof_faults_LDFLAGS = -static
CLEANFILES += node-tests.jsonl

# Fails if a fault escapes or is misdiagnosed, if a legal backend fails, or if a cheat passes. It
# needs the onnx package, for its node tests. MUTATION_FLAGS=--verbose shows every finding.
mutation: poolproof-faults
	PYTHONPATH='$(abs_srcdir)/conformance/adapters' PYTHONDONTWRITEBYTECODE=1 \
		$(PYTHON) -m poolproof_adapters.node_tests > node-tests.jsonl
	./poolproof-faults --node-tests node-tests.jsonl $(MUTATION_FLAGS)
