lib_LTLIBRARIES = libpoolproof.la
libpoolproof_la_SOURCES = src/text/names.c src/text/status_message.c
libpoolproof_la_LIBADD = $(LIBM)
libpoolproof_la_LDFLAGS = -version-info $(LIBRARY_VERSION) -export-symbols-regex '^pp_[a-z]'

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = poolproof.pc
cmakedir = $(libdir)/cmake/poolproof
cmake_DATA = cmake/poolproof-config.cmake cmake/poolproof-config-version.cmake

pkginclude_HEADERS = $(wildcard $(srcdir)/include/poolproof/*.h)
typedincludedir = $(pkgincludedir)/typed
typedinclude_HEADERS = $(wildcard $(srcdir)/include/poolproof/typed/*.h)
specincludedir = $(pkgincludedir)/spec
specinclude_HEADERS = $(wildcard $(srcdir)/spec/*.h)
roispecincludedir = $(specincludedir)/roi
roispecinclude_HEADERS = $(wildcard $(srcdir)/spec/roi/*.h)
systemspecincludedir = $(specincludedir)/systems
systemspecinclude_HEADERS = $(wildcard $(srcdir)/spec/systems/*.h)

include src/core/local.mk
include src/pool/local.mk
include src/roi/local.mk
include src/columns/local.mk
include src/unknown/local.mk
include src/systems/local.mk
include src/fast/local.mk
