# `make prove` proves every file of the proved folders; spec/proof.md has the options.
PROVED_FOLDERS = src/core src/shape src/ref src/dialect src/fast
PROVED = $(patsubst $(srcdir)/%,%,$(wildcard $(PROVED_FOLDERS:%=$(srcdir)/%/*.c)))
PROOF_RESULTS = $(addprefix proof/,$(addsuffix .proved,$(or $(ONLY),$(PROVED))))
PROVE = PROOF_LOGS=proof $(srcdir)/spec/prove/prove.sh
PROOF_TOOLS = $(wildcard $(srcdir)/spec/prove/*.sh)

prove: $(if $(FUNCTION),prove-functions,$(if $(ONLY),$(PROOF_RESULTS),prove-all))

prove-all: $(PROOF_RESULTS)
	@$(srcdir)/spec/prove/link.sh $(patsubst %,proof/%.csv,$(subst /,-,$(PROVED)))
	@awk '{ goals += $$3 } END { print "proved  " goals " goals" }' $(PROOF_RESULTS)

prove-functions:
	@PROOF_LOGS=proof/partial $(srcdir)/spec/prove/prove.sh \
		'$(or $(ONLY),$(error FUNCTION needs ONLY=FILE))' '$(FUNCTION)'

# A file is proved again when it, a header that it includes, or the gate changes.
proof/%.proved: $(srcdir)/% $(PROOF_TOOLS)
	@$(MKDIR_P) $(@D) && rm -f $@
	@$(CC) $(AM_CPPFLAGS) -MM -MP -MT $@ -MF proof/$*.d $<
	@result=$$($(PROVE) $*) && echo "$$result" | tee $@

-include $(patsubst %,proof/%.d,$(PROVED))

clean-local:
	rm -rf proof

.PHONY: prove prove-all prove-functions
