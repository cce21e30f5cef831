/* Checks of the vector layer, compiled for each instruction set. */
#ifndef TESTS_FAST_VECTOR_LAYER_H
#define TESTS_FAST_VECTOR_LAYER_H

#include "fast/vector/isa.h"

/* What spec/trusted/vector.h assumes: a load or a store touches its elements and no others. */
PPI_DECLARE(void, check_vector_memory, (void));

/* What fast/vector/vector.h says of each lane, on drawn values. */
PPI_DECLARE(void, check_vector_values, (void));

#endif
