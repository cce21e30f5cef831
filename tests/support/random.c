#include "tests/support/random.h"

#include <stdlib.h>

static uint64_t state;

void draw_seed(uint64_t seed)
{
    state = seed * 0x9e3779b97f4a7c15U;
}

int64_t draw(int64_t low, int64_t high)
{
    state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's 64-bit generator */
    return low + (int64_t)((state >> 24) % (uint64_t)(high - low + 1));
}

int64_t thinned(int64_t count)
{
    const char *text = getenv("THINNING");
    int64_t thinning = text ? strtoll(text, NULL, 10) : 1;
    return thinning > 1 ? (count + thinning - 1) / thinning : count;
}
