libconformance_la_CPPFLAGS += -DBUILD_DIR='"$(abs_builddir)"' -DSOURCE_DIR='"$(abs_srcdir)"' \
	-DDATA_DIR='"$(pkgdatadir)"'
libconformance_la_SOURCES += \
	conformance/backend/archive.c conformance/backend/archive.h \
	conformance/backend/plugin.c conformance/backend/plugin.h \
	conformance/backend/resolve.c conformance/backend/resolve.h \
	conformance/backend/backend.c conformance/backend/backend.h \
	conformance/backend/protocol.c conformance/backend/protocol.h \
	conformance/backend/child.c conformance/backend/child.h \
	conformance/backend/guarded.c conformance/backend/guarded.h \
	conformance/backend/interrupt.c conformance/backend/interrupt.h \
	conformance/backend/keeper.c conformance/backend/keeper.h \
	conformance/backend/serve.c conformance/backend/serve.h
