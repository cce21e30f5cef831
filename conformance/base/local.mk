libconformance_la_SOURCES += conformance/base/caps.c conformance/base/error.c \
	conformance/base/json.c conformance/base/json_lines.c conformance/base/json_syntax.c \
	conformance/base/memory.c conformance/base/resource.c conformance/base/text.c
