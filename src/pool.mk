pkginclude_HEADERS += include/poolproof/pool.h include/poolproof/pool_policy.h
typedinclude_HEADERS += include/poolproof/typed/lp_pool.h include/poolproof/typed/pool_backward.h \
	include/poolproof/typed/pool_backward_half.h include/poolproof/typed/pool_forward.h
