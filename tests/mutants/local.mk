# The proofs' mutation gate; docs/proof-mutation.md has the options.
EXTRA_DIST += tests/mutants

proof-mutation: $(LIBRARY_TESTS) | check-provers
	@test -n '$^' || { echo 'make $@ needs the Check library' >&2; exit 2; }
	@PYTHONPATH='$(abs_srcdir)/tests' $(PYTHON) -B -m mutants --source '$(srcdir)' --output mutants \
		--equivalents '$(srcdir)/tests/mutants/equivalent.toml' \
		--compiler '$(CC) $(AM_CFLAGS) $(CFLAGS) $(OPENMP_CFLAGS) $(LDFLAGS)' \
		--libraries 'tests/.libs/libsupport.a .libs/libpoolproof.a $(CHECK_LIBS) $(LIBM)' \
		$(foreach test,$^,--test '$(test) $($(subst /,_,$(test))_OBJECTS)') \
		--only '$(ONLY)' --function '$(FUNCTION)' $(MUTANTS:%=--count %) $(SEED:%=--seed %) \
		$(JOBS:%=--jobs %) $(filter $(REFERENCE:%=%/%),$(PROVED))

# `make test` leaves out the one test that needs the provers.
check-mutants: | check-provers
check-mutants check-mutants-alone:
	$(PYTEST) -o pythonpath=tests $(if $(filter %-alone,$@),-k 'not provers') $(srcdir)/tests/mutants

clean-mutants:
	rm -rf mutants

clean-local: clean-mutants

.PHONY: proof-mutation check-mutants check-mutants-alone clean-mutants
