pkginclude_HEADERS += include/poolproof/roi.h include/poolproof/roi_policy.h \
	include/poolproof/roi_systems.h
typedinclude_HEADERS += include/poolproof/typed/roi_backward.h \
	include/poolproof/typed/roi_backward_half.h include/poolproof/typed/roi_forward.h \
	include/poolproof/typed/roi_quantised.h

libpoolproof_la_SOURCES += \
	src/shape/roi_geometry.c src/shape/roi_geometry.h src/shape/roi_rounding.h \
	src/shape/roi_shape.c src/shape/roi_shape.h \
	src/ref/roi_backward.c src/ref/roi_backward.inc src/ref/roi_backward_half.inc \
	src/ref/roi_boxes.c src/ref/roi_boxes.h src/ref/roi_pool.c src/ref/roi_pool.inc \
	spec/logic/roi_bins.h spec/logic/roi_cells.h spec/logic/roi_max.h spec/logic/roi_pool.h \
	spec/logic/roi_sites.h spec/logic/truncation.h \
	src/ref/roi_frame.h src/ref/roi_maximum.c src/ref/roi_maximum.h src/ref/roi_quantised.inc \
	src/ref/roi_scatter.c src/ref/roi_scatter.h src/ref/roi_scatter.inc \
	src/ref/roi_tensor.c src/ref/roi_tensor.h src/ref/roi_values.c src/ref/roi_values.h \
	src/dialect/roi_rows.c src/dialect/roi_systems.c \
	src/text/roi_names.c
