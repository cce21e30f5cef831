# Each side of the conditions that drawn problems and worked examples leave untried.
check_PROGRAMS += tests/edges/core tests/edges/pool tests/edges/roi
tests_edges_pool_LDADD = $(POOL_TEST_LIBS)
tests_edges_roi_LDADD = $(ROI_TEST_LIBS)
