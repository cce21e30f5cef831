libconformance_la_SOURCES += \
	conformance/case/caps.c \
	conformance/case/caps.h \
	conformance/case/case.c \
	conformance/case/case.h \
	conformance/case/case_json.c \
	conformance/case/format.h \
	conformance/case/lines.c \
	conformance/case/lines.h \
	conformance/case/spelling.c \
	conformance/case/spelling.h \
	conformance/case/syntax.c \
	conformance/case/syntax.h \
	conformance/case/tensor.c \
	conformance/case/tensor.h \
	conformance/case/tensor_json.c \
	conformance/case/values.c
