check_PROGRAMS += tests/systems/tesseract tests/systems/tesseract_record tests/systems/dldt \
	tests/systems/darknet

if PROGRAM
check_PROGRAMS += tests/systems/facts
tests_systems_facts_LDADD = $(PROGRAM_TEST_LIBS)
endif
