/* POOL-CLAMP takes an integer's limits apart bit by bit. This holds it to arithmetic in double. */
#include "pool/clamp.h"

#include <float.h>
#include <math.h>

#include "tests/exhaustive/sweep.h"
#include "tests/support/tensors.h"

#define CELLS 3

static const ppi_grid row = {{1, 0}, {1, 0}, {1, 0}, {1, 0}, {CELLS, 1}, CELLS};
static pp_pool pool = {.clamp = 1};

#define DEFINE_CLAMP(suffix, T)                                                                    \
    static void clamp_##suffix(double *cells)                                                      \
    {                                                                                              \
        T y[CELLS] = {(T)cells[0], (T)cells[1], (T)cells[2]};                                      \
        ppi_clamp_cells_##suffix(ppi_limits_of(&pool), y, row);                                    \
        for (int i = 0; i < CELLS; i++)                                                            \
            cells[i] = y[i];                                                                       \
    }
DEFINE_CLAMP(i32, int32_t)
DEFINE_CLAMP(i16, int16_t)
DEFINE_CLAMP(u16, uint16_t)
DEFINE_CLAMP(i8, int8_t)
DEFINE_CLAMP(u8, uint8_t)

static const struct type {
    double lowest, highest;
    void (*clamp)(double *cells);
} types[] = {{INT32_MIN, INT32_MAX, clamp_i32},
             {INT16_MIN, INT16_MAX, clamp_i16},
             {0, UINT16_MAX, clamp_u16},
             {INT8_MIN, INT8_MAX, clamp_i8},
             {0, UINT8_MAX, clamp_u8}};

/* Truncated and saturated. NaN gives the lowest value. */
static double stored(const struct type *type, double value)
{
    return value > type->highest  ? type->highest
           : value > type->lowest ? (double)(int64_t)value
                                  : type->lowest;
}

/* The cells are the integers on either side of the low limit, and the first above the high one. */
static void check_limits(const struct type *type, float low, float high)
{
    const double x[CELLS] = {stored(type, ceil((double)low) - 1), stored(type, ceil((double)low)),
                             stored(type, floor((double)high) + 1)};
    double y[CELLS] = {x[0], x[1], x[2]};
    pool.clamp_low = low;
    pool.clamp_high = high;
    type->clamp(y);
    for (int i = 0; i < CELLS; i++)
        if (y[i] != stored(type, x[i] < low ? low : x[i] > high ? high : x[i]))
            ck_abort_msg("%.0f between %a and %a gives %.0f", x[i], low, high, y[i]);
}

/* Each float is once the low limit and once the high one. Only limits that cross show whether a
 * cell was below the low one, or was just as large as its whole part. */
TEST(every_float_limits_an_int32)
{
    SWEEP (bits, 0, POWER(32), 50000)
        check_limits(&types[0], float_with((uint32_t)bits), -float_with((uint32_t)bits));
}

/* The types share the code that reads a limit, so the others take one float in 257. */
LOOP_TEST(a_sample_limits_the_other_types, 1, COUNT_OF(types))
{
    SWEEP (number, 0, POWER(32) / 257, 5000) {
        float limit = float_with((uint32_t)number * 257);
        check_limits(&types[_i], limit, -limit);
    }
}

LOOP_TEST(so_do_the_floats_at_each_whole_and_half, 0, COUNT_OF(types))
{
    SWEEP (halves, -POWER(18), POWER(18), 2000) {
        for (int step = -1; step <= 1; step++) {
            float limit = float_with(bits_in((float)halves / 2) + (uint32_t)step);
            check_limits(&types[_i], limit, -limit);
            check_limits(&types[_i], -INFINITY, limit);
        }
    }
}

LOOP_TEST(and_each_pair_of_awkward_floats, 0, COUNT_OF(types))
{
    static const float sizes[] = {
        0,       FLT_TRUE_MIN,   FLT_MIN, 0.25F,   0.5F,    1,        1.25F,   2,
        2.5F,    126.75F,        127,     127.5F,  128,     128.5F,   0x1p23F, 0x1.000002p22F,
        0x1p24F, 0x1.fffffep30F, 0x1p31F, 0x1p40F, FLT_MAX, INFINITY, NAN};
    for (int low = 0; low < 2 * COUNT_OF(sizes); low++)
        for (int high = 0; high < 2 * COUNT_OF(sizes); high++)
            check_limits(&types[_i], low % 2 ? -sizes[low / 2] : sizes[low / 2],
                         high % 2 ? -sizes[high / 2] : sizes[high / 2]);
}
