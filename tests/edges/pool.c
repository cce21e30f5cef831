/* Pooling at the edges of its rules. Sizes are worked from the formulas of spec/. */
#include "tests/pool/calls.h"
#include "tests/support/status.h"

enum {
    REFUSED = -1
};

static pp_pool on_axis(pp_pool_axis axis)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.policy = (pp_pool_policy){0};
    pool.axis[0] = axis;
    return pool;
}

static int64_t windows_in(int64_t input, const pp_pool *pool)
{
    pp_pool_geometry found;
    pp_status status = pp_pool_shape(pool, &SHAPE(1, 1, input), &found);
    if (status.rule == PP_OK)
        return found.output.size[2];
    assert_rule(status, PP_RULE_NO_WINDOW);
    return REFUSED;
}

/* POOL-LAST-WINDOW. Five windows fit, and the last three start past the input. */
TEST(one_late_window_is_dropped_or_all)
{
    pp_pool pool = on_axis((pp_pool_axis){1, 1, 1, 0, 3, 0});
    pool.ceil_mode = 1;
    pool.policy.last_window = PP_LAST_WINDOW_DROP;
    ck_assert_int_eq(windows_in(2, &pool), 4);
    pool.policy.last_window = PP_LAST_WINDOW_DROP_ALL_IN_CEIL;
    ck_assert_int_eq(windows_in(2, &pool), 2);
    pool.policy.quotient = PP_QUOTIENT_FLOAT_COUNT;
    ck_assert_int_eq(windows_in(2, &pool), 2);
    pool.axis[0] = (pp_pool_axis){2, 1, 1, 0, 0, 0};
    ck_assert_int_eq(windows_in(3, &pool), 2);
}

/* POOL-LAST-WINDOW. With I = 5, k = 1 and s = 3, the third window starts past the input. */
TEST(one_pad_on_any_axis_drops_a_late_window)
{
    static const struct {
        int axis;
        int64_t begin, end, windows;
    } rows[] = {{0, 0, 0, 3}, {0, 1, 0, 2},  {0, 0, 1, 2},  {1, 1, 0, 2},
                {1, 0, 1, 2}, {1, -1, 0, 2}, {1, 0, -1, 2}, {2, 1, 1, 3} /* not an axis */};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        pp_pool pool = on_axis((pp_pool_axis){1, 3, 1, 0, 0, 0});
        pool.ceil_mode = 1;
        pool.policy.last_window = PP_LAST_WINDOW_DROP_IF_PADDED;
        pool.policy.pad_limit = PP_PAD_LIMIT_SIGNED;
        pool.axis[rows[i].axis].pad_begin = rows[i].begin;
        pool.axis[rows[i].axis].pad_end = rows[i].end;
        ck_assert_int_eq(pooled_shape(&pool, SHAPE(1, 1, 5, 4)).size[2], rows[i].windows);
    }
}

/* POOL-NO-WINDOW, POOL-FIT. With k = 4, inputs of 4, 3 and 2 have 1, 0 and -1 windows. */
TEST(a_count_of_zero_is_not_a_negative_one)
{
    pp_pool pool = on_axis((pp_pool_axis){4, 1, 1, 0, 0, 0});
    pool.policy.no_window = PP_NO_WINDOW_REFUSE_NEGATIVE;
    ck_assert_int_eq(windows_in(4, &pool), 1);
    ck_assert_int_eq(windows_in(3, &pool), 0);
    ck_assert_int_eq(windows_in(2, &pool), REFUSED);

    pool.policy.no_window = PP_NO_WINDOW_EMPTY;
    ck_assert_int_eq(windows_in(2, &pool), 0);
    pool.policy.fit = PP_FIT_EXACT;
    pool.axis[0].stride = 2;
    ck_assert_int_eq(windows_in(3, &pool), 0);
}

/* POOL-SAME */
TEST(same_padding_may_floor_or_ignore_dilation)
{
    pp_pool pool = on_axis((pp_pool_axis){3, 2, 2, 0, 0, 0});
    pool.padding = PP_PADDING_SAME_LOWER;
    ck_assert_int_eq(windows_in(5, &pool), 3);
    pool.policy.auto_size = PP_AUTO_SIZE_LOWER_FLOORS;
    ck_assert_int_eq(windows_in(5, &pool), 2);

    pp_pool_geometry found;
    pool.padding = PP_PADDING_SAME_UPPER;
    assert_ok(pp_pool_shape(&pool, &SHAPE(1, 1, 5), &found));
    ck_assert(found.pad_begin[0] == 2 && found.pad_end[0] == 2);
    pool.policy.same_span = PP_SAME_SPAN_UNDILATED;
    assert_ok(pp_pool_shape(&pool, &SHAPE(1, 1, 5), &found));
    ck_assert(found.pad_begin[0] == 1 && found.pad_end[0] == 1);
}

/* POOL-RANK, POOL-INPUT */
TEST(every_shape_function_checks_its_input)
{
    const struct {
        pp_shape input;
        pp_status status;
    } rows[] = {
        {{PP_MAX_RANK + 1, {0}}, {PP_RULE_RANK_HIGH, NO_AXIS, 9, 8}},
        {SHAPE(-1, 1, 1), {PP_RULE_SIZE, 0, -1, 0}},
        {SHAPE(1, -1, 1), {PP_RULE_SIZE, 1, -1, 0}},
        {SHAPE(1, 1, 0), {PP_RULE_SIZE, 2, 0, 1}},
        {SHAPE(1, 1, 1, -2), {PP_RULE_SIZE, 3, -2, 1}},
    };
    pp_pool pool = pool_of(PP_POOL_ONNX);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const pp_shape *input = &rows[i].input;
        const int32_t last = (int32_t)input->rank - 3;
        assert_status(pp_pool_shape(&pool, input, &(pp_pool_geometry){0}), rows[i].status, "");
        assert_status(pp_pool_span(&pool, input, last, 0, &(pp_span){0}), rows[i].status, "");
        assert_status(pp_max_unpool_shape(&pool, input, &(pp_shape){0}), rows[i].status, "");
    }
}

/* POOL-EXTENT */
TEST(the_largest_extent_is_taken_and_no_more)
{
    pp_pool_geometry found;
    pp_pool pool = on_axis((pp_pool_axis){1, 1, POWER(59), 0, 0, 0});
    ck_assert_int_eq(windows_in(POWER(59), &pool), POWER(59));
    assert_refusal(pp_pool_shape(&pool, &SHAPE(1, 1, POWER(59) + 1), &found), PP_RULE_POOL_EXTENT,
                   0, POWER(59) + 1, POWER(59));
    pool.axis[0].dilation++;
    assert_refusal(pp_pool_shape(&pool, &SHAPE(1, 1, 1), &found), PP_RULE_POOL_EXTENT, 0,
                   POWER(59) + 1, POWER(59));
}

/* CALL-OVERFLOW */
TEST(a_span_needs_an_axis_and_edges_that_fit)
{
    pp_span span = {.first = 7};
    pp_pool pool = on_axis((pp_pool_axis){.output = POWER(32)});
    pool.windows = PP_WINDOWS_ADAPTIVE;
    assert_refusal(pp_pool_span(&pool, &SHAPE(1, 1, 1), -1, 5, &span), PP_RULE_WINDOW_NUMBER, -1, 5,
                   0);
    assert_refusal(pp_pool_span(&pool, &SHAPE(1, 1, POWER(32)), 0, 0, &span), PP_RULE_OVERFLOW, 0,
                   0, INT64_MAX);
    ck_assert_int_eq(span.first, 7);
}

/* UNPOOL-SIZE. Before its pads, the size is (2 - 1) 2 + 3 = 5. */
TEST(pads_must_leave_an_unpooled_cell)
{
    pp_shape found;
    pp_pool pool = on_axis((pp_pool_axis){3, 2, 1, 1, 3, 0});
    assert_ok(pp_max_unpool_shape(&pool, &SHAPE(1, 1, 2), &found));
    ck_assert_int_eq(found.size[2], 1);
    pool.axis[0].pad_end = 4;
    assert_refusal(pp_max_unpool_shape(&pool, &SHAPE(1, 1, 2), &found), PP_RULE_UNPOOL_SIZE, 0, 0,
                   1);
    pool.axis[0].pad_end = INT64_MAX;
    assert_refusal(pp_max_unpool_shape(&pool, &SHAPE(1, 1, 2), &found), PP_RULE_OVERFLOW, 0, 0,
                   INT64_MAX);
}

/* UNPOOL-INDEX */
TEST(no_index_lies_in_an_empty_output)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.policy.unpool_shape = PP_UNPOOL_OUTPUT_SHAPE;
    tensor x = tensor_of(F32, SHAPE(1, 1, 1), (double[]){1});
    tensor index = tensor_of(I64, x.view.shape, (double[]){0});
    tensor y = new_tensor(F32, SHAPE(1, 1, 0), ROW_MAJOR);
    assert_refusal(max_unpool(&pool, &x, &index, &y), PP_RULE_INDEX, NO_AXIS, 0, 0);
}

/* CALL-REFUSE */
LOOP_TEST(each_axis_of_an_output_is_checked, 0, 5)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    tensor x = tensor_of(F32, SHAPE(1, 1, 1, 1, 1), (double[]){1});
    pp_shape wrong = x.view.shape;
    wrong.size[_i] = 2;
    tensor y = new_tensor(F32, wrong, ROW_MAJOR);
    assert_refusal(max_pool(&pool, &x, &y, NULL), PP_RULE_SIZE_MISMATCH, _i, 2, 1);
    ck_assert(is_unwritten(&y));
}

/* 2^80 cells, all in one element. */
static tensor vast(element_type type)
{
    return new_strided(type, (pp_view){SHAPE(1, 1, POWER(40), POWER(40)), .length = 1});
}

/* CALL-OVERFLOW, MAX-INDEX */
TEST(indices_must_fit_64_bits)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].stride = pool.axis[1].stride = POWER(40);
    tensor x = vast(F32), y = new_tensor(F32, SHAPE(1, 1, 1, 1), ROW_MAJOR);
    tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
    assert_refusal(max_pool(&pool, &x, &y, &indices), PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX);
    ck_assert(is_unwritten(&y));
}

/* CALL-OVERFLOW, CALL-WORKSPACE */
TEST(a_workspace_must_fit_64_bits)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    pp_view dy = {.shape = SHAPE(0, 1, 1, 1)}, dx = {.shape = SHAPE(0, 1, POWER(40), POWER(40))};
    assert_refusal(pp_average_pool_backward_f16(&pool, &dy, NULL, &dx, NULL, NULL, 0),
                   PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX);
}

/* AVG-LONG: a kernel of 2^66 taps is long. A float32 sum would lose both ones. */
TEST(a_kernel_too_large_to_count_is_long)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    tensor x = tensor_of(F32, SHAPE(1, 1, 1, 1, 3), (double[]){0x1p24, 1, 1});
    tensor y = new_tensor(F32, SHAPE(1, 1, 1, 1, 1), ROW_MAJOR);
    for (int axis = 0; axis < 3; axis++) {
        pool.axis[axis].kernel = POWER(22);
        pool.axis[axis].pad_begin = POWER(22) - x.view.shape.size[2 + axis];
    }
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, (double[]){(0x1p24 + 2) / 3});
}

/* AVG-ZERO-POINT, AVG-INTEGER-TAPS, POOL-ADAPTIVE-SIZE */
TEST(integer_averages_at_their_limits)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    tensor x = tensor_of(I8, SHAPE(1, 1, 1, 1), (double[]){3});
    tensor y = new_tensor(I8, x.view.shape, ROW_MAJOR);
    for (int sign = -1; sign <= 1; sign += 2) {
        pp_pool beyond = pool;
        beyond.divisor_override = sign * (POWER(23) + 1);
        assert_refusal(average_pool(&beyond, &x, &y), PP_RULE_INTEGER_TAPS, NO_AXIS,
                       beyond.divisor_override, POWER(23));
        beyond.input_zero_point = sign < 0 ? -129 : 128;
        assert_refusal(average_pool(&beyond, &x, &y), PP_RULE_ZERO_POINT, NO_AXIS,
                       beyond.input_zero_point, 0);
    }
    pool.output_zero_point = -129;
    assert_refusal(average_pool(&pool, &x, &y), PP_RULE_ZERO_POINT, NO_AXIS, -129, 0);
    pool.output_zero_point = -128;
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, (double[]){-125});

    pool.padding = PP_PADDING_SAME_UPPER;
    pool.axis[0].kernel = pool.axis[1].kernel = POWER(32);
    assert_refusal(average_pool(&pool, &x, &y), PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX);

    pool.windows = PP_WINDOWS_ADAPTIVE;
    pool.axis[0].output = pool.axis[1].output = 0;
    tensor empty = new_tensor(I8, SHAPE(1, 1, 0, 0), ROW_MAJOR);
    assert_ok(average_pool(&pool, &x, &empty));
}
