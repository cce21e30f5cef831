libpoolproof_la_SOURCES += src/unknown/columns.c src/unknown/pool.c src/unknown/roi.c
