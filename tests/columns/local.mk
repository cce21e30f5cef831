tests_libsupport_la_SOURCES += tests/columns/buffers.c
check_PROGRAMS += tests/columns/examples tests/columns/refusals tests/columns/properties
