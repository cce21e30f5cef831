lib_LTLIBRARIES = libpoolproof.la
libpoolproof_la_SOURCES =
libpoolproof_la_LIBADD = $(LIBM)
libpoolproof_la_LDFLAGS = -version-info $(LIBRARY_VERSION) -export-symbols-regex '^pp_[a-z]'

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = poolproof.pc

pkginclude_HEADERS = include/poolproof/poolproof.h
typedincludedir = $(pkgincludedir)/typed
typedinclude_HEADERS =

# One list per operator family, since a family has files in several folders.
include src/core.mk
include src/pool.mk
include src/roi.mk
include src/columns.mk
include src/systems.mk
include src/fast/local.mk
include src/text/local.mk
