FIRMWARE_TEST = SOURCE_DIR='$(abs_srcdir)' $(abs_srcdir)/tests/firmware
EXTRA_DIST += tests/firmware

# The library's unit tests, linked again with the amalgamation in place of the reference.
LIBRARY_TESTS = $(filter-out tests/systems/facts$(EXEEXT), \
	$(filter tests/pool/% tests/roi/% tests/columns/% tests/systems/% tests/edges/% tests/trusted/% \
	tests/exhaustive/%,$(check_PROGRAMS)))
RELINKED = amalgamation/checked

check-amalgamation: $(LIBRARY_TESTS:%=$(RELINKED)/%.passed)
	@test -n '$^' || { echo 'make $@ needs the Check library' >&2; exit 1; }
	@$(FIRMWARE_TEST)/alone.sh $(AMALGAMATION)
	@echo '$(words $^) test programs pass against the amalgamation'

# No folder of ours is searched for headers.
$(RELINKED)/whole.o $(RELINKED)/small.o: $(AMALGAMATION)
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(AM_CFLAGS) $(CFLAGS) -Wpedantic -Werror \
		$(if $(filter %/small.o,$@),-DPP_SMALL -Os) -c -o $@ $<

$(RELINKED)/%.passed: % $(RELINKED)/whole.o $(RELINKED)/small.o
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(CC) $(CFLAGS) $(OPENMP_CFLAGS) $(LDFLAGS) -o $(RELINKED)/$* \
		$(filter tests/%,$($(subst /,_,$*)_OBJECTS)) tests/.libs/libsupport.a \
		$(RELINKED)/$(if $(filter %/small,$*),small,whole).o $(FAST_PATH_OBJECTS) $(CHECK_LIBS) $(LIBM)
	@$(AM_TESTS_ENVIRONMENT) $(RELINKED)/$* >$(RELINKED)/$*.log 2>&1 || \
		{ cat $(RELINKED)/$*.log >&2; exit 1; }
	@touch $@

FAST_PATH_OBJECTS = $(patsubst %.lo,%.o,$(filter $(FAST_PATH_FILES),$(libpoolproof_la_OBJECTS))) \
	$(patsubst src/fast/%.la,src/fast/.libs/%.a,$(FAST_PARTS))

check-cortex-m: check-footprint check-stack
check-footprint: $(AMALGAMATION)
	@$(FIRMWARE_TEST)/footprint.sh amalgamation

check-stack: $(AMALGAMATION)
	@$(FIRMWARE_TEST)/stack.sh amalgamation $(if $(STACK_FLAGS),'$(STACK_FLAGS)')

linted/%/firmware/layers.c.ok: TIDY_FLAGS += -I$(srcdir)/include/poolproof

clean-relinked:
	rm -rf $(RELINKED)

clean-local: clean-relinked

.PHONY: check-amalgamation check-footprint check-stack clean-relinked
