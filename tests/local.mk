# A unit test is a program whose one source defines add_tests(); see support/suite.h.
if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/main.c tests/support/suite.h \
	tests/support/random.c tests/support/random.h

# The library shares these flags, and a bare-metal compiler refuses -pthread.
AM_CPPFLAGS += $(filter-out -pthread,$(CHECK_CFLAGS))
LDADD = tests/libsupport.la libpoolproof.la $(CHECK_LIBS) $(LIBM)
# Static, so that tests reach internal functions and start without a libtool wrapper.
AM_LDFLAGS = -static
TESTS += $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export SOURCE_DIR='$(abs_srcdir)' POOLPROOF='$(abs_builddir)/poolproof';

include tests/pool/local.mk
include tests/roi/local.mk
include tests/columns/local.mk
include tests/systems/local.mk
include tests/edges/local.mk
include tests/fast/local.mk
include tests/docs/local.mk

if PROGRAM
# The program's unit tests set NAME_CPPFLAGS = $(PROGRAM_INCLUDES), NAME_LDADD = $(PROGRAM_TEST_LIBS).
PROGRAM_TEST_LIBS = libconformance.la $(LDADD) $(PROGRAM_LIBS)

include tests/dialects/local.mk
include tests/judge/local.mk
include tests/generate/local.mk
include tests/findings/local.mk
endif
else
check-local:
	@echo 'make check needs the Check library: install it and run configure again' >&2; exit 1
endif

if PROGRAM
include tests/faults/local.mk
endif
include tests/fuzz/local.mk
include tests/memory/local.mk

PYTEST = POOLPROOF='$(abs_builddir)/poolproof' SOURCE_DIR='$(abs_srcdir)' CC='$(CC)' \
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) -m pytest -q $(PYTEST_FLAGS)

# The program, driven as a user drives it.
check-program: all
	$(PYTEST) $(srcdir)/tests/program

# The reference against the real frameworks.
check-peers: all
	$(PYTEST) $(srcdir)/tests/peers

# The caffe dialect against Caffe itself. CAFFE_PYTHON is a Python that has it; see docs/peers.md.
check-caffe: all
	@test -n '$(CAFFE_PYTHON)' || { echo 'set CAFFE_PYTHON to a Python that has caffe' >&2; exit 2; }
	./poolproof run --dialect caffe --op Pooling --dtype float32 -- \
		'$(CAFFE_PYTHON)' -B $(srcdir)/tests/peers/caffe_backend.py

.PHONY: check-caffe

# Rewrites docs/scoreboard. OLD_PYTHON is a Python with ONNX Runtime 1.24; see docs/peers.md.
scoreboard: all
	POOLPROOF='$(abs_builddir)/poolproof' PYTHONPATH='$(abs_srcdir)/conformance/adapters' \
		$(PYTHON) -B $(srcdir)/tests/peers/scoreboard.py $(srcdir)/docs/scoreboard \
		--old-python '$(OLD_PYTHON)'

.PHONY: check-program mutation check-peers scoreboard dialect-tables
EXTRA_DIST += tests/program tests/peers

include tests/install/local.mk

EXTRA_DIST += tests/gate tests/requirements.txt
