libconformance_la_SOURCES += conformance/base/caps.c conformance/base/fields.c \
	conformance/base/resource.c conformance/base/spelling.c conformance/base/syntax.c
