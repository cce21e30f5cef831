PACKAGE_FOLDER = $(srcdir)/conformance/python/poolproof

if PROGRAM
# The program runs the adapters and `audit` from here.
python_packagedir = $(pkgdatadir)/python/poolproof
dist_python_package_DATA = $(wildcard $(PACKAGE_FOLDER)/*.py) $(PACKAGE_FOLDER)/py.typed

adaptersdir = $(python_packagedir)/adapters
dist_adapters_DATA = $(wildcard $(PACKAGE_FOLDER)/adapters/*.py) $(PACKAGE_FOLDER)/adapters/adapters.txt

adapter_backendsdir = $(adaptersdir)/backends
dist_adapter_backends_DATA = $(wildcard $(PACKAGE_FOLDER)/adapters/backends/*.py)

auditordir = $(python_packagedir)/audit
dist_auditor_DATA = $(wildcard $(PACKAGE_FOLDER)/audit/*.py) $(PACKAGE_FOLDER)/audit/keep_counts.c
endif

PYTHON_HOOK = $(srcdir)/conformance/python/hook
EXTRA_DIST += $(wildcard $(PYTHON_HOOK)/*.py) conformance/python/alias.py

# The package as pip installs it: site/poolproof, with the program's prefix in its folder `native`.
STAGED = site.part
NATIVE = $(STAGED)/poolproof/native
if PYTHON_PACKAGE
python-package: poolproof$(EXEEXT) oracle.so$(EXEEXT)
	@rm -rf site $(STAGED)
	@$(MAKE) -s install-binPROGRAMS install-data DESTDIR="$$PWD/$(STAGED)" bindir=/poolproof/native/bin \
		pkgdatadir=/poolproof/native/share/poolproof python_packagedir=/poolproof lib_LTLIBRARIES= >/dev/null
	@$(INSTALL) -D oracle.so$(EXEEXT) $(NATIVE)/lib/oracle.so
	@$(INSTALL_DATA) -D $(srcdir)/conformance/python/alias.py $(NATIVE)/share/poolproof/python/poolproof.py
	@$(MKDIR_P) site && mv $(STAGED)/poolproof site && rm -rf $(STAGED)
else
python-package:
	@echo 'the Python package needs a build that was configured with --enable-python' >&2; exit 2
endif

# It has a build of its own, since it links other libraries.
wheel:
	@CC='$(CC)' CFLAGS='$(filter-out -g,$(CFLAGS))' $(PYTHON) -B $(PYTHON_HOOK)/portable_wheel.py dist

clean-python:
	rm -rf site $(STAGED) dist

clean-local: clean-python

.PHONY: python-package wheel clean-python
