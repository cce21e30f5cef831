libconformance_la_SOURCES += conformance/export/npy.c conformance/export/vectors.c

pkginclude_HEADERS += include/poolproof/plugin.h

# `generate --format c` copies these beside its vectors.
harnessdir = $(pkgdatadir)/harness
dist_harness_DATA = conformance/export/harness/harness.c conformance/export/harness/harness.h \
	conformance/export/harness/harness_main.c conformance/export/harness/slots.h
harnessheadersdir = $(harnessdir)/poolproof
harnessheaders_DATA = $(pkginclude_HEADERS)
harnesstypeddir = $(harnessheadersdir)/typed
harnesstyped_DATA = $(typedinclude_HEADERS)
