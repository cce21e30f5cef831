tests_libsupport_la_SOURCES += tests/pool/calls.c tests/pool/problems.c tests/pool/model.c
check_PROGRAMS += tests/pool/elements tests/pool/text tests/pool/shapes tests/pool/examples \
	tests/pool/refusals tests/pool/against_model tests/pool/properties
check_PROGRAMS += tests/pool/requantised
