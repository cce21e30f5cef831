/* Loops that are whole under `make check-exhaustive`, and thinned under `make check`. */
#ifndef TESTS_EXHAUSTIVE_SWEEP_H
#define TESTS_EXHAUSTIVE_SWEEP_H

#include <stdint.h>

typedef struct sweep {
    int64_t first, step;
} sweep;

/* With SWEEP_SHARE=k/n in the environment, every n-th of `count` numbers from the k-th. Without it,
 * about `sample` of them, a prime apart. */
sweep plan_sweep(int64_t count, int64_t sample);

/* Gives `i` the planned values from `begin` to below `end`. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SWEEP(i, begin, end, sample)                                                               \
    for (int64_t i = (begin) + plan_sweep((end) - (begin), sample).first,                          \
                 i##_step = plan_sweep((end) - (begin), sample).step;                              \
         i < (end); i += i##_step)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The casts, written apart from the library's. */
static inline float float_with(uint32_t bits)
{
    float value = 0;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bits_in(float value)
{
    uint32_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* 32-bit x86 returns a float in an x87 register, which makes a NaN quiet. */
#ifdef __i386__
#define RETURN_MAY_QUIETEN 1
#else
#define RETURN_MAY_QUIETEN 0
#endif

#endif
