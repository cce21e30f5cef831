/* Fractional max pooling. Starts are worked out from spec/fractional.md. */
#include <math.h>

#include "tests/support/status.h"
#include "tests/support/tensors.h"

typedef struct call {
    pp_pool pool;
    tensor x, samples, y, indices;
} call;

static pp_status run(const call *c)
{
#define RUN(suffix)                                                                                \
    pp_fractional_max_pool_##suffix(&c->pool, ARGS(c->x), ARGS(c->samples), ARGS(c->y),            \
                                    OPTIONAL_ARGS(c->indices))
    element_type type = c->x.type;
    return type == F32 ? RUN(f32) : type == F64 ? RUN(f64) : type == F16 ? RUN(f16) : RUN(bf16);
}

static int64_t start_of(element_type type, double u, int64_t room, int64_t count, int64_t window)
{
    if (type == F16)
        return pp_fractional_start_f16(pp_f16_from_float((float)u), room, count, window);
    if (type == BF16)
        return pp_fractional_start_bf16(pp_bf16_from_float((float)u), room, count, window);
    return type == F32 ? pp_fractional_start_f32((float)u, room, count, window)
                       : pp_fractional_start_f64(u, room, count, window);
}

static pp_pool fractions(int64_t kernel, int64_t count)
{
    pp_pool pool;
    assert_ok(pp_pool_init(&pool, PP_POOL_PYTORCH));
    pool.windows = PP_WINDOWS_ADAPTIVE;
    for (int axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++) {
        pool.axis[axis].kernel = kernel;
        pool.axis[axis].output = count;
    }
    return pool;
}

/* Three windows of 2 on a row of 7, where alpha is 2.5. They start at 0, 3 and 5. */
static call row_call(element_type type, const double *values)
{
    return (call){fractions(2, 3), tensor_of(type, SHAPE(1, 1, 7), values),
                  tensor_of(type, SHAPE(1, 1, 1), VALUES(0.75)),
                  new_tensor(type, SHAPE(1, 1, 3), ROW_MAJOR),
                  new_tensor(I64, SHAPE(1, 1, 3), ROW_MAJOR)};
}

#define ROW VALUES(1, 2, 9, 5, 4, 3, 6)

static void assert_gives(const call *c, const double *values, const double *indices)
{
    assert_ok(run(c));
    assert_values(&c->y, values);
    assert_values(&c->indices, indices);
}

/* FRAC-START */
LOOP_TEST(starts, 0, FLOAT_TYPES)
{
    static const struct {
        double u;
        int64_t starts[5];
    } rows[] = {{0, {0, 1, 3, 5, 7}},
                {0.25, {0, 2, 3, 5, 7}},
                {0.75, {0, 2, 3, 5, 7}},
                {0.5, {0, 2, 4, 6, 7}}};
    for (int row = 0; row < COUNT_OF(rows); row++)
        for (int window = 0; window < 5; window++)
            ck_assert_int_eq(start_of(_i, rows[row].u, 7, 5, window), rows[row].starts[window]);
    ck_assert_int_eq(start_of(_i, 0.25, 9, 1, 0), 9);
}

/* FRAC-ROUNDING: (1 + 255/256) 1.5 is 2.99, but bfloat16 rounds the sum to 2. Near 4692, float16
 * has only multiples of 4. */
TEST(each_step_rounds_to_the_element_type)
{
    for (element_type type = F32; type <= BF16; type++)
        ck_assert_int_eq(start_of(type, 255.0 / 256, 6, 5, 1), type == BF16 ? 2 : 1);
    ck_assert_int_eq(start_of(F16, 0.5, 4695, 3833, 3830), 4692);
    ck_assert_int_eq(start_of(F16, 0.5, 4695, 3833, 3829), 4692);
    ck_assert_int_eq(start_of(F32, 0.5, 4695, 3833, 3829), 4691);
}

/* FRAC-SAMPLE */
LOOP_TEST(a_sample_may_place_nothing, 0, FLOAT_TYPES)
{
    const double samples[] = {-0.25, 1, INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(samples); i++)
        ck_assert_int_eq(start_of(_i, samples[i], 7, 5, 4), -1);
    ck_assert_int_eq(start_of(_i, 0.5, -1, 5, 4), -1);
    ck_assert_int_eq(start_of(_i, 0.5, 7, 5, -1), -1);
    ck_assert_int_eq(start_of(_i, 0.5, 7, 5, 5), -1);
    /* Both products pass 2^31, and then only one. */
    ck_assert_int_eq(start_of(_i, 0.5, POWER(34), 3, 1), -1);
    ck_assert_int_eq(start_of(_i, 0, POWER(34), 3, 1), -1);
    /* Here PyTorch fails an assertion: 1022 alpha rounds to 4864. */
    ck_assert_int_eq(start_of(_i, 0, 4858, 1024, 1022) < 0, _i == BF16);
}

/* FRAC-VALUE: the 9 lies between two windows. */
LOOP_TEST(values_and_indices, 0, FLOAT_TYPES)
{
    call c = row_call(_i, ROW);
    assert_gives(&c, VALUES(2, 5, 6), VALUES(1, 3, 6));
    c.pool.clamp = 1;
    c.pool.clamp_low = 3;
    c.pool.clamp_high = 5.5F;
    assert_gives(&c, VALUES(3, 5, 5.5), VALUES(1, 3, 6));
}

/* FRAC-VALUE */
LOOP_TEST(the_policies_of_the_maximum_apply, 0, FLOAT_TYPES)
{
    call c = row_call(_i, VALUES(4, 4, 9, NAN, NAN, -INFINITY, -INFINITY));
    assert_gives(&c, VALUES(4, NAN, -INFINITY), VALUES(0, 4, 5));
    c.pool.policy.tie = PP_TIE_LAST;
    c.pool.policy.nan = PP_NAN_FIRST_WINS;
    assert_gives(&c, VALUES(4, NAN, -INFINITY), VALUES(1, 3, 6));
    c.pool.policy.start = PP_START_LOWEST;
    assert_ok(run(&c));
    assert_values(&c.indices, VALUES(1, 3, -1));
}

/* A ramp's maximum is the last cell of its window. Samples are sixteenths and alpha is a multiple of
 * a half, so integers give the starts. */
static int64_t last_cell(const call *c, int64_t cell)
{
    const pp_shape *image = &c->x.view.shape;
    int64_t axes = image->rank - 2, planes = image->size[0] * image->size[1];
    int64_t plane = cell / (c->y.cells / planes), index = 0, step = 1;
    for (int64_t axis = axes - 1; axis >= 0; axis--) {
        const pp_pool_axis *given = &c->pool.axis[axis];
        int64_t o = cell % given->output, room = image->size[2 + axis] - given->kernel;
        int64_t u = (int64_t)(16 * get(&c->samples, plane * axes + axis));
        int64_t parts = 16 * (given->output - 1);
        int64_t start =
            o == given->output - 1 ? room : (16 * o + u) * room / parts - u * room / parts;
        index += (start + given->kernel - 1) * step;
        step *= image->size[2 + axis];
        cell /= given->output;
    }
    return index;
}

/* FRAC-WINDOW */
LOOP_TEST(each_plane_and_axis_has_its_own_sample, 0, 3 * FLOAT_TYPES)
{
    element_type type = _i % FLOAT_TYPES;
    int64_t axes = 1 + _i / FLOAT_TYPES;
    pp_shape image = {2 + axes, {2, 3, 5, 7, 6}}, pooled;
    call c = {.pool = fractions(2, 3)};
    c.pool.axis[2].kernel = 3;
    assert_ok(pp_fractional_shape(&c.pool, &image, &pooled));
    c.x = new_tensor(type, image, SHUFFLED);
    c.samples = new_tensor(type, SHAPE(2, 3, axes), SHUFFLED);
    c.y = new_tensor(type, pooled, SHUFFLED);
    for (int64_t cell = 0; cell < c.x.cells; cell++)
        set(&c.x, cell, (double)(cell % (c.x.cells / 6)));
    for (int64_t cell = 0; cell < c.samples.cells; cell++)
        set(&c.samples, cell, (double)(cell * 7 % 16) / 16);
    assert_ok(run(&c));
    ck_assert(gaps_are_unwritten(&c.y));
    c.indices = new_tensor(I64, pooled, SHUFFLED);
    assert_ok(run(&c));
    for (int64_t cell = 0; cell < c.y.cells; cell++) {
        ck_assert_double_eq(get(&c.y, cell), (double)last_cell(&c, cell));
        ck_assert_double_eq(get(&c.indices, cell), (double)last_cell(&c, cell));
    }
}

#define assert_refused(edit, rule, axis, value, limit)                                             \
    do {                                                                                           \
        call c = row_call(_i, ROW);                                                                \
        (edit);                                                                                    \
        assert_refusal(run(&c), rule, axis, value, limit);                                         \
        ck_assert(is_unwritten(&c.y) && is_unwritten(&c.indices));                                 \
    } while (0)

/* FRAC-SIZE FRAC-WINDOW FRAC-SAMPLE */
LOOP_TEST(refusals_write_nothing, 0, FLOAT_TYPES)
{
    assert_refused(c.pool.axis[0].kernel = 0, PP_RULE_KERNEL, 0, 0, 1);
    assert_refused(c.pool.axis[0].kernel = 6, PP_RULE_FRACTIONAL_FIT, 0, 3, 2);
    assert_refused(c.pool.axis[0].output = 2, PP_RULE_SIZE_MISMATCH, 2, 3, 2);
    assert_refused((c.pool.windows = PP_WINDOWS_SLIDING, c.pool.axis[0].stride = 2),
                   PP_RULE_FRACTIONAL_WINDOWS, NO_AXIS, PP_WINDOWS_SLIDING, PP_WINDOWS_ADAPTIVE);
    assert_refused(c.samples = new_tensor(_i, SHAPE(1, 1, 2), ROW_MAJOR), PP_RULE_SIZE_MISMATCH, 2,
                   2, 1);
    assert_refused(set(&c.samples, 0, 1), PP_RULE_FRACTIONAL_SAMPLE, NO_AXIS, 0, 0);
}

/* FRAC-SAMPLE */
LOOP_TEST(the_last_plane_is_checked_on_every_axis, 0, 3 * FLOAT_TYPES)
{
    element_type type = _i % FLOAT_TYPES;
    call c = {fractions(1, 1), drawn_integers(type, SHAPE(2, 3, 1, 1, 1), 0, 9),
              drawn_integers(type, SHAPE(2, 3, 3), 0, 0),
              new_tensor(type, SHAPE(2, 3, 1, 1, 1), ROW_MAJOR), .indices = {0}};
    set(&c.samples, 15 + _i / FLOAT_TYPES, NAN);
    assert_refusal(run(&c), PP_RULE_FRACTIONAL_SAMPLE, NO_AXIS, 2, 1);
    ck_assert(is_unwritten(&c.y));
}

/* FRAC-SIZE */
TEST(shapes)
{
    pp_pool pool = fractions(3, 5);
    pp_shape output = {0};
    assert_ok(pp_fractional_shape(&pool, &SHAPE(PP_SIZE_UNKNOWN, 4, 7, PP_SIZE_UNKNOWN), &output));
    ck_assert_mem_eq(&output, &SHAPE(PP_SIZE_UNKNOWN, 4, 5, 5), sizeof output);
    assert_refusal(pp_fractional_shape(&pool, &SHAPE(1, 4, 7, 6), &output), PP_RULE_FRACTIONAL_FIT,
                   1, 5, 4);
    assert_refusal(pp_fractional_shape(&pool, &SHAPE(1, 4), &output), PP_RULE_RANK_LOW, NO_AXIS, 2,
                   3);
    pool.axis[1].kernel = -2;
    assert_refusal(pp_fractional_shape(&pool, &SHAPE(1, 4, 7, 6), &output), PP_RULE_KERNEL, 1, -2,
                   1);
    pool.windows = PP_WINDOWS_GLOBAL;
    assert_refusal(pp_fractional_shape(&pool, &SHAPE(1, 4, 7), &output), PP_RULE_FRACTIONAL_WINDOWS,
                   NO_AXIS, PP_WINDOWS_GLOBAL, PP_WINDOWS_ADAPTIVE);
    pool = fractions(3, -1);
    assert_refusal(pp_fractional_shape(&pool, &SHAPE(1, 4, 7), &output), PP_RULE_ADAPTIVE_SIZE, 0,
                   -1, 0);
    pool = fractions(8, 0);
    assert_ok(pp_fractional_shape(&pool, &SHAPE(1, 4, 7), &output));
    ck_assert_int_eq(output.size[2], 0);
}

/* FRAC-GRADIENT: the windows start at 0, 1 and 2, and the first two choose one cell. */
TEST(the_gradient_follows_the_indices)
{
    call c = row_call(F32, ROW);
    c.x = tensor_of(F32, SHAPE(1, 1, 4), VALUES(1, 8, 2, 3));
    assert_gives(&c, VALUES(8, 8, 3), VALUES(1, 1, 3));
    tensor dy = tensor_of(F32, SHAPE(1, 1, 3), VALUES(1, 2, 4));
    tensor dx = new_tensor(F32, SHAPE(1, 1, 4), ROW_MAJOR);
    assert_ok(pp_max_pool_backward_f32(&c.pool, ARGS(dy), ARGS(c.indices), ARGS(dx)));
    assert_values(&dx, VALUES(0, 3, 0, 4));
}
