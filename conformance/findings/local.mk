libconformance_la_SOURCES += conformance/findings/causes.c conformance/findings/condition.c \
	conformance/findings/confirm.c conformance/findings/divide.c conformance/findings/edits.c \
	conformance/findings/errors.c conformance/findings/evidence.c conformance/findings/exemplify.c \
	conformance/findings/findings.c conformance/findings/group.c conformance/findings/inquiry.c \
	conformance/findings/rivals.c conformance/findings/shrink.c conformance/findings/triggers.c \
	conformance/findings/unite.c conformance/findings/pare.c conformance/findings/unsteady.c \
	conformance/findings/placement_edits.c
libconformance_la_SOURCES += conformance/findings/blame.c
