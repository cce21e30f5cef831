pkginclude_HEADERS += include/poolproof/dldt.h include/poolproof/tesseract.h
typedinclude_HEADERS += include/poolproof/typed/tesseract_layers.h

libpoolproof_la_SOURCES += src/shape/tesseract_plan.c src/shape/tesseract_plan.h \
	src/ref/tesseract_cells.c src/ref/tesseract_cells.h \
	src/ref/tesseract_padding.h src/ref/tesseract_padding.inc \
	src/ref/tesseract_maxpool.c src/ref/tesseract_maxpool.inc \
	src/ref/tesseract_reconfig.c src/ref/tesseract_reconfig.inc \
	src/dialect/tesseract_format.c src/dialect/tesseract_format.h \
	src/dialect/tesseract_read.c src/dialect/tesseract_write.c

libpoolproof_la_SOURCES += src/dialect/dldt_forms.c src/dialect/dldt_forms.h \
	src/dialect/dldt_layer.c src/dialect/dldt_values.c src/dialect/dldt_values.h \
	src/dialect/dldt_words.c src/dialect/dldt_words.h src/text/dldt_names.c
