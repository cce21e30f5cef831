/* The reference against the naive model, on drawn problems under every policy on values. */
#include <math.h>

#include "tests/pool/calls.h"
#include "tests/pool/model.h"
#include "tests/support/random.h"

enum {
    ROUNDS = 1500
};

/* POOL-SIZE POOL-CEIL POOL-LAST-WINDOW POOL-VALID POOL-SAME POOL-GLOBAL POOL-ADAPTIVE */
TEST(shapes_and_pads)
{
    draw_seed(1);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem(2);
        for (int axis = (int)p.input.rank, rank = (int)draw(axis, PP_MAX_RANK); axis < rank;
             axis++) {
            p.input.size[p.input.rank++] = draw(1, 9);
            p.pool.axis[axis - 2] = p.pool.axis[draw(0, axis - 3)];
        }
        pp_pool_geometry actual;
        assert_ok(pp_pool_shape(&p.pool, &p.input, &actual));
        pp_pool_geometry expected = model_geometry(&p.pool, p.input);
        ck_assert_int_eq(actual.output.rank, p.input.rank);
        for (int axis = 0; axis < p.input.rank; axis++)
            ck_assert_int_eq(actual.output.size[axis], expected.output.size[axis]);
        for (int axis = 0; axis < p.input.rank - 2; axis++) {
            ck_assert_int_eq(actual.pad_begin[axis], expected.pad_begin[axis]);
            ck_assert_int_eq(actual.pad_end[axis], expected.pad_end[axis]);
        }
    }
}

/* POOL-WINDOW MAX-VALUE MAX-START MAX-TIE MAX-NAN MAX-EMPTY MAX-INDEX MAX-NO-INDEX POOL-CLAMP */
LOOP_TEST(maxima_and_indices, 0, MAX_TYPES)
{
    draw_seed(10 + (uint64_t)_i);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem(draw(1, 3));
        draw_quantisation(&p.pool, _i);
        tensor x = new_tensor(_i, p.input, ROW_MAJOR);
        (round % 3 ? fill_awkward : fill_ordinary)(&x);
        tensor y = new_tensor(_i, p.output, ROW_MAJOR);
        tensor indices = new_tensor(I64, p.output, ROW_MAJOR);
        assert_ok(max_pool(&p.pool, &x, &y, &indices));

        tensor expected = new_tensor(_i, p.output, ROW_MAJOR);
        tensor expected_indices = new_tensor(I64, p.output, ROW_MAJOR);
        for (int64_t cell = 0; cell < y.cells; cell++) {
            int64_t index;
            set(&expected, cell, model_max(&p, &x, cell, &index));
            set(&expected_indices, cell, (double)index);
        }
        assert_same_cells(&y, &expected);
        assert_same_cells(&indices, &expected_indices);

        tensor alone = new_tensor(_i, p.output, ROW_MAJOR);
        assert_ok(max_pool(&p.pool, &x, &alone, NULL));
        assert_same_cells(&alone, &expected);
        free_tensors();
    }
}

/* AVG-SUM AVG-DIVISOR AVG-COUNT-PADDING AVG-OVERRIDE AVG-DIVISION AVG-EMPTY AVG-ZERO-POINT
 * AVG-ROUNDING TYPE-FLOAT TYPE-HALF TYPE-FLOAT8 TYPE-INTEGER */
LOOP_TEST(averages, 0, AVERAGE_TYPES)
{
    draw_seed(20 + (uint64_t)_i);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem(draw(1, 3));
        draw_quantisation(&p.pool, _i);
        tensor x = new_tensor(_i, p.input, ROW_MAJOR);
        (round % 3 ? fill_ordinary : fill_awkward)(&x);
        tensor y = new_tensor(_i, p.output, ROW_MAJOR);
        assert_ok(average_pool(&p.pool, &x, &y));

        tensor expected = new_tensor(_i, p.output, ROW_MAJOR);
        for (int64_t cell = 0; cell < y.cells; cell++)
            set(&expected, cell, model_average(&p, &x, cell));
        assert_same_cells(&y, &expected);
        free_tensors();
    }
}

/* LP-NORM LP-SCALED-MEAN LP-MEAN */
LOOP_TEST(lp_norms, 0, FLOAT_TYPES)
{
    /* 64 taps in the working type, then a root that can double the error; or the last rounding. */
    static const double tolerance[] = {
        [F32] = 0x1p-16, [F64] = 0x1p-45, [F16] = 0x1.1p-11, [BF16] = 0x1.1p-8};
    static const double exponents[] = {1, 2, 3, 0.5, 2.5};
    draw_seed(30 + (uint64_t)_i);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem(draw(1, 3));
        p.pool.divisor_override = 0;
        p.pool.exponent = exponents[draw(0, COUNT_OF(exponents) - 1)];
        draw_quantisation(&p.pool, _i);
        tensor x = new_tensor(_i, p.input, ROW_MAJOR);
        fill_integers(&x, p.pool.policy.lp == PP_LP_SCALED_MEAN ? 0 : -7, 7);
        tensor y = new_tensor(_i, p.output, ROW_MAJOR);
        assert_ok(lp_pool(&p.pool, &x, &y));

        for (int64_t cell = 0; cell < y.cells; cell++) {
            double expected = model_lp(&p, &x, cell);
            double actual = get(&y, cell);
            if (!same_value(actual, expected) &&
                !(fabs(actual - expected) <= tolerance[_i] * fabs(expected)))
                ck_abort_msg("round %d: %.17g, not %.17g", round, actual, expected);
        }
        free_tensors();
    }
}
