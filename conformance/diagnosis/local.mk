libconformance_la_SOURCES += conformance/diagnosis/bearing.c conformance/diagnosis/diagnose.c \
	conformance/diagnosis/features.c conformance/diagnosis/hypotheses.c \
	conformance/diagnosis/manner.c conformance/diagnosis/message.c conformance/diagnosis/oddity.c \
	conformance/diagnosis/slices.c conformance/diagnosis/summary.c conformance/diagnosis/tier.c conformance/diagnosis/kind.c \
	conformance/diagnosis/traits.c conformance/diagnosis/placement_traits.c
