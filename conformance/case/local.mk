libconformance_la_SOURCES += conformance/case/answer.c conformance/case/case.c \
	conformance/case/case_features.c \
	conformance/case/case_json.c conformance/case/case_text.c conformance/case/dtype.c \
	conformance/case/number_json.c conformance/case/profile.c conformance/case/tensor.c \
	conformance/case/placement.c conformance/case/tensor_json.c conformance/case/unknown.c
libconformance_la_SOURCES += conformance/case/steps.c
