/* Requantised pooling, against the table of spec/requantise.md and a naive model. */
#include <math.h>
#include <string.h>

#include "tests/pool/calls.h"
#include "tests/support/random.h"
#include "tests/support/status.h"

enum {
    MOST_CELLS = 64,
    TYPES = 4,
};

static const struct {
    int32_t lowest, highest;
} ranges[TYPES] = {{INT8_MIN, INT8_MAX}, {0, UINT8_MAX}, {INT16_MIN, INT16_MAX}, {0, UINT16_MAX}};

/* One call on a row of cells. */
typedef struct {
    int type; /* an index of `ranges` */
    int is_max;
    pp_pool pool;
    pp_requantisation scales;
    pp_shape input, output;
    int32_t x[MOST_CELLS], y[MOST_CELLS];
} row_call;

#define CALL_AS(T, suffix)                                                                         \
    do {                                                                                           \
        T x[MOST_CELLS], y[MOST_CELLS];                                                            \
        for (int i = 0; i < MOST_CELLS; i++) {                                                     \
            x[i] = (T)c->x[i];                                                                     \
            y[i] = UNWRITTEN;                                                                      \
        }                                                                                          \
        status =                                                                                   \
            (c->is_max ? pp_requantised_max_pool_##suffix : pp_requantised_average_pool_##suffix)( \
                &c->pool, &c->scales, &x_view, x, &y_view, y);                                     \
        for (int i = 0; i < MOST_CELLS; i++)                                                       \
            c->y[i] = (int32_t)y[i];                                                               \
    } while (0)

/* A long input repeats its first cell. */
static pp_view view_of(pp_shape shape)
{
    pp_view view = {.shape = shape, .length = MOST_CELLS};
    view.stride[2] = shape.size[2] <= MOST_CELLS;
    return view;
}

static pp_status run(row_call *c)
{
    pp_view x_view = view_of(c->input), y_view = view_of(c->output);
    pp_status status = {0};
    if (c->type == 0)
        CALL_AS(int8_t, i8);
    else if (c->type == 1)
        CALL_AS(uint8_t, u8);
    else if (c->type == 2)
        CALL_AS(int16_t, i16);
    else
        CALL_AS(uint16_t, u16);
    return status;
}

/* `windows` tiles of `kernel` cells, with equal scales. */
static row_call tiled(int type, int64_t kernel, int64_t windows, int32_t rounding)
{
    row_call c = {type,
                  0,
                  pool_of(PP_POOL_ONNX),
                  {1, 1, rounding, {0}},
                  SHAPE(1, 1, kernel * windows),
                  SHAPE(1, 1, windows),
                  {0},
                  {0}};
    c.pool.axis[0].kernel = c.pool.axis[0].stride = kernel;
    return c;
}

static void assert_refused(row_call c, pp_status expected)
{
    assert_status(run(&c), expected, "");
    for (int i = 0; i < MOST_CELLS; i++)
        ck_assert_int_eq(c.y[i], UNWRITTEN);
}

/* REQUANT-NEAREST REQUANT-TWICE */
LOOP_TEST(the_roundings_give_their_table, 0, TYPES)
{
    static const int32_t sums[] = {1, 2, 6, -1, -2};
    static const int32_t expected[][5] = {
        [PP_REQUANTISE_EVEN] = {0, 0, 2, 0, 0},
        [PP_REQUANTISE_EVEN_STORED] = {0, 1, 1, 0, -1},
        [PP_REQUANTISE_TWICE] = {1, 1, 2, 0, -1},
    };
    for (int32_t rounding = 0; rounding < COUNT_OF(expected); rounding++) {
        row_call c = tiled(_i, 4, COUNT_OF(sums), rounding);
        c.pool.input_zero_point = 10;
        c.pool.output_zero_point = 1;
        for (int i = 0; i < 4 * COUNT_OF(sums); i++)
            c.x[i] = 10 + (i % 4 == 0 ? sums[i / 4] : 0);
        assert_ok(run(&c));
        for (int i = 0; i < COUNT_OF(sums); i++)
            ck_assert_int_eq(c.y[i], expected[rounding][i] + 1);
    }
}

/* As TFLite states it: frexp, a nudged product that is truncated, and a mask with a threshold. */
static int64_t model_twice(pp_requantisation scales, int64_t total, int64_t count)
{
    int exponent = 0;
    double fraction = frexp((double)scales.input_scale / (double)scales.output_scale, &exponent);
    int folded = (int)fmin(ilogb((double)count), 31 + exponent);
    int64_t multiplier = (llround(ldexp(fraction, 31)) << folded) / count;
    int left = exponent > folded ? exponent - folded : 0, right = left ? 0 : folded - exponent;
    int64_t product = total * POWER(left) * multiplier;
    int64_t high = (product + (product >= 0 ? POWER(30) : 1 - POWER(30))) / POWER(31);
    int64_t mask = POWER(right) - 1, remainder = high & mask;
    return (high - remainder) / POWER(right) + (remainder > mask / 2 + (high < 0));
}

static int64_t model(const row_call *c, int64_t window)
{
    const pp_pool_axis *axis = &c->pool.axis[0];
    int64_t zero = c->pool.output_zero_point, total = c->is_max ? INT32_MIN : 0, count = 0;
    for (int64_t j = 0; j < axis->kernel; j++) {
        int64_t i = window * axis->stride - axis->pad_begin + j;
        count += i >= 0 || c->pool.count_padding;
        int64_t tap = i >= 0 ? c->x[i] - c->pool.input_zero_point : 0;
        if (i >= 0)
            total = !c->is_max ? total + tap : tap > total ? tap : total;
    }
    count = c->is_max ? 1 : count;
    ck_assert_int_gt(count, 0);
    double value = (double)total * (double)c->scales.input_scale /
                   ((double)count * (double)c->scales.output_scale);
    int64_t stored = c->scales.rounding == PP_REQUANTISE_TWICE
                         ? model_twice(c->scales, total, count) + zero
                     : c->scales.rounding == PP_REQUANTISE_EVEN ? llrint(value) + zero
                                                                : llrint(value + (double)zero);
    return stored < ranges[c->type].lowest    ? ranges[c->type].lowest
           : stored > ranges[c->type].highest ? ranges[c->type].highest
                                              : stored;
}

static float drawn_scale(void)
{
    float significand = draw(0, 1) ? 1 : (float)draw(POWER(23), POWER(24) - 1) / 0x1p23F;
    return ldexpf(significand, (int)draw(-8, -5));
}

/* REQUANT-VALUE REQUANT-DIVISOR REQUANT-MULTIPLIER */
LOOP_TEST(drawn_calls_agree_with_the_model, 0, TYPES)
{
    int32_t lowest = ranges[_i].lowest, highest = ranges[_i].highest;
    int saturated = 0, inside = 0;
    for (int trial = 0; trial < thinned(3000); trial++) {
        int64_t kernel = draw(1, 16), windows = MOST_CELLS / kernel;
        row_call c = tiled(_i, kernel, windows, trial % 3);
        c.is_max = trial % 2;
        c.scales.input_scale = drawn_scale();
        c.scales.output_scale = drawn_scale();
        c.pool.axis[0].pad_begin = draw(0, kernel - 1);
        c.pool.count_padding = (int32_t)draw(0, 1);
        c.pool.input_zero_point = (int32_t)draw(lowest, highest);
        c.pool.output_zero_point = (int32_t)draw(lowest, highest);
        for (int i = 0; i < MOST_CELLS; i++)
            c.x[i] = (int32_t)draw(lowest, highest);
        assert_ok(run(&c));
        for (int64_t window = 0; window < windows; window++) {
            if (c.y[window] != model(&c, window))
                ck_abort_msg("trial %d, window %d", trial, (int)window);
            *(c.y[window] == lowest || c.y[window] == highest ? &saturated : &inside) += 1;
        }
    }
    ck_assert(saturated > 0 && inside > saturated / 4);
}

/* REQUANT-DIVISOR */
LOOP_TEST(an_override_and_an_empty_window, 0, TYPES)
{
    row_call c = tiled(_i, 2, 2, PP_REQUANTISE_EVEN);
    c.input.size[2] = c.pool.axis[0].pad_begin = 2;
    c.pool.output_zero_point = 50;
    c.x[0] = 10;
    c.x[1] = 20;
    assert_ok(run(&c));
    ck_assert(c.y[0] == 50 && c.y[1] == 65);
    c.pool.divisor_override = -3;
    assert_ok(run(&c));
    ck_assert(c.y[0] == 50 && c.y[1] == 40);
    c.is_max = 1;
    assert_ok(run(&c));
    ck_assert(c.y[0] == ranges[_i].lowest + 50 && c.y[1] == 70);
}

/* POOL-CLAMP */
LOOP_TEST(the_clamp_is_in_the_outputs_steps, 0, TYPES)
{
    row_call c = tiled(_i, 1, 3, PP_REQUANTISE_EVEN);
    c.scales.input_scale = 10;
    c.pool.clamp = 1;
    c.pool.clamp_low = 15;
    c.pool.clamp_high = 25;
    memcpy(c.x, (int32_t[]){1, 2, 3}, 3 * sizeof(int32_t));
    assert_ok(run(&c));
    ck_assert(c.y[0] == 15 && c.y[1] == 20 && c.y[2] == 25);
}

/* REQUANT-VALUE REQUANT-MULTIPLIER */
LOOP_TEST(the_farthest_scales_saturate_or_vanish, 0, 3)
{
    row_call c = tiled(2, 1, 3, _i);
    memcpy(c.x, (int32_t[]){INT16_MIN, 0, 1}, 3 * sizeof(int32_t));
    c.scales = (pp_requantisation){0x1.fffffep127F, 0x1p-126F, _i, {0}};
    assert_ok(run(&c));
    ck_assert(c.y[0] == INT16_MIN && c.y[1] == 0 && c.y[2] == INT16_MAX);
    c.scales = (pp_requantisation){0x1p-126F, 0x1.fffffep127F, _i, {0}};
    assert_ok(run(&c));
    ck_assert(c.y[0] == 0 && c.y[1] == 0 && c.y[2] == 0);
}

#define assert_damage_refused(damage, rule, axis, value, limit)                                    \
    do {                                                                                           \
        row_call c = good;                                                                         \
        (damage);                                                                                  \
        assert_refused(c, STATUS(rule, axis, value, limit));                                       \
    } while (0)

/* REQUANT-REFUSE CALL-REFUSE */
LOOP_TEST(bad_calls_are_refused, 0, 2 * TYPES)
{
    static const float bad_scales[] = {0, -1, 0x1p-127F, INFINITY, NAN};
    row_call good = tiled(_i / 2, 2, 2, PP_REQUANTISE_EVEN);
    good.is_max = _i % 2;
    int32_t below = ranges[good.type].lowest - 1, above = ranges[good.type].highest + 1;
    for (int i = 0; i < COUNT_OF(bad_scales); i++) {
        assert_damage_refused(c.scales.input_scale = bad_scales[i], PP_RULE_QUANTISATION_SCALE,
                              NO_AXIS, 0, 0);
        assert_damage_refused(c.scales.output_scale = bad_scales[i], PP_RULE_QUANTISATION_SCALE,
                              NO_AXIS, 0, 0);
    }
    assert_damage_refused(c.pool.input_zero_point = below, PP_RULE_ZERO_POINT, NO_AXIS, below, 0);
    assert_damage_refused(c.pool.input_zero_point = above, PP_RULE_ZERO_POINT, NO_AXIS, above, 0);
    assert_damage_refused(c.pool.output_zero_point = below, PP_RULE_ZERO_POINT, NO_AXIS, below, 0);
    assert_damage_refused(c.pool.output_zero_point = above, PP_RULE_ZERO_POINT, NO_AXIS, above, 0);
    assert_damage_refused(c.scales.rounding = -1, PP_RULE_CHOICE, NO_AXIS, -1, PP_REQUANTISE_TWICE);
    assert_damage_refused(c.scales.rounding = PP_REQUANTISE_TWICE + 1, PP_RULE_CHOICE, NO_AXIS,
                          c.scales.rounding, PP_REQUANTISE_TWICE);
    assert_damage_refused(c.scales.reserved[4] = 7, PP_RULE_RESERVED, NO_AXIS, 7, 0);
    assert_damage_refused(c.output.size[2] = 3, PP_RULE_SIZE_MISMATCH, 2, 3, 2);
}

/* REQUANT-TAPS */
TEST(a_sum_has_a_limit_on_its_taps)
{
    row_call good = tiled(2, 65536, 1, PP_REQUANTISE_TWICE);
    good.x[0] = INT16_MIN;
    assert_ok(run(&good));
    ck_assert_int_eq(good.y[0], INT16_MIN);
    assert_refused(tiled(2, 65537, 1, PP_REQUANTISE_TWICE),
                   STATUS(PP_RULE_INTEGER_TAPS, NO_AXIS, 65537, 65536));
    assert_damage_refused(c.pool.input_zero_point = -2, PP_RULE_INTEGER_TAPS, NO_AXIS, 65536,
                          POWER(31) / (1 + INT16_MAX + 2));
    assert_damage_refused(c.pool.divisor_override = PP_MAX_INTEGER_TAPS + 1, PP_RULE_INTEGER_TAPS,
                          NO_AXIS, POWER(23) + 1, POWER(23));

    row_call wide = tiled(3, 70000, 1, PP_REQUANTISE_EVEN);
    wide.x[0] = UINT16_MAX;
    assert_ok(run(&wide));
    ck_assert_int_eq(wide.y[0], UINT16_MAX);
    assert_refused(tiled(0, PP_MAX_INTEGER_TAPS + 1, 1, PP_REQUANTISE_EVEN),
                   STATUS(PP_RULE_INTEGER_TAPS, NO_AXIS, POWER(23) + 1, POWER(23)));
}

/* CALL-OVERFLOW */
TEST(so_has_their_count)
{
    row_call c = tiled(0, 1, 1, PP_REQUANTISE_EVEN);
    c.input = c.output = SHAPE(1, 1, 1, 1);
    for (int axis = 0; axis < 2; axis++)
        c.pool.axis[axis] = (pp_pool_axis){POWER(40), 1, 1, POWER(40) - 1, 0, 0};
    assert_refused(c, STATUS(PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX));
}
