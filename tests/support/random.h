/* Seeded draws for property tests, the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

void draw_seed(uint64_t seed);

/* Uniform in [low, high]. */
int64_t draw(int64_t low, int64_t high);

/* How many of `count` problems to try: all, or one in $THINNING, which a slow tool sets. */
int64_t thinned(int64_t count);

#endif
