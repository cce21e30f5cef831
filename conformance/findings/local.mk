libconformance_la_SOURCES += conformance/findings/collect.c conformance/findings/diagnose.c \
	conformance/findings/edits.c conformance/findings/findings.c conformance/findings/group.c \
	conformance/findings/hypotheses.c conformance/findings/precision.c \
	conformance/findings/shrink.c conformance/findings/slices.c conformance/findings/summary.c \
	conformance/findings/tier.c conformance/findings/traits.c
