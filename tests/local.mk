# A unit test is a program of one source, which holds TESTs; see support/suite.h.
if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/main.c tests/support/random.c tests/support/status.c \
	tests/support/suite.c tests/support/tensors.c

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
include tests/trusted/local.mk
include tests/exhaustive/local.mk
include tests/fast/local.mk
include tests/docs/local.mk

if PROGRAM
# The program's unit tests set NAME_LDADD = $(PROGRAM_TEST_LIBS).
PROGRAM_TEST_LIBS = libconformance.la $(LDADD) $(PROGRAM_LIBS)

include tests/dialects/local.mk
include tests/operation/local.mk
include tests/judge/local.mk
include tests/generate/local.mk
include tests/findings/local.mk
endif
else
check-local:
	@echo 'make check needs the Check library: install it and run configure again' >&2; exit 1
endif

if PROGRAM
# Any source here may include the program's headers.
tests/%.o tests/%.lo: AM_CPPFLAGS := $(PROGRAM_INCLUDES)

include tests/faults/local.mk
endif
include tests/fuzz/local.mk
include tests/memory/local.mk

RUN_PYTEST = POOLPROOF='$(abs_builddir)/poolproof' SOURCE_DIR='$(abs_srcdir)' \
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) -m pytest -q $(PYTEST_FLAGS)
PYTEST = CC='$(CC)' $(RUN_PYTEST)

# What `./quickstart test` runs. The program's tests run one at a time, so they must start first:
# make would put off a target that has prerequisites.
test: all
	@$(MAKE) --no-print-directory check-built-program check-python check check-amalgamation lint check-requirements check-evidence \
		check-mutants-alone

# What to run after each edit. It lints what has changed since it last passed, or since configure,
# and for a changed header the C file of the same name.
CHANGED = $(shell $(LINT_FIND) -newer $(abspath $(firstword $(wildcard linted/quick config.status))))
WITH_C_FILES = $(sort $1 $(patsubst $(srcdir)/%,%, \
	$(wildcard $(patsubst %,$(srcdir)/%.c,$(basename $(filter %.h %.inc,$1))))))
SLOW_TESTS = tests/generate/% tests/fast/equal tests/fast/suite.sh tests/judge/sharp tests/judge/sweep

quick: all
	@$(MKDIR_P) linted && touch linted/quick.begun
	@$(MAKE) --no-print-directory lint FILES='$(call WITH_C_FILES,$(CHANGED))'
	@$(MAKE) --no-print-directory check-without WITHOUT='$(SLOW_TESTS)' VERBOSE=1
	./poolproof run --level smoke
	@mv linted/quick.begun linted/quick

check-without:
	@$(MAKE) --no-print-directory check TESTS='$(filter-out $(WITHOUT),$(TESTS))' \
		check_PROGRAMS='$(filter-out $(WITHOUT),$(check_PROGRAMS))'

.PHONY: test quick check-without check-exhaustive

# The program, driven as a user drives it. check-cortex-m runs those that need a cross compiler.
check-program: all
check-program check-built-program:
	PYTEST_ADDOPTS="-k 'not cortex_m'" $(PYTEST) $(srcdir)/tests/program

# The Python package, as make stages it for the wheel.
check-python: python-package
	PYTHONPATH='$(abs_builddir)/site' $(PYTEST) $(srcdir)/tests/python

# The reference against the real frameworks.
check-peers: all
	$(PYTEST) -m 'not slow' $(srcdir)/tests/peers

# The same for the compilers, which adapters.txt marks. Other files import peers that it lacks.
# tinygrad gives clang's options to whatever CC names, and takes PYTHON for one of its own.
check-slow-peers: all
	unset PYTHON; CC=clang $(RUN_PYTEST) -m slow $$(grep -lw by_speed $(srcdir)/tests/peers/test_*.py)

# The caffe dialect against Caffe itself. CAFFE_PYTHON is a Python that has it; see docs/peers.md.
check-caffe: all
	@test -n '$(CAFFE_PYTHON)' || { echo 'set CAFFE_PYTHON to a Python that has caffe' >&2; exit 2; }
	./poolproof run --dialect caffe --op Pooling --dtype float32 -- \
		'$(CAFFE_PYTHON)' -B $(srcdir)/tests/peers/caffe_backend.py

# The webnn dialect against pywebnn, in the Python 3.12 that WEBNN_PYTHON names.
check-pywebnn: all
	$(PYTEST) $(srcdir)/tests/peers/web/check_pywebnn.py

# The onednn dialect against oneDNN 3.
check-onednn3: all
	@test -n '$(ONEDNN3_PYTHON)' || { echo 'set ONEDNN3_PYTHON to a Python that has it' >&2; exit 2; }
	ONEDNN3_PYTHON='$(ONEDNN3_PYTHON)' $(RUN_PYTEST) $(srcdir)/tests/peers/check_onednn3.py

.PHONY: check-caffe check-pywebnn check-onednn3

# Rewrites docs/scoreboard. docs/peers.md explains PAGES, OLD_PYTHON and ANSWERS.
scoreboard: all
	POOLPROOF='$(abs_builddir)/poolproof' PYTHONPATH='$(abs_srcdir)/conformance/python' \
		$(PYTHON) -B $(srcdir)/tests/peers/scoreboard.py $(srcdir)/docs/scoreboard $(PAGES) \
		--old-python '$(OLD_PYTHON)' --answers '$(ANSWERS)'

.PHONY: check-python check-program check-built-program mutation check-peers check-slow-peers scoreboard dialect-tables
EXTRA_DIST += tests/program tests/python tests/peers

include tests/firmware/local.mk
include tests/mutants/local.mk
include tests/install/local.mk

EXTRA_DIST += tests/gate tests/requirements.txt
