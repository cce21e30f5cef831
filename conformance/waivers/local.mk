libconformance_la_SOURCES += \
	conformance/waivers/baseline.c conformance/waivers/baseline.h \
	conformance/waivers/id_set.c conformance/waivers/id_set.h \
	conformance/waivers/reading.c \
	conformance/waivers/waivers.c conformance/waivers/waivers.h \
	conformance/waivers/writing.c
