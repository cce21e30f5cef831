/* The parts of tests/fast/equal. */
#ifndef TESTS_FAST_FAMILIES_H
#define TESTS_FAST_FAMILIES_H

#include "fast/vector/isa.h"
#include "tests/support/suite.h"

#define FAMILY(name) void add_##name##_tests(TCase *tests);
#include "tests/fast/families.def"
#undef FAMILY

/* Checks of the vector layer, compiled for each instruction set. */

/* What spec/trusted/vector.h assumes: a load or a store touches its elements and no others. */
PPI_DECLARE(void, check_vector_memory, (void));

/* What fast/vector/vector.h says of each lane, on drawn values. */
PPI_DECLARE(void, check_vector_values, (void));

#endif
