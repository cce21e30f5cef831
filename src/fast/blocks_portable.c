#include "fast/blocks.h"

#define PPI_OLD portable
#define PPI_VECTOR_LAYER "fast/vector_portable.h"
#include "fast/blocks.inc"
