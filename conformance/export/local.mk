libconformance_la_SOURCES += conformance/export/npy.c conformance/export/vectors.c

# `generate --format c` copies these beside its vectors.
harnessdir = $(pkgdatadir)/harness
dist_harness_DATA = conformance/harness/calls.h conformance/harness/harness.c \
	conformance/harness/harness.h conformance/harness/harness_log.h \
	conformance/harness/harness_main.c conformance/harness/slots.h
harnessheadersdir = $(harnessdir)/poolproof
harnessheaders_DATA = $(pkginclude_HEADERS)
harnesstypeddir = $(harnessheadersdir)/typed
harnesstyped_DATA = $(typedinclude_HEADERS)
harnessspecdir = $(harnessheadersdir)/spec
harnessspec_DATA = $(specinclude_HEADERS)
harnessroispecdir = $(harnessspecdir)/roi
harnessroispec_DATA = $(roispecinclude_HEADERS)
harnesssystemspecdir = $(harnessspecdir)/systems
harnesssystemspec_DATA = $(systemspecinclude_HEADERS)
