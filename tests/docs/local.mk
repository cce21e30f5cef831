DOC_TESTS = tests/docs/example.sh tests/docs/sentences.sh
TESTS += $(DOC_TESTS)
EXTRA_DIST += $(DOC_TESTS) tests/docs/dialects.sh

# Run by the scripts; not tests themselves.
EXTRA_PROGRAMS = tests/docs/example tests/docs/dialect_tables
check_DATA = $(EXTRA_PROGRAMS)
nodist_tests_docs_example_SOURCES = tests/docs/example.c
tests_docs_example_LDADD = libpoolproof.la
tests_docs_dialect_tables_LDADD = libpoolproof.la
CLEANFILES += $(EXTRA_PROGRAMS) tests/docs/example.c tests/docs/dialects.md.new

tests/docs/example.c: $(srcdir)/docs/c-api.md
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -n '/^```c$$/,/^```$$/{/^```/!p;}' $< >$@

if PROGRAM
TESTS += tests/docs/dialects.sh
EXTRA_PROGRAMS += tests/docs/dialect_operators
tests_docs_dialect_operators_LDADD = libconformance.la $(PROGRAM_LIBS)

dialect-tables: tests/docs/dialect_tables$(EXEEXT) tests/docs/dialect_operators$(EXEEXT)
	SOURCE_DIR='$(abs_srcdir)' $(srcdir)/tests/docs/dialects.sh --update
endif
