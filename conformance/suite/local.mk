libconformance_la_SOURCES += conformance/suite/digest.c conformance/suite/facets.c \
	conformance/suite/id.c conformance/suite/order.c conformance/suite/plane_values.c \
	conformance/suite/like.c conformance/suite/listed.c conformance/suite/names.c \
	conformance/suite/profile_json.c conformance/suite/promises.c conformance/suite/recipe.c \
	conformance/suite/suite.c
libconformance_la_SOURCES += conformance/suite/graphs.c
