pkginclude_HEADERS += include/poolproof/fast.h
typedinclude_HEADERS += include/poolproof/typed/fast_pool.h
