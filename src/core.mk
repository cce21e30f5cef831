pkginclude_HEADERS += include/poolproof/element.h include/poolproof/linkage.h \
	include/poolproof/status.h include/poolproof/tensor.h include/poolproof/text.h
typedinclude_HEADERS += include/poolproof/typed/buffer_logic.h \
	include/poolproof/typed/for_each_type.h

libpoolproof_la_SOURCES += src/text/version.c
