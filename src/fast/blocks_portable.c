#include "fast/blocks.h"

#define PPI_ISA portable
#define PPI_VECTOR_LAYER "fast/vector_portable.h"
#include "fast/blocks.inc"
