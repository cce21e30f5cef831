/* CALL-SMALL. This program's library is built with PP_SMALL. */
#include <string.h>

#include "poolproof/text.h"
#include "tests/pool/calls.h"
#include "tests/pool/model.h"
#include "tests/support/random.h"
#include "tests/support/status.h"

enum {
    ROUNDS = 1500
};

static bool counts_in_float(const pp_pool *pool)
{
    return pool->windows == PP_WINDOWS_SLIDING &&
           (pool->policy.quotient == PP_QUOTIENT_FLOAT ||
            pool->policy.quotient == PP_QUOTIENT_FLOAT_COUNT);
}

static bool rounds_in_float(const pp_pool *pool)
{
    return pool->policy.integer_rounding == PP_ROUND_FLOAT_EVEN ||
           pool->policy.integer_rounding == PP_ROUND_RECIPROCAL_EVEN;
}

static void assert_left_out(pp_status status, const tensor *y)
{
    assert_refusal(status, PP_RULE_LEFT_OUT, NO_AXIS, 0, 0);
    ck_assert(is_unwritten(y));
}

/* CALL-SMALL */
LOOP_TEST(a_call_is_refused_or_answered_as_ever, 0, VALUE_TYPES)
{
    draw_seed(40 + (uint64_t)_i);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem(draw(1, 3));
        draw_quantisation(&p.pool, _i);
        if (round % 4 == 0)
            p.pool.policy.quotient = (int32_t)draw(PP_QUOTIENT_FLOAT, PP_QUOTIENT_FLOAT_COUNT);
        tensor x = new_tensor(_i, p.input, ROW_MAJOR);
        fill_ordinary(&x);
        tensor maxima = new_tensor(_i, p.output, ROW_MAJOR);
        tensor averages = new_tensor(_i, p.output, ROW_MAJOR);
        tensor expected = new_tensor(_i, p.output, ROW_MAJOR);
        tensor indices = new_tensor(I64, p.output, ROW_MAJOR);
        assert_left_out(max_pool(&p.pool, &x, &maxima, &indices), &maxima);

        pp_status status = max_pool(&p.pool, &x, &maxima, NULL);
        if (counts_in_float(&p.pool)) {
            assert_left_out(status, &maxima);
        } else {
            assert_ok(status);
            for (int64_t cell = 0, index = 0; cell < expected.cells; cell++)
                set(&expected, cell, model_max(&p, &x, cell, &index));
            assert_same_cells(&maxima, &expected);
        }

        status = average_pool(&p.pool, &x, &averages);
        if (counts_in_float(&p.pool) || (_i >= FLOAT_TYPES && rounds_in_float(&p.pool))) {
            assert_left_out(status, &averages);
        } else {
            assert_ok(status);
            for (int64_t cell = 0; cell < expected.cells; cell++)
                set(&expected, cell, model_average(&p, &x, cell));
            assert_same_cells(&averages, &expected);
        }
        free_tensors();
    }
}

/* CALL-SMALL */
TEST(the_refusal_blames_the_build_and_not_the_call)
{
    pp_pool pool = pool_of(PP_POOL_CAFFE);
    pp_shape input = {3, {1, 1, 4}};
    pp_pool_geometry geometry;
    pp_status status = pp_pool_shape(&pool, &input, &geometry);
    char text[200];
    ck_assert_int_lt(pp_status_message(status, text, sizeof text), sizeof text);
    ck_assert_ptr_nonnull(strstr(text, "PP_SMALL"));
    ck_assert(pp_status_is_unsupported(status));
}
