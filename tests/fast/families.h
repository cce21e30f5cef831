/* The parts of tests/fast/equal. */
#ifndef TESTS_FAST_FAMILIES_H
#define TESTS_FAST_FAMILIES_H

#include "tests/support/suite.h"

#define FAMILY(name) void add_##name##_tests(TCase *tests);
#include "tests/fast/families.def"
#undef FAMILY

#endif
