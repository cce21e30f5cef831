tests_libsupport_la_SOURCES += tests/pool/calls.c tests/pool/problems.c tests/pool/model.c
check_PROGRAMS += tests/pool/text tests/pool/shapes tests/pool/examples \
	tests/pool/refusals tests/pool/against_model tests/pool/properties
check_PROGRAMS += tests/pool/requantised
check_PROGRAMS += tests/pool/fractional tests/pool/infinite_norm

# The object that it brings takes the place of the library's.
check_PROGRAMS += tests/pool/small
tests_pool_small_SOURCES = tests/pool/small.c src/core/configuration.c
tests_pool_small_CPPFLAGS = $(AM_CPPFLAGS) -DPP_SMALL
