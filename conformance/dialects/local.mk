libconformance_la_SOURCES += \
	conformance/dialects/attributes.c \
	conformance/dialects/caffe_pooling.c \
	conformance/dialects/misplaced.c \
	conformance/dialects/onednn_pooling.c \
	conformance/dialects/onnx_pooling.c \
	conformance/dialects/onnx_questions.c \
	conformance/dialects/openvino_pooling.c \
	conformance/dialects/pooling_attributes.c \
	conformance/dialects/pytorch_pooling.c \
	conformance/dialects/registry.c \
	conformance/dialects/tflite_pooling.c \
	conformance/dialects/tosa_pooling.c

libconformance_la_SOURCES += conformance/dialects/darknet.c conformance/dialects/dldt.c \
	conformance/dialects/onnx_col2im.c conformance/dialects/pytorch_fold.c \
	conformance/dialects/tesseract_layers.c

libconformance_la_SOURCES += \
	conformance/dialects/caffe_roi.c \
	conformance/dialects/cldnn.c \
	conformance/dialects/mkldnn.c \
	conformance/dialects/onnx_roi.c \
	conformance/dialects/openvino_roi.c \
	conformance/dialects/torchvision.c
