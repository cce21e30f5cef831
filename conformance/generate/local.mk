libconformance_la_SOURCES += \
	conformance/generate/draft.c \
	conformance/generate/drawing.c \
	conformance/generate/geometry.c \
	conformance/generate/id.c \
	conformance/generate/layer.c \
	conformance/generate/listed.c \
	conformance/generate/networks.c \
	conformance/generate/onnx.c \
	conformance/generate/pytorch.c \
	conformance/generate/random.c \
	conformance/generate/recipe.c \
	conformance/generate/regions.c \
	conformance/generate/roi.c \
	conformance/generate/runtimes.c \
	conformance/generate/spoil.c \
	conformance/generate/steering.c \
	conformance/generate/systems.c \
	conformance/generate/target.c \
	conformance/generate/values.c
