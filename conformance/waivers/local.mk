libconformance_la_SOURCES += conformance/waivers/baseline.c conformance/waivers/id_set.c \
	conformance/waivers/read.c conformance/waivers/held.c conformance/waivers/waivers.c conformance/waivers/write.c
