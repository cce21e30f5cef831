libpoolproof_la_SOURCES += src/systems/dldt/forms.c src/systems/dldt/geometry.c \
	src/systems/dldt/layer.c src/systems/dldt/options.c src/systems/dldt/sizes.c \
	src/systems/dldt/spelling.c src/systems/dldt/values.c src/systems/dldt/words.c \
	src/systems/tesseract/batch.c src/systems/tesseract/cells.c src/systems/tesseract/format.c \
	src/systems/tesseract/maximum.c src/systems/tesseract/maxpool.c \
	src/systems/tesseract/maxpool_backward.c src/systems/tesseract/plan.c \
	src/systems/tesseract/read.c src/systems/tesseract/reconfig.c src/systems/tesseract/write.c

# This holds lemmas and no code.
EXTRA_DIST += src/systems/tesseract/laws.c
