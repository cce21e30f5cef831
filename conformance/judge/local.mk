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
	conformance/judge/tolerance.h \
	conformance/judge/tosa_accuracy.c \
	conformance/judge/tosa_accuracy.h \
	conformance/judge/unpool_writers.c \
	conformance/judge/unpool_writers.h
