/* What fast pooling refuses, and its options. */
#include <string.h>

#include "tests/fast/pooling_trial.h"
#include "tests/pool/calls.h"
#include "tests/support/random.h"

static const element_type types[] = {F32, I8, U8};

static pp_status run_fast(pp_fast *fast, reduction r, const pp_pool *pool, const tensor *x,
                          const tensor *y)
{
    return fast_pooling(fast, r, pool, (tensor[]){*x, *y, {0}});
}

static pp_status run_reference(reduction r, const pp_pool *pool, const tensor *x, const tensor *y)
{
    return r == MAX ? max_pool(pool, x, y, NULL) : average_pool(pool, x, y);
}

/* AVG-INTEGER-TAPS: 255 * 2^23 only just fits a lane. */
TEST(the_longest_integer_average)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    tensor x = new_tensor(U8, SHAPE(1, 1, PP_MAX_INTEGER_TAPS + 1), CHANNELS_LAST);
    tensor y = new_tensor(U8, SHAPE(1, 1, 1), CHANNELS_LAST);
    memset(x.data, 255, buffer_size(&x));
    x.view.shape.size[2]--;
    pp_fast fast;
    pp_fast_init(&fast);
    assert_ok(run_fast(&fast, AVERAGE, &pool, &x, &y));
    ck_assert_int_eq(fast.taken, fast.wanted);
    assert_values(&y, (double[]){255});
    x.view.shape.size[2]++;
    assert_rule(run_fast(&fast, AVERAGE, &pool, &x, &y), PP_RULE_INTEGER_TAPS);
}

LOOP_TEST(the_reference_can_be_forced, MAX, AVERAGE + 1)
{
    draw_seed(20);
    problem p = draw_problem(40);
    tensor x = new_tensor(F32, p.input, CHANNELS_LAST);
    tensor y = new_tensor(F32, p.output, CHANNELS_LAST);
    tensor expected = new_tensor(F32, p.output, CHANNELS_LAST);
    fill_ordinary(&x);
    pp_fast fast = {.wanted = PP_PATH_REFERENCE, .taken = -1, .kernel = -1};
    assert_ok(run_fast(&fast, _i, &p.pool, &x, &y));
    assert_ok(run_reference(_i, &p.pool, &x, &expected));
    ck_assert_int_eq(fast.taken, PP_PATH_REFERENCE);
    ck_assert_str_eq(pp_fast_kernel_name(fast.kernel), "reference");
    assert_same_cells(&y, &expected);
}

/* CALL-REFUSE: one drawn field gets a drawn value, good or bad. */
LOOP_TEST(refusals_match_the_reference, 0, COUNT_OF(types))
{
    static const int64_t values[] = {INT64_MIN, -1, 0, 1, 2, 300, INT64_MAX};
    int refusals = 0;
    draw_seed(30 + (uint64_t)_i);
    for (int round = 0; round < 1000; round++) {
        problem p = draw_problem(3);
        arrangement order = (arrangement)draw(ROW_MAJOR, CHANNELS_LAST);
        tensor x = new_tensor(types[_i], p.input, order);
        tensor y = new_tensor(types[_i], p.output, order);
        tensor expected = new_tensor(types[_i], p.output, order);
        fill_ordinary(&x);
        tensor x_given = x;
        tensor y_given = y;
        int64_t *fields[] = {
            &p.pool.axis[0].kernel,    &p.pool.axis[0].stride,      &p.pool.axis[0].pad_end,
            &p.pool.divisor_override,  &x_given.view.shape.rank,    &x_given.view.shape.size[1],
            &x_given.view.stride[2],   &y_given.view.shape.size[1], &y_given.view.stride[2],
            &y_given.view.reserved[0],
        };
        int64_t *field = fields[draw(0, COUNT_OF(fields) - 1)];
        *field = values[draw(0, COUNT_OF(values) - 1)];
        p.pool.input_zero_point = draw(0, 9) ? 0 : 256;
        expected.view = y_given.view;

        pp_fast fast = {.wanted = PP_PATH_AVX2, .taken = -1};
        pp_status actual = run_fast(&fast, round % 2, &p.pool, &x_given, &y_given);
        pp_status wanted = run_reference(round % 2, &p.pool, &x_given, &expected);
        ck_assert_mem_eq(&actual, &wanted, sizeof actual);
        ck_assert_int_eq(fast.taken == -1, actual.rule != PP_OK);
        ck_assert(actual.rule == PP_OK || is_unwritten(&y));
        refusals += actual.rule != PP_OK;
        free_tensors();
    }
    ck_assert_int_gt(refusals, 300);
}

/* CALL-CHOICE */
LOOP_TEST(options, MAX, AVERAGE + 1)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    tensor x = new_tensor(F32, SHAPE(1, 2, 3), CHANNELS_LAST);
    tensor y = new_tensor(F32, SHAPE(1, 2, 3), CHANNELS_LAST);
    assert_rule(run_fast(&(pp_fast){.wanted = -1}, _i, &pool, &x, &y), PP_RULE_CHOICE);
    assert_rule(run_fast(&(pp_fast){.wanted = PP_PATH_NEON + 1}, _i, &pool, &x, &y),
                PP_RULE_CHOICE);
    assert_rule(run_fast(&(pp_fast){.reserved[3] = 1}, _i, &pool, &x, &y), PP_RULE_RESERVED);
    assert_rule(run_fast(&(pp_fast){.threads = -1}, _i, &pool, &x, &y), PP_RULE_THREADS);
    assert_rule(run_fast(&(pp_fast){.threads = PP_MAX_THREADS + 1}, _i, &pool, &x, &y),
                PP_RULE_THREADS);
    ck_assert(is_unwritten(&y));

    pp_fast fast = {.wanted = PP_PATH_AVX2};
    assert_ok(run_fast(&fast, _i, &pool, &x, &y));
    ck_assert_int_eq(fast.taken, pp_fast_has_path(PP_PATH_AVX2) ? PP_PATH_AVX2 : PP_PATH_PORTABLE);
}
