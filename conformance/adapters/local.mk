ADAPTERS = $(srcdir)/conformance/adapters/poolproof_adapters

adaptersdir = $(pkgdatadir)/python/poolproof_adapters
dist_adapters_DATA = $(wildcard $(ADAPTERS)/*.py) $(ADAPTERS)/adapters.txt

adapter_backendsdir = $(adaptersdir)/backends
dist_adapter_backends_DATA = $(wildcard $(ADAPTERS)/backends/*.py)
