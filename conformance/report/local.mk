libconformance_la_SOURCES += \
	conformance/report/report.c conformance/report/report.h \
	conformance/report/tally.c conformance/report/tally.h \
	conformance/report/conclusion.c \
	conformance/report/exam.c conformance/report/exam.h \
	conformance/report/wording.c conformance/report/wording.h \
	conformance/report/html.c conformance/report/json.c conformance/report/junit.c \
	conformance/report/picture.c conformance/report/terminal.c

# Reports and `explain` quote the rules.
rulesdir = $(pkgdatadir)/spec
rules_DATA = $(wildcard $(srcdir)/spec/*.md)
