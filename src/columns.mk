pkginclude_HEADERS += include/poolproof/columns.h
typedinclude_HEADERS += include/poolproof/typed/columns_kernels.h
