#include "fast/blocks.h"

#define PPI_OLD avx2
#ifdef __x86_64__
#define PPI_VECTOR_LAYER "fast/vector_avx2.h"
#else /* never dispatched to, but the dispatcher must link */
#define PPI_VECTOR_LAYER "fast/vector_portable.h"
#endif
#include "fast/blocks.inc"
