libconformance_la_SOURCES += conformance/reproduce/allowance.c conformance/reproduce/c_file.c \
	conformance/reproduce/c_call.c conformance/reproduce/c_check.c \
	conformance/reproduce/c_replay.c conformance/reproduce/c_single_call.c \
	conformance/reproduce/c_parameters.c conformance/reproduce/c_shape.c conformance/reproduce/markdown.c \
	conformance/reproduce/python.c conformance/reproduce/reproduce.c conformance/reproduce/rule.c
