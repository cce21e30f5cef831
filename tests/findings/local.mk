check_PROGRAMS += tests/findings/findings tests/findings/search

tests_findings_findings_LDADD = libfaults.la $(PROGRAM_TEST_LIBS)
tests_findings_search_LDADD = $(PROGRAM_TEST_LIBS)
