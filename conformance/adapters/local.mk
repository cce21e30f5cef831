ADAPTERS = conformance/adapters/poolproof_adapters

adaptersdir = $(pkgdatadir)/python/poolproof_adapters
dist_adapters_DATA = \
	$(ADAPTERS)/__init__.py \
	$(ADAPTERS)/__main__.py \
	$(ADAPTERS)/case.py \
	$(ADAPTERS)/export_onnx.py \
	$(ADAPTERS)/import_onnx.py \
	$(ADAPTERS)/node_tests.py \
	$(ADAPTERS)/onnx_model.py \
	$(ADAPTERS)/protocol.py \
	$(ADAPTERS)/registry.py

adapter_backendsdir = $(adaptersdir)/backends
dist_adapter_backends_DATA = \
	$(ADAPTERS)/backends/__init__.py \
	$(ADAPTERS)/backends/darknet.py \
	$(ADAPTERS)/backends/litert.py \
	$(ADAPTERS)/backends/onednn.py \
	$(ADAPTERS)/backends/onnx_class.py \
	$(ADAPTERS)/backends/onnx_reference.py \
	$(ADAPTERS)/backends/onnx_runtime.py \
	$(ADAPTERS)/backends/open_vino.py \
	$(ADAPTERS)/backends/opencv.py \
	$(ADAPTERS)/backends/pytorch.py \
	$(ADAPTERS)/backends/shapes.py \
	$(ADAPTERS)/backends/tosa.py

adapter_requirementsdir = $(pkgdatadir)/python
dist_adapter_requirements_DATA = conformance/adapters/requirements.txt \
	conformance/adapters/requirements-onnxruntime.txt \
	conformance/adapters/requirements-tosa.txt
