libconformance_la_SOURCES += conformance/report/conclusion.c conformance/report/details.c conformance/report/command.c \
	conformance/report/exam.c conformance/report/html.c conformance/report/json.c \
	conformance/report/junit.c conformance/report/picture.c conformance/report/requirements.c \
	conformance/report/gaps.c conformance/report/names.c conformance/report/scope.c \
	conformance/report/tally.c conformance/report/terminal.c conformance/report/tiers.c \
	conformance/report/changes.c conformance/report/stored.c
libconformance_la_SOURCES += conformance/report/reproducer.c conformance/report/spending.c \
	conformance/report/layers.c conformance/report/roster.c

# Reports and `explain` quote the rules.
rulesdir = $(pkgdatadir)/spec
rules_DATA = $(wildcard $(srcdir)/spec/*.md)
