libconformance_la_SOURCES += \
	conformance/judge/compare.c \
	conformance/judge/compare.h \
	conformance/judge/conventions.c \
	conformance/judge/conventions.h \
	conformance/judge/judge.c \
	conformance/judge/judge.h \
	conformance/judge/readings.c \
	conformance/judge/readings.h \
	conformance/judge/tolerance.c \
	conformance/judge/tolerance.h
