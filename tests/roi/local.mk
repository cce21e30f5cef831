tests_libsupport_la_SOURCES += tests/roi/calls.c
check_PROGRAMS += tests/roi/examples tests/roi/refusals tests/roi/properties
