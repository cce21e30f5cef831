/* An integer's clamp takes its limits apart bit by bit. This holds it to the arithmetic of floats. */
#include <float.h>
#include <math.h>

#include "poolproof/pool.h"
#include "tests/support/suite.h"

static const float limits[] = {
    0,       FLT_TRUE_MIN,   FLT_MIN, 0.25F,   0.5F,    1,        1.25F,   2,
    2.5F,    126.75F,        127,     127.5F,  128,     128.5F,   0x1p23F, 0x1.000002p22F,
    0x1p24F, 0x1.fffffep30F, 0x1p31F, 0x1p40F, FLT_MAX, INFINITY, NAN};

static float limit(int number)
{
    return number % 2 ? -limits[number / 2] : limits[number / 2];
}

static double clamped(double value, double low, double high, double lowest, double highest)
{
    double limited = value < low ? low : value > high ? high : value;
    return fmin(fmax(trunc(limited), lowest), highest);
}

/* POOL-CLAMP */
LOOP_TEST(limits_of_every_size_and_sign, 0, 2 * COUNT_OF(limits))
{
    static const int8_t narrow[] = {-128, -127, -3, -2, -1, 0, 1, 2, 3, 126, 127};
    static const int32_t wide[] = {INT32_MIN, -0x1000001, -0x400001, -0x400000,  0,        0x400000,
                                   0x400001,  0x1000000,  0x1000001, 0x7fffff81, INT32_MAX};
    enum {
        CELLS = COUNT_OF(narrow)
    };
    pp_view view = {.shape = {3, {1, 1, CELLS}}, .stride = {0, 0, 1}, .length = CELLS};
    pp_pool pool;
    ck_assert_int_eq(pp_pool_init(&pool, PP_POOL_TFLITE).rule, PP_OK);
    pool.clamp_low = limit(_i);
    for (int high = 0; high < 2 * COUNT_OF(limits); high++) {
        pool.clamp_high = limit(high);
        int8_t narrow_y[CELLS];
        int32_t wide_y[CELLS];
        ck_assert_int_eq(pp_max_pool_i8(&pool, &view, narrow, &view, narrow_y, NULL, NULL).rule,
                         PP_OK);
        ck_assert_int_eq(pp_max_pool_i32(&pool, &view, wide, &view, wide_y, NULL, NULL).rule,
                         PP_OK);
        for (int i = 0; i < CELLS; i++)
            if (narrow_y[i] != clamped(narrow[i], limit(_i), limit(high), INT8_MIN, INT8_MAX) ||
                wide_y[i] != clamped(wide[i], limit(_i), limit(high), INT32_MIN, INT32_MAX))
                ck_abort_msg("cell %d, between %a and %a", i, limit(_i), limit(high));
    }
}
