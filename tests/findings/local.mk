check_PROGRAMS += tests/findings/findings

tests_findings_findings_LDADD = libfaults.la $(PROGRAM_TEST_LIBS)
