# The proof gate; spec/proof.md has the options.
PROVED := $(sort $(shell cd $(srcdir) && find src -name '*.c' | grep -vxFf spec/only-tested.txt))
# The folders of the reference, of which no file may be only tested.
REFERENCE := $(filter-out src/fast src/text,$(shell cd $(srcdir) && find src/* -maxdepth 0 -type d))
PROOF_TOOLS = $(wildcard $(srcdir)/spec/prove/*.* $(srcdir)/spec/trusted/recursion/*) proof/versions
PROVE = $(srcdir)/spec/prove/prove.sh
PROOF_FOLDER = proof$(PROOF_TARGET:%=/%)
proof_results = $(patsubst %,$(PROOF_FOLDER)/%.$1,$(or $(ONLY),$(PROVED)))
MAKE_AGAIN = $(MAKE) --no-print-directory -f $(firstword $(MAKEFILE_LIST))

# A wrong kernel and a lost solver both leave a goal open; the unit tests help to tell which it is.
prove: $(if $(CALLER),prove-caller,proof/versions)
	+@$(if $(CALLER),:,$(MAKE_AGAIN) prove-$(if $(FUNCTION),functions,$(if $(ONLY),files,all)) || \
		{ $(if $(filter no,$(UNIT_TESTS)),,$(MAKE_AGAIN) -s test-unproved;) exit 1; })

prove-32:
	+@$(MAKE_AGAIN) prove PROOF_TARGET=x86_32

prove-full: prove
	+@$(if $(FUNCTION),:,$(MAKE_AGAIN) smoke-files $(if $(ONLY),,check-gate))

prove-files: $(call proof_results,proved)
	@:

smoke-files: $(call proof_results,smoked)
	@$(call sum_up,smoked,tests found no contradiction)

test-unproved: $(LIBRARY_TESTS)
	@$(AM_TESTS_ENVIRONMENT) $(srcdir)/spec/prove/test_unproved.sh proof/tests $^

# Usage: $(call sum_up,KIND,NOUN)
sum_up = awk '{ sum += $$3; reused += /reused/ } END { \
	print "$1  " sum " $2; " reused " of " NR " results were reused" }' $(call proof_results,$1)

# The two scripts check what no single file's proof can show.
prove-all: $(call proof_results,proved)
	@$(srcdir)/spec/prove/link.sh $(patsubst %,$(PROOF_FOLDER)/%.csv,$(subst /,-,$(PROVED)))
	@$(srcdir)/spec/prove/complete.sh $(PROOF_FOLDER) $(REFERENCE)
	@$(call sum_up,proved,goals)

prove-functions:
	@PROOF_LOGS=$(PROOF_FOLDER)/partial $(PROVE) '$(or $(ONLY),$(error FUNCTION needs ONLY=FILE))' '$(FUNCTION)'

# Make exports what its command line sets, so the script sees CALLER, and no name is quoted here.
prove-caller:
	@PROOF_LOGS=proof/caller $(PROVE) "$$CALLER" "$$FUNCTION"
	@PROOF_LOGS=proof/caller/smoke SMOKE=1 $(PROVE) "$$CALLER" "$$FUNCTION"

# The provers are checked first. The file is touched only if they have changed.
proof/versions: check-provers
	@$(MKDIR_P) $(@D) && now=$$($(srcdir)/spec/prove/versions.sh) && \
		{ echo "$$now" | cmp -s - $@ || echo "$$now" >$@; }

# Usage: $(call record,VARIABLES)   The target exists only if the run passed.
record = $(MKDIR_P) $(@D) && rm -f $@ && result=$$($1 $(PROVE) $*) && echo "$$result" | tee $@

# A file is proved again when it, a header that it includes, or the gate changes, unless the cache
# has a result for what it then reads.
$(PROOF_FOLDER)/%.proved: $(srcdir)/% $(PROOF_TOOLS)
	@$(MKDIR_P) $(@D) && $(CPP) -D__FRAMAC__ $(AM_CPPFLAGS) -MM -MP -MT $@ -MF $(@:.proved=.d) $<
	@$(call record,PROOF_LOGS=$(PROOF_FOLDER))

$(PROOF_FOLDER)/%.smoked: $(PROOF_FOLDER)/%.proved
	@$(call record,SMOKE=1 PROOF_LOGS=$(PROOF_FOLDER)/smoke)

# The gate against planted faults. Like a proof, a run that passed stands until its inputs change.
GATE_INPUTS = $(shell find $(wildcard $(addprefix $(srcdir)/,include src spec tests/gate)) \
	-name '*.[ch]' -o -name '*.inc' -o -name '*.def' -o -name '*.sh' -o -name '*.awk' \
	-o -name '*.txt' -o -name '*.py' -o -name '*.drv') $(srcdir)/spec/local.mk

check-gate: $(patsubst %,proof/gate/%.log,off_by_one unsound cache caller)
	@cat $^

proof/gate/%.log: $(srcdir)/tests/gate/%.sh $(GATE_INPUTS) proof/versions
	@$(MKDIR_P) $(@D) && rm -f $@ && $< >$@.part && mv $@.part $@

-include $(patsubst %,$(PROOF_FOLDER)/%.d,$(PROVED))

EXTRA_DIST += spec/only-tested.txt spec/prove spec/trusted/recursion $(wildcard $(srcdir)/spec/*.md)

# The public headers reach the claims through this link.
dist-hook:
	ln -sfn ../../spec $(distdir)/include/poolproof/spec

clean-proof:
	rm -rf proof

clean-local: clean-proof

.PHONY: prove prove-32 prove-all prove-caller prove-files prove-functions prove-full smoke-files \
	test-unproved check-gate check-provers clean-proof
