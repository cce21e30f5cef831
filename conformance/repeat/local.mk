libconformance_la_SOURCES += conformance/repeat/differences.c conformance/repeat/faults.c \
	conformance/repeat/journal.c conformance/repeat/prober.c conformance/repeat/rate.c \
	conformance/repeat/recurrence.c conformance/repeat/search.c conformance/repeat/sift.c \
	conformance/repeat/spool.c conformance/repeat/tries.c
