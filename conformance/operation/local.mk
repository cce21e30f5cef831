libconformance_la_SOURCES += \
	conformance/operation/family.h \
	conformance/operation/fast_call.h \
	conformance/operation/fast_call.c \
	conformance/operation/path.c \
	conformance/operation/path.h \
	conformance/operation/inputs.c \
	conformance/operation/operation.c \
	conformance/operation/operation.h \
	conformance/operation/pooling.c \
	conformance/operation/pooling.h \
	conformance/operation/pooling_elements.c \
	conformance/operation/pooling_parts.h \
	conformance/operation/pooling_rules.c \
	conformance/operation/pooling_run.c \
	conformance/operation/readings.c \
	conformance/operation/sums.c \
	conformance/operation/sums.h

libconformance_la_SOURCES += conformance/operation/columns.c conformance/operation/columns.h \
	conformance/operation/columns_elements.c conformance/operation/tesseract.c \
	conformance/operation/tesseract.h conformance/operation/tesseract_elements.c

libconformance_la_SOURCES += \
	conformance/operation/roi.c \
	conformance/operation/roi.h \
	conformance/operation/roi_elements.c \
	conformance/operation/roi_reads.c \
	conformance/operation/roi_reads.h \
	conformance/operation/roi_rules.c \
	conformance/operation/roi_run.c
