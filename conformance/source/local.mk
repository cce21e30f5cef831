libconformance_la_SOURCES += conformance/source/model.c conformance/source/select.c \
	conformance/source/source.c
