/* Lp pooling with an infinite exponent. The values for PyTorch's row of policies are PyTorch's. */
#include <math.h>

#include "tests/pool/calls.h"

static pp_pool norm(int32_t dialect, double exponent, int64_t kernel)
{
    pp_pool pool = pool_of(dialect);
    pool.exponent = exponent;
    pool.axis[0].kernel = kernel;
    return pool;
}

static void assert_norms(const pp_pool *pool, const tensor *x, const double *expected)
{
    tensor y = new_tensor(x->type, pooled_shape(pool, x->view.shape), ROW_MAJOR);
    assert_ok(lp_pool(pool, x, &y));
    assert_values(&y, expected);
}

/* The deltas are 1, 2, 4 and so on. */
static void assert_gradient(const pp_pool *pool, const tensor *x, const double *expected)
{
    tensor dy = tensor_of(x->type, pooled_shape(pool, x->view.shape), VALUES(1, 2, 4, 8));
    tensor dx = new_tensor(x->type, x->view.shape, ROW_MAJOR);
    assert_ok(lp_backward(pool, x, &dy, &dx));
    assert_values(&dx, expected);
}

/* LP-INFINITE */
LOOP_TEST(every_formula_takes_the_extreme_magnitude, 0, FLOAT_TYPES)
{
    tensor x = tensor_of(_i, SHAPE(1, 1, 6), VALUES(2, -4, 3, -INFINITY, -0.0, NAN));
    for (int32_t lp = PP_LP_NORM; lp <= PP_LP_MEAN; lp++) {
        pp_pool pool = norm(PP_POOL_PYTORCH, INFINITY, 3);
        pool.policy.lp = lp;
        assert_norms(&pool, &x, VALUES(4, INFINITY, INFINITY, NAN));
        pool.exponent = -INFINITY;
        assert_norms(&pool, &x, VALUES(2, 3, 0, NAN));
        pool.policy.nan = PP_NAN_LOSES;
        assert_norms(&pool, &x, VALUES(2, 3, 0, 0));
    }
}

/* LP-INFINITE GRAD-LP-INFINITE */
LOOP_TEST(a_window_of_padding_gives_the_limit_of_an_empty_sum, 0, FLOAT_TYPES)
{
    tensor x = tensor_of(_i, SHAPE(1, 1, 1), VALUES(-5));
    pp_pool pool = norm(PP_POOL_ONNX, INFINITY, 1);
    pool.axis[0].pad_begin = 1;
    assert_norms(&pool, &x, VALUES(0, 5));
    assert_gradient(&pool, &x, VALUES(-2));
    pool.exponent = -INFINITY;
    assert_norms(&pool, &x, VALUES(INFINITY, 5));
}

/* GRAD-LP-INFINITE */
LOOP_TEST(one_tap_gets_the_delta_with_its_sign, 0, FLOAT_TYPES)
{
    tensor x = tensor_of(_i, SHAPE(1, 1, 5), VALUES(3, -3, 1, -1, 2));
    pp_pool pool = norm(PP_POOL_PYTORCH, INFINITY, 2);
    assert_gradient(&pool, &x, VALUES(1, -2, 4, 0, 8));
    pool.exponent = -INFINITY;
    assert_gradient(&pool, &x, VALUES(1, 0, 6, -8, 0));
    pool.policy.tie = PP_TIE_LAST;
    assert_gradient(&pool, &x, VALUES(0, -1, 2, -12, 0));
}

/* GRAD-LP-INFINITE */
LOOP_TEST(diagonal_neighbours_gain_nothing, 0, FLOAT_TYPES)
{
    tensor x = tensor_of(_i, SHAPE(1, 1, 3, 3), VALUES(2, 3, 1, 4, -9, 5, 6, 7, 8));
    pp_pool pool = norm(PP_POOL_PYTORCH, INFINITY, 1);
    pool.windows = PP_WINDOWS_GLOBAL;
    assert_gradient(&pool, &x, VALUES(0, 0, 0, 0, -1, 0, 0, 0, 0));
    pool.exponent = -INFINITY;
    assert_gradient(&pool, &x, VALUES(0, 0, 1, 0, 0, 0, 0, 0, 0));
    x = tensor_of(_i, SHAPE(1, 1, 2, 2, 2), VALUES(2, 3, 4, 5, 6, -1, 7, 8));
    assert_gradient(&pool, &x, VALUES(0, 0, 0, 0, 0, -1, 0, 0));
}

/* GRAD-LP-INFINITE */
LOOP_TEST(zero_and_nan_pass_nothing_back, 0, FLOAT_TYPES)
{
    tensor x = tensor_of(_i, SHAPE(1, 1, 5), VALUES(0, 0, NAN, 1, -INFINITY));
    pp_pool pool = norm(PP_POOL_PYTORCH, INFINITY, 2);
    assert_gradient(&pool, &x, VALUES(0, 0, 0, 0, -8));
}
