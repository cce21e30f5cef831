/* Seeded draws in integer arithmetic, so that every machine draws the same.
 *
 * C leaves the order of operands and arguments open: never draw twice in one expression, unless
 * &&, || or ?: orders the draws. */
#ifndef GENERATE_RANDOM_H
#define GENERATE_RANDOM_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

Random random_from_text(const char *text);
uint64_t random_bits(Random *random);

/* Uniform in [low, high]; `low` if that is empty. */
int64_t random_between(Random *random, int64_t low, int64_t high);
bool random_percent(Random *random, int percent);

/* The position of one of the mask's set bits. The mask is not 0. */
int random_set_bit(Random *random, unsigned mask);
/* The first number from `step` on that has no factor in common with `count`. */
uint64_t next_coprime(uint64_t step, uint64_t count);
/* Its multiples, modulo `count`, visit each number once, and any stretch of them is spread evenly. */
uint64_t scattering_step(uint64_t count);

#define RANDOM_ENTRY(random, array)                                                                \
    ((array)[random_between(random, 0, (int64_t)G_N_ELEMENTS(array) - 1)])
#define RANDOM_OF(random, type, ...) RANDOM_ENTRY(random, ((type const[]){__VA_ARGS__}))

#endif
