# The reference as one C file and one header; docs/firmware.md describes them.
AMALGAMATION = amalgamation/poolproof.c amalgamation/poolproof.h
AMALGAMATOR = amalgamation/amalgamate.awk amalgamation/preface.c.in amalgamation/preface.h.in
FAST_PATH_FILES = src/fast/% spec/trusted/cpu.%
# The text comes last, since a freestanding build leaves it out with all that it includes.
AMALGAMATED = $(sort $(filter-out $(FAST_PATH_FILES) src/text/%,$(libpoolproof_la_SOURCES))) \
	$(sort $(filter src/text/%,$(libpoolproof_la_SOURCES)))

# The compiler finds a name that two headers, or a header and a C file, both define.
amalgamation: $(AMALGAMATION)
	@$(CC) $(AM_CFLAGS) $(CFLAGS) -fsyntax-only $<
	@echo 'The reference is in $(abspath $(AMALGAMATION))'

amalgamation/poolproof.h: amalgamation/poolproof.c
	@test -f $@ || { rm $< && $(MAKE) $<; }

amalgamation/poolproof.c: $(AMALGAMATOR) $(AMALGAMATED) Makefile $(shell find \
		$(addprefix $(srcdir)/,include src spec) -name '*.h' -o -name '*.inc' -o -name '*.def')
	$(AM_V_GEN)$(MKDIR_P) $(@D) && LC_ALL=C $(AWK) -f $(srcdir)/amalgamation/amalgamate.awk \
		-v root='$(srcdir)' -v version='$(VERSION)' -v code=$@.part -v header=$(@:.c=.h).part \
		$(AMALGAMATED) && mv $(@:.c=.h).part $(@:.c=.h) && mv $@.part $@ && touch $(@:.c=.h)

EXTRA_DIST += $(AMALGAMATOR)
CLEANFILES += $(AMALGAMATION) $(AMALGAMATION:=.part)
.PHONY: amalgamation
