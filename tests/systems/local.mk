check_PROGRAMS += tests/systems/tesseract tests/systems/tesseract_record tests/systems/dldt \
	tests/systems/darknet
tests_systems_tesseract_LDADD = $(COLUMNS_TEST_LIBS)
tests_systems_tesseract_record_LDADD = $(COLUMNS_TEST_LIBS)
tests_systems_dldt_LDADD = $(COLUMNS_TEST_LIBS)
tests_systems_darknet_LDADD = $(COLUMNS_TEST_LIBS)

if PROGRAM
check_PROGRAMS += tests/systems/facts
tests_systems_facts_CPPFLAGS = $(PROGRAM_INCLUDES)
tests_systems_facts_LDADD = $(PROGRAM_TEST_LIBS)
endif
