ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)
AM_CFLAGS = $(PROJECT_CFLAGS)

# Each folder's local.mk adds to these.
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md NEWS.md CONTRIBUTING.md quickstart docs .ci .clang-format .clang-tidy pyproject.toml
# The lists of sources name only what is compiled.
EXTRA_DIST += $(shell find $(addprefix $(srcdir)/,src spec conformance tests) \
	-name '*.h' -o -name '*.inc' -o -name '*.def')

include src/local.mk
include spec/local.mk
include amalgamation/local.mk
include conformance/local.mk
include tests/local.mk
include bench/local.mk
include coverage/local.mk
include lint.mk
