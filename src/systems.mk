pkginclude_HEADERS += include/poolproof/dldt.h include/poolproof/tesseract.h
typedinclude_HEADERS += include/poolproof/typed/tesseract_layers.h
