libpoolproof_la_SOURCES += src/text/columns_sentences.c src/text/core_sentences.c \
	src/text/dldt_names.c src/text/pool_names.c src/text/pool_sentences.c src/text/roi_names.c \
	src/text/roi_sentences.c src/text/status_message.c src/text/systems_sentences.c \
	src/text/version.c
