/* Data that tell a fast kernel from the reference. */
#ifndef TESTS_FAST_VALUES_H
#define TESTS_FAST_VALUES_H

#include "tests/pool/tensors.h"

/* Fills a row-major tensor of floats or bytes with a drawn kind of data. A kernel may take a
 * shortcut where it meets no NaN or no zero, so in some kinds those are absent or rare. Every NaN
 * has a payload of its own, so that a maximum shows which it chose. */
void fill_drawn(const tensor *t);

#endif
