CLANG = clang-19
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all

# $(call CONFIGURE_SANITIZED,FOLDER,MORE CFLAGS). A source tree that is itself configured cannot
# serve another build, so it is copied.
SANITIZED_SOURCE = $(if $(filter .,$(srcdir)),$(abs_builddir)/$(1)/source,$(abs_srcdir))
CONFIGURE_SANITIZED = mkdir -p $(1) && \
	$(if $(filter .,$(srcdir)),$(MAKE) distdir distdir=$(1)/source &&) cd $(1) && \
	{ test -f Makefile || $(SANITIZED_SOURCE)/configure -q --disable-shared CC='$(CLANG)' \
		CFLAGS='-O1 -gline-tables-only $(SANITIZERS) $(2)' PYTHON='$(PYTHON)'; }
