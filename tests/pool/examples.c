/* Worked examples: those of spec/, and corners that drawn problems do not reach. */
#include <math.h>

#include "tests/pool/calls.h"
#include "tests/pool/model.h"
#include "tests/support/random.h"

#define ROW(type, ...)                                                                             \
    tensor_of(type, SHAPE(1, 1, COUNT_OF(VALUES(__VA_ARGS__))), VALUES(__VA_ARGS__))

#define assert_row(t, ...)                                                                         \
    do {                                                                                           \
        ck_assert_int_eq((t)->cells, COUNT_OF(VALUES(__VA_ARGS__)));                               \
        assert_values(t, VALUES(__VA_ARGS__));                                                     \
    } while (0)

static pp_pool sliding(int32_t dialect, int64_t kernel, int64_t stride, int64_t pad)
{
    pp_pool pool = pool_of(dialect);
    pool.axis[0] = (pp_pool_axis){kernel, stride, 1, pad, pad, 0};
    return pool;
}

static tensor output_for(const pp_pool *pool, const tensor *x)
{
    return new_tensor(x->type, pooled_shape(pool, x->view.shape), ROW_MAJOR);
}

/* MAX-NAN */
LOOP_TEST(nan_policies, 0, FLOAT_TYPES)
{
    static const double expected[][3] = {
        [PP_NAN_FIRST_WINS] = {NAN, NAN, NAN},
        [PP_NAN_LAST_WINS] = {NAN, NAN, NAN},
        [PP_NAN_LOSES] = {1, 1, 1},
        [PP_NAN_STICKS] = {NAN, 1, 1},
        [PP_NAN_RESETS] = {1, 0, NAN},
    };
    pp_pool pool = sliding(PP_POOL_ONNX, 3, 3, 0);
    tensor x = ROW(_i, NAN, 1, 0, 1, NAN, 0, 0, 1, NAN);
    tensor y = output_for(&pool, &x);
    for (pool.policy.nan = 0; pool.policy.nan < COUNT_OF(expected); pool.policy.nan++) {
        assert_ok(max_pool(&pool, &x, &y, NULL));
        assert_values(&y, expected[pool.policy.nan]);
    }
}

/* AVG-DIVISOR AVG-COUNT-PADDING */
TEST(divisors)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 3, 2, 1);
    pool.ceil_mode = 1;
    tensor x = ROW(F64, 1, 2, 3, 4);
    tensor y = output_for(&pool, &x);
    assert_ok(average_pool(&pool, &x, &y));
    assert_row(&y, 1.5, 3, 4);
    pool.count_padding = 1;
    assert_ok(average_pool(&pool, &x, &y));
    assert_row(&y, 1, 3, 2);
    pool.policy.padded_divisor = PP_DIVISOR_KERNEL;
    assert_ok(average_pool(&pool, &x, &y));
    assert_row(&y, 1, 3, 4.0 / 3);
}

/* AVG-ROUNDING */
LOOP_TEST(halves_under_each_rounding, 0, PP_ROUND_HALF_EVEN + 1)
{
    static const double expected[][6] = {
        [PP_ROUND_HALF_AWAY] = {1, 2, 3, -1, -2, -3},
        [PP_ROUND_FLOAT_EVEN] = {0, 2, 2, 0, -2, -2},
        [PP_ROUND_RECIPROCAL_EVEN] = {0, 2, 2, 0, -2, -2},
        [PP_ROUND_FIXED_POINT] = {1, 2, 3, -1, -2, -3},
        [PP_ROUND_TOWARD_ZERO] = {0, 1, 2, 0, -1, -2},
        [PP_ROUND_FLOOR] = {0, 1, 2, -1, -2, -3},
        [PP_ROUND_HALF_UP] = {1, 2, 3, 0, -1, -2},
        [PP_ROUND_HALF_DOWN] = {0, 1, 2, -1, -2, -3},
        [PP_ROUND_HALF_EVEN] = {0, 2, 2, 0, -2, -2},
    };
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 2, 0);
    pool.policy.integer_rounding = _i;
    tensor x = ROW(I8, 0, 1, 1, 2, 2, 3, 0, -1, -1, -2, -2, -3);
    tensor y = output_for(&pool, &x);
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, expected[_i]);
}

/* AVG-ROUNDING. The rules part only next to a half, so this tries every half of every count. */
LOOP_TEST(sums_beside_every_half, 0, PP_ROUND_HALF_EVEN + 1)
{
    for (int64_t count = 2; count <= thinned(140); count++) {
        pp_pool pool = sliding(PP_POOL_ONNX, count, 1, 0);
        pool.policy.integer_rounding = _i;
        tensor x = new_tensor(I8, SHAPE(255, 3, count), ROW_MAJOR);
        tensor y = output_for(&pool, &x);
        tensor expected = output_for(&pool, &x);
        for (int64_t cell = 0; cell < y.cells; cell++) {
            int64_t base = cell / 3 - 128;
            int64_t raised = count / 2 - 1 + cell % 3;
            for (int64_t tap = 0; tap < count; tap++)
                ((int8_t *)x.data)[cell * count + tap] = (int8_t)(base + (tap < raised));
            set(&expected, cell, (double)model_quotient(_i, base * count + raised, count));
        }
        assert_ok(average_pool(&pool, &x, &y));
        assert_same_cells(&y, &expected);
        free_tensors();
    }
}

/* LP-NORM LP-SCALED-MEAN */
LOOP_TEST(lp_formulas, 0, FLOAT_TYPES)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 1, 0);
    pool.exponent = 1;
    tensor x = ROW(_i, -3, 4, 5);
    tensor y = output_for(&pool, &x);
    assert_ok(lp_pool(&pool, &x, &y));
    assert_row(&y, 7, 9);
    pool.policy.lp = PP_LP_SCALED_MEAN;
    assert_ok(lp_pool(&pool, &x, &y));
    assert_row(&y, 1, 9);
    pool.axis[0].stride = 2;
    pool.ceil_mode = 1;
    set(&x, 0, 3);
    assert_ok(lp_pool(&pool, &x, &y));
    assert_row(&y, 7, 10);
}

/* GRAD-LP */
LOOP_TEST(a_zero_norm_passes_nothing_back, 0, FLOAT_TYPES)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 2, 0);
    tensor x = ROW(_i, 0, 0, 0, -4);
    tensor dy = ROW(_i, 7, 3);
    tensor dx = new_tensor(_i, x.view.shape, ROW_MAJOR);
    assert_ok(lp_backward(&pool, &x, &dy, &dx));
    assert_row(&dx, 0, 0, 0, -3);
}

/* GRAD-MAX */
LOOP_TEST(ways_to_scatter, 0, FLOAT_TYPES)
{
    static const double expected[][4] = {
        [PP_SCATTER_ADD] = {0, 3, 0, 0},
        [PP_SCATTER_ASSIGN] = {0, 2, 0, 0},
        [PP_SCATTER_ACCUMULATE] = {10, 23, 30, 40},
    };
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 1, 0);
    tensor dy = ROW(_i, 1, 2, 4);
    tensor indices = ROW(I64, 1, 1, -1);
    for (pool.policy.scatter = 0; pool.policy.scatter < COUNT_OF(expected); pool.policy.scatter++) {
        tensor dx = ROW(_i, 10, 20, 30, 40);
        assert_ok(max_backward(&pool, &dy, &indices, &dx));
        assert_values(&dx, expected[pool.policy.scatter]);
    }
}

/* UNPOOL-SIZE UNPOOL-VALUE */
LOOP_TEST(the_last_of_equal_indices_wins, 0, VALUE_TYPES)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 3, 2, 1);
    tensor x = ROW(_i, 7, 8, 9);
    tensor indices = ROW(I64, 1, 4, 1);
    pp_shape shape;
    assert_ok(pp_max_unpool_shape(&pool, &x.view.shape, &shape));
    tensor y = new_tensor(_i, shape, ROW_MAJOR);
    assert_ok(max_unpool(&pool, &x, &indices, &y));
    assert_row(&y, 0, 9, 0, 0, 8);
}

/* UNPOOL-SHAPE: index 3 is (1, 1) of the default 2 x 2, and (1, 0) of the output's 3 x 3. */
TEST(unpooling_into_a_larger_output)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 2, 0);
    pool.axis[1] = pool.axis[0];
    tensor x = tensor_of(F32, SHAPE(1, 1, 1, 1), VALUES(5));
    tensor indices = tensor_of(I64, SHAPE(1, 1, 1, 1), VALUES(3));
    tensor y = new_tensor(F32, SHAPE(1, 1, 3, 3), ROW_MAJOR);
    assert_ok(max_unpool(&pool, &x, &indices, &y));
    assert_row(&y, 0, 0, 0, 5, 0, 0, 0, 0, 0);
    pool.policy.unpool_shape = PP_UNPOOL_DEFAULT_SHAPE;
    assert_ok(max_unpool(&pool, &x, &indices, &y));
    assert_row(&y, 0, 0, 0, 0, 5, 0, 0, 0, 0);
}

/* TENSOR-EMPTY */
LOOP_TEST(an_empty_batch_writes_nothing, 0, VALUE_TYPES)
{
    pp_pool pool = sliding(PP_POOL_ONNX, 2, 2, 0);
    tensor x = {.type = _i, .view = {.shape = SHAPE(0, 3, 4)}};
    tensor y = new_strided(_i, (pp_view){.shape = SHAPE(0, 3, 2), .length = 6});
    assert_ok(max_pool(&pool, &x, &y, NULL));
    assert_ok(average_pool(&pool, &x, &y));
    ck_assert(is_unwritten(&y));
}
