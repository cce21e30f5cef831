libpoolproof_la_SOURCES += src/text/sentences.h src/text/status_message.c src/text/pool_names.c \
	src/text/core_sentences.c src/text/pool_sentences.c src/text/roi_sentences.c \
	src/text/columns_sentences.c src/text/systems_sentences.c
