INSTALL_TEST = SOURCE_DIR='$(abs_srcdir)' POOLPROOF='$(abs_builddir)/poolproof' \
	POOLPROOF_PYTHON='$(PYTHON)' $(abs_srcdir)/tests/install
EXTRA_DIST += tests/install

check-tarball: dist
	+$(INSTALL_TEST)/as_a_user.sh $(distdir).tar.gz

check-clone:
	+$(INSTALL_TEST)/as_a_user.sh $(abs_srcdir)

OTHER_MACHINES = check-aarch64 check-i686 check-cortex-m
$(OTHER_MACHINES): check-%: poolproof$(EXEEXT)
	+$(INSTALL_TEST)/other_machine.sh $*

check-cortex-m: check-harness-on-cortex-m
check-harness-on-cortex-m: poolproof$(EXEEXT)
	$(PYTEST) $(srcdir)/tests/program -k cortex_m

check-neon:
	+$(INSTALL_TEST)/other_machine.sh neon

# distcheck comes last, since it rewrites the tarball. Under Clang, it shows a second compiler's warnings.
check-install: check-tarball check-clone $(OTHER_MACHINES)
	$(MAKE) distcheck DISTCHECK_CONFIGURE_FLAGS='--enable-werror CC=$(CLANG) CFLAGS=-O1' \
		>distcheck.log 2>&1 || { tail -n 60 distcheck.log; exit 1; }

.PHONY: check-neon check-install check-tarball check-clone check-harness-on-cortex-m $(OTHER_MACHINES)
