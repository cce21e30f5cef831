libconformance_la_SOURCES += conformance/generate/sizes/deep.c conformance/generate/sizes/huge.c \
	conformance/generate/sizes/line.c conformance/generate/sizes/models.c \
	conformance/generate/sizes/odd_boxes.c
libconformance_la_SOURCES += conformance/generate/aims.c \
	conformance/generate/draft.c conformance/generate/geometry.c \
	conformance/generate/layer.c conformance/generate/layer_steering.c \
	conformance/generate/layer_steps.c conformance/generate/networks.c \
	conformance/generate/random.c conformance/generate/requantise.c \
	conformance/generate/roi_layer.c conformance/generate/spoil.c \
	conformance/generate/steering.c conformance/generate/values.c
libconformance_la_SOURCES += conformance/generate/sequence.c conformance/generate/combined.c
libconformance_la_SOURCES += conformance/generate/rewritten.c
libconformance_la_SOURCES += conformance/generate/strided.c
libconformance_la_SOURCES += conformance/generate/unknown.c
