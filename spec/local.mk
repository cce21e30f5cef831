# The proof gate; spec/proof.md has the options.
PROVED := $(sort $(shell cd $(srcdir) && find src -name '*.c' | grep -vxFf spec/only-tested.txt))
# The folders of the reference, of which no file may be only tested.
REFERENCE := $(filter-out src/fast src/text,$(shell cd $(srcdir) && find src/* -maxdepth 0 -type d))
PROOF_TOOLS = $(wildcard $(srcdir)/spec/prove/*) $(srcdir)/spec/trusted/recursion.txt proof/versions
PROVE = $(srcdir)/spec/prove/prove.sh
proof_results = $(patsubst %,$1/%.$2,$(or $(ONLY),$(PROVED)))
full_results = $(call proof_results,proof/full,proved) $(call proof_results,proof/full,smoked)

prove: $(if $(FUNCTION),prove-functions,$(if $(ONLY),$(call proof_results,proof,proved),prove-all))

prove-full: $(if $(FUNCTION),prove-full-functions, \
	$(if $(ONLY),$(full_results),prove-full-all))

# Usage: $(call check_whole,FOLDER)   What no single file's proof can show.
define check_whole
@$(srcdir)/spec/prove/link.sh $(patsubst %,$1/%.csv,$(subst /,-,$(PROVED)))
@$(srcdir)/spec/prove/complete.sh $1 $(REFERENCE)
@awk '{ sum[$$1] += $$3; reused += /reused/ } END { print "proved  " sum["proved"] " goals" \
	("smoked" in sum ? "; " sum["smoked"] " smoke tests found no contradiction" : "") \
	"; " reused " of " NR " results were reused" }' $(filter %.proved %.smoked,$^)
endef

prove-all: $(call proof_results,proof,proved)
	$(call check_whole,proof)

prove-full-all: $(full_results) check-gate
	$(call check_whole,proof/full)

prove-functions prove-full-functions:
	@PROOF_LOGS=proof/partial FULL=$(findstring full,$@) $(PROVE) \
		'$(or $(ONLY),$(error FUNCTION needs ONLY=FILE))' '$(FUNCTION)'

# The provers are checked first. The file is touched only if they have changed.
proof/versions: check-provers
	@$(MKDIR_P) $(@D) && now=$$($(srcdir)/spec/prove/versions.sh) && \
		{ echo "$$now" | cmp -s - $@ || echo "$$now" >$@; }

# Usage: $(call record,VARIABLES)   The target exists only if the run passed.
record = $(MKDIR_P) $(@D) && rm -f $@ && result=$$($1 $(PROVE) $*) && echo "$$result" | tee $@

# A file is proved again when it, a header that it includes, or the gate changes, unless the cache
# has a result for what it then reads.
proof/%.proved: $(srcdir)/% $(PROOF_TOOLS)
	@$(MKDIR_P) $(@D) && $(CPP) -D__FRAMAC__ $(AM_CPPFLAGS) -MM -MP -MT $@ -MF proof/$*.d $<
	@$(call record,PROOF_LOGS=proof)

# A file that reads the same at both depths then finds its result in the cache.
proof/full/%.proved: proof/%.proved
	@$(call record,FULL=1 PROOF_LOGS=proof/full)

proof/full/%.smoked: proof/full/%.proved
	@$(call record,FULL=1 SMOKE=1 PROOF_LOGS=proof/full/smoke)

.PRECIOUS: proof/%.proved

# The gate against planted faults. Like a proof, a run that passed stands until its inputs change.
GATE_INPUTS = $(shell find $(wildcard $(addprefix $(srcdir)/,include src spec tests/gate)) \
	-name '*.[ch]' -o -name '*.inc' -o -name '*.def' -o -name '*.sh' -o -name '*.awk' \
	-o -name '*.txt') \
	$(srcdir)/spec/local.mk

check-gate: $(patsubst %,proof/gate/%.log,off_by_one unsound cache)
	@cat $^

proof/gate/%.log: $(srcdir)/tests/gate/%.sh $(GATE_INPUTS) proof/versions
	@$(MKDIR_P) $(@D) && rm -f $@ && $< >$@.part && mv $@.part $@

-include $(patsubst %,proof/%.d,$(PROVED))

EXTRA_DIST += spec/only-tested.txt spec/prove spec/trusted/recursion.txt $(wildcard $(srcdir)/spec/*.md)

# The public headers reach the claims through this link.
dist-hook:
	ln -sfn ../../spec $(distdir)/include/poolproof/spec

clean-proof:
	rm -rf proof

clean-local: clean-proof

.PHONY: prove prove-all prove-functions prove-full prove-full-all prove-full-functions check-gate \
	check-provers clean-proof
