#include "generate/random.h"

/* FNV-1a. */
Random random_from_text(const char *text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return (Random){hash};
}

/* SplitMix64. GLib's generator will not do: an environment variable changes its sequence. */
uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

int64_t random_between(Random *random, int64_t low, int64_t high)
{
    if (high <= low)
        return low;
    uint64_t count = (uint64_t)(high - low) + 1;
    uint64_t bits = random_bits(random);
    /* Values are drawn by the million, and a product is much faster than a remainder. */
    return low + (int64_t)(count <= UINT32_MAX ? ((bits >> 32) * count) >> 32 : bits % count);
}

bool random_percent(Random *random, int percent)
{
    return random_between(random, 0, 99) < percent;
}

int random_set_bit(Random *random, unsigned mask)
{
    for (int64_t skip = random_between(random, 0, __builtin_popcount(mask) - 1); skip > 0; skip--)
        mask &= mask - 1;
    return __builtin_ctz(mask);
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

uint64_t next_coprime(uint64_t step, uint64_t count)
{
    while (common_divisor(step, count) != 1)
        step++;
    return step;
}

uint64_t scattering_step(uint64_t count)
{
    /* Steps of the golden ratio spread most evenly. */
    return next_coprime(count * 618 / 1000 + 1, count);
}
