pkginclude_HEADERS += include/poolproof/roi.h include/poolproof/roi_policy.h \
	include/poolproof/roi_systems.h
typedinclude_HEADERS += include/poolproof/typed/roi_backward.h \
	include/poolproof/typed/roi_backward_half.h include/poolproof/typed/roi_forward.h

libpoolproof_la_SOURCES += src/text/roi_names.c
