/* The values that fill a case's tensors. Each pattern is there for a kind of mistake. */
#ifndef GENERATE_VALUES_H
#define GENERATE_VALUES_H

#include "generate/draft.h"

typedef enum {
    VALUES_INTEGERS,  /* small, of both signs: sums are exact, so a wrong tap or divisor shows */
    VALUES_FRACTIONS, /* every bit of the significand in use */
    VALUES_NEGATIVE,  /* a maximum that starts at 0, or takes in the padding */
    VALUES_RISING,    /* the last tap wins, and so does a tap too many */
    VALUES_FALLING,   /* the first tap wins */
    VALUES_TIES,
    VALUES_ZEROS, /* of both signs */
    VALUES_CLOSE, /* differ in their last bits only: a detour through a narrower type */
    VALUES_NAN,
    VALUES_INFINITE,
    VALUES_SUBNORMAL,
    VALUES_EXTREME, /* the ends of the type's range */
    VALUES_HEAVY,   /* large and of one sign: a narrow accumulator overflows or stalls */
    VALUES_SPREAD,  /* magnitudes far apart, which cancel and swamp each other */
    VALUES_SPARSE,  /* mostly zero: even a huge window sums exactly and shows one lost tap */
    VALUES_LONE,    /* about one term in a window: no addition rounds, even in 16 bits */
    VALUES_LEVEL,   /* just above a power of two: a lerp's differences hardly round */
} Pattern;

/* A pattern that suits the draft's aim, type and limits, for a use of `taps` values at once. */
Pattern draw_pattern(Draft *draft, Use use, int64_t taps);

void fill_values(Random *random, Tensor *tensor, Pattern pattern, Use use, int64_t taps);

#endif
