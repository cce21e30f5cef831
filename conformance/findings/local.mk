libconformance_la_SOURCES += \
	conformance/findings/buckets.h \
	conformance/findings/collect.c \
	conformance/findings/diagnose.c \
	conformance/findings/diagnose.h \
	conformance/findings/diagnosis.h \
	conformance/findings/edits.c \
	conformance/findings/edits.h \
	conformance/findings/findings.c \
	conformance/findings/findings.h \
	conformance/findings/group.c \
	conformance/findings/hypotheses.c \
	conformance/findings/hypotheses.h \
	conformance/findings/precision.c \
	conformance/findings/precision.h \
	conformance/findings/shrink.c \
	conformance/findings/shrink.h \
	conformance/findings/slices.c \
	conformance/findings/slices.h \
	conformance/findings/other_slips.c \
	conformance/findings/pooling_slips.c \
	conformance/findings/traits.c \
	conformance/findings/traits.h \
	conformance/findings/wording.c \
	conformance/findings/wording.h
