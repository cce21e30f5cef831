libconformance_la_SOURCES += \
	conformance/suite/digest.c \
	conformance/suite/like.c \
	conformance/suite/profile_json.c \
	conformance/suite/promises.c \
	conformance/suite/suite.c
