/* Shape inference under each dialect, and sizes at the edge of 32 and 64 bits. */
#include "tests/pool/calls.h"
#include "tests/pool/problems.h"
#include "tests/support/random.h"
#include "tests/support/status.h"

enum {
    FLOOR,
    CEIL,
    REFUSED = -1,
};

static const struct size_example {
    int32_t dialect, padding, ceil_mode;
    int64_t size, kernel, stride, begin, end, expected;
} sizes[] = {
    /* POOL-LAST-WINDOW */
    {PP_POOL_ONNX, PP_PADDING_EXPLICIT, CEIL, 5, 2, 2, 1, 1, 3},
    {PP_POOL_ONNX_KEEP_LAST, PP_PADDING_EXPLICIT, CEIL, 5, 2, 2, 1, 1, 4},
    {PP_POOL_PYTORCH, PP_PADDING_EXPLICIT, CEIL, 5, 2, 2, 1, 1, 3},
    {PP_POOL_OPENVINO, PP_PADDING_EXPLICIT, CEIL, 5, 2, 2, 1, 1, 4},
    {PP_POOL_CAFFE, PP_PADDING_EXPLICIT, CEIL, 5, 2, 2, 1, 1, 3},
    {PP_POOL_CAFFE, PP_PADDING_EXPLICIT, CEIL, 5, 1, 3, 0, 0, 3},
    {PP_POOL_PYTORCH, PP_PADDING_EXPLICIT, CEIL, 5, 1, 3, 0, 0, 2},
    {PP_POOL_DLDT_2019R1, PP_PADDING_EXPLICIT, FLOOR, 2, 1, 1, 0, 3, 4},
    /* POOL-VALID POOL-SAME */
    {PP_POOL_ONNX, PP_PADDING_VALID, CEIL, 5, 2, 2, 9, 9, 2},
    {PP_POOL_OPENVINO, PP_PADDING_VALID, CEIL, 5, 2, 2, 0, 0, 3},
    {PP_POOL_ONNX, PP_PADDING_SAME_UPPER, CEIL, 6, 1, 3, 0, 0, 2},
    {PP_POOL_OPENVINO, PP_PADDING_SAME_UPPER, CEIL, 6, 1, 3, 0, 0, 3},
    {PP_POOL_DLDT_2019R1, PP_PADDING_SAME_LOWER, CEIL, 5, 3, 2, 0, 0, 2},
    /* POOL-NO-WINDOW */
    {PP_POOL_ONNX, PP_PADDING_EXPLICIT, FLOOR, 2, 3, 2, 0, 0, 0},
    {PP_POOL_PYTORCH, PP_PADDING_EXPLICIT, FLOOR, 2, 3, 2, 0, 0, REFUSED},
    {PP_POOL_PYTORCH, PP_PADDING_EXPLICIT, CEIL, 2, 3, 2, 0, 0, 1},
    {PP_POOL_OPENVINO, PP_PADDING_EXPLICIT, CEIL, 2, 3, 2, 0, 0, REFUSED},
    {PP_POOL_DARKNET, PP_PADDING_EXPLICIT, FLOOR, 2, 3, 2, 0, 0, 1},
    {PP_POOL_TFLITE, PP_PADDING_VALID, FLOOR, 2, 3, 2, 0, 0, 0},
    /* POOL-SIZE, where (n + s) / s is rounded toward zero: -1 / 2, -2 / 2 and 7 / 2 */
    {PP_POOL_TFLITE, PP_PADDING_VALID, FLOOR, 2, 5, 2, 0, 0, 0},
    {PP_POOL_TFLITE, PP_PADDING_VALID, FLOOR, 2, 6, 2, 0, 0, REFUSED},
    {PP_POOL_TFLITE, PP_PADDING_EXPLICIT, FLOOR, 7, 2, 2, 0, 0, 3},
    /* POOL-SIZE, where float32 and 32-bit integers give out */
    {PP_POOL_ONNX, PP_PADDING_SAME_UPPER, FLOOR, POWER(24) + 1, 1, 1, 0, 0, POWER(24) + 1},
    {PP_POOL_DLDT_2019R1, PP_PADDING_SAME_UPPER, FLOOR, POWER(24) + 1, 1, 1, 0, 0, POWER(24)},
    {PP_POOL_ONNX, PP_PADDING_EXPLICIT, CEIL, POWER(33) + 1, 2, 2, 0, 0, POWER(32) + 1},
    {PP_POOL_ONNX, PP_PADDING_EXPLICIT, FLOOR, POWER(59) - 1, 3, 1, 1, 1, POWER(59) - 1},
    {PP_POOL_ONNX, PP_PADDING_EXPLICIT, CEIL, 5, 2, PP_MAX_POOL_EXTENT, 0, 0, 1},
};

LOOP_TEST(output_sizes, 0, COUNT_OF(sizes))
{
    const struct size_example *e = &sizes[_i];
    pp_pool pool = pool_of(e->dialect);
    pool.padding = e->padding;
    pool.ceil_mode = e->ceil_mode;
    pool.axis[0] = (pp_pool_axis){e->kernel, e->stride, 1, e->begin, e->end, 0};
    pp_pool_geometry geometry;
    pp_status status = pp_pool_shape(&pool, &SHAPE(1, 1, e->size), &geometry);
    ck_assert_int_eq(status.rule, e->expected == REFUSED ? PP_RULE_NO_WINDOW : PP_OK);
    if (status.rule == PP_OK)
        ck_assert_int_eq(geometry.output.size[2], e->expected);
}

/* POOL-SAME: I=8 k=1 s=4 has a total pad of -3. */
LOOP_TEST(a_negative_total_pad, 0, PP_SAME_TOTAL_FLOORED + 1)
{
    static const int64_t begin[][2] = {
        [PP_SAME_TOTAL_CLAMPED] = {0, 0},
        [PP_SAME_TOTAL_TRUNCATED] = {-1, -1},
        [PP_SAME_TOTAL_FLOORED] = {-2, -1},
    };
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].stride = 4;
    pool.policy.same_total = _i;
    for (int lower = 0; lower < 2; lower++) {
        pp_pool_geometry geometry;
        pool.padding = lower ? PP_PADDING_SAME_LOWER : PP_PADDING_SAME_UPPER;
        assert_ok(pp_pool_shape(&pool, &SHAPE(1, 1, 8), &geometry));
        ck_assert_int_eq(geometry.output.size[2], 2);
        ck_assert_int_eq(geometry.pad_begin[0], begin[_i][lower]);
    }
}

static void assert_span(const pp_pool *pool, int64_t size, int64_t window, pp_span expected)
{
    pp_span span;
    assert_ok(pp_pool_span(pool, &SHAPE(1, 1, size), 0, window, &span));
    ck_assert_int_eq(span.first, expected.first);
    ck_assert_int_eq(span.count, expected.count);
    ck_assert_int_eq(span.step, expected.step);
    ck_assert_int_eq(span.padded, expected.padded);
    ck_assert_int_eq(span.taps, expected.taps);
}

/* POOL-WINDOW POOL-ADAPTIVE */
TEST(spans)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.ceil_mode = 1;
    pool.axis[0] = (pp_pool_axis){3, 4, 2, 1, 2, 3};
    assert_span(&pool, 8, 0, (pp_span){1, 2, 2, 3, 3}); /* taps -1 1 3 */
    assert_span(&pool, 8, 2, (pp_span){7, 1, 2, 2, 3}); /* taps 7 9 11 */

    pool.windows = PP_WINDOWS_ADAPTIVE;
    assert_span(&pool, 5, 1, (pp_span){1, 3, 1, 3, 3});
    /* Float arithmetic would put this edge at 2^40. */
    assert_span(&pool, 3 * POWER(40) + 3, 1,
                (pp_span){POWER(40) + 1, POWER(40) + 1, 1, POWER(40) + 1, POWER(40) + 1});
}

/* POOL-ADAPTIVE-SIZE CALL-OVERFLOW. No kernel could place these windows. */
TEST(adaptive_edges_past_64_bits)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pp_shape input = SHAPE(1, 1, POWER(32));
    pp_pool_geometry geometry;
    pp_span span;
    pool.windows = PP_WINDOWS_ADAPTIVE;
    pool.axis[0].output = POWER(31) - 1;
    assert_ok(pp_pool_shape(&pool, &input, &geometry));
    pool.axis[0].output = POWER(31);
    assert_refusal(pp_pool_shape(&pool, &input, &geometry), PP_RULE_OVERFLOW, 0, 0, INT64_MAX);
    assert_refusal(pp_pool_span(&pool, &input, 0, 0, &span), PP_RULE_OVERFLOW, 0, 0, INT64_MAX);
}

/* TENSOR-VIEW MAX-INDEX. A stride of 0 makes a plane of 2^40 cells out of two elements. */
LOOP_TEST(indices_past_32_bits, 0, VALUE_TYPES)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].stride = POWER(38);
    pool.axis[1].kernel = 2;
    tensor x = new_strided(_i, (pp_view){SHAPE(1, 1, POWER(39), 2), {0, 0, 0, 1}, .length = 2});
    set(&x, 0, 3);
    set(&x, 1, 4);
    tensor y = new_tensor(_i, SHAPE(1, 1, 2, 1), ROW_MAJOR);
    tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
    assert_ok(max_pool(&pool, &x, &y, &indices));
    assert_values(&y, (double[]){4, 4});
    assert_values(&indices, (double[]){1, 0x1p39 + 1});
}

/* POOL-WINDOW: padding costs nothing, so this would hang if it were visited. */
TEST(a_huge_kernel_over_a_small_input)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0] = (pp_pool_axis){POWER(50) + 2, 1, 1, POWER(49), POWER(49), 0};
    tensor x = tensor_of(F64, SHAPE(1, 1, 2), (double[]){1, 4});
    tensor y = new_tensor(F64, SHAPE(1, 1, 1), ROW_MAJOR);
    assert_ok(max_pool(&pool, &x, &y, NULL));
    assert_values(&y, (double[]){4});
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, (double[]){2.5});
    pool.count_padding = 1;
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, (double[]){5 / (0x1p50 + 2)});
}

/* AVG-INTEGER-TAPS: the largest sum of all, -255 * 2^23, and one tap more. */
LOOP_TEST(the_longest_integer_average, 0, thinned(PP_ROUND_HALF_EVEN + 1))
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    pool.policy.integer_rounding = _i;
    pool.input_zero_point = pool.output_zero_point = 127;
    tensor x =
        new_strided(I8, (pp_view){.shape = SHAPE(1, 1, PP_MAX_INTEGER_TAPS + 1), .length = 1});
    set(&x, 0, -128);
    tensor y = new_tensor(I8, SHAPE(1, 1, 1), ROW_MAJOR);
    assert_refusal(average_pool(&pool, &x, &y), PP_RULE_INTEGER_TAPS, NO_AXIS, POWER(23) + 1,
                   POWER(23));
    ck_assert(is_unwritten(&y));
    x.view.shape.size[2]--;
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, (double[]){-128});
}

/* AVG-INTEGER-TAPS in 16 bits: the largest sums of either sign, and one tap more. */
LOOP_TEST(the_longest_int16_average, 0, thinned(PP_ROUND_HALF_EVEN + 1))
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    pool.policy.integer_rounding = _i;
    tensor x = new_strided(I16, (pp_view){.shape = SHAPE(1, 2, 65535), {0, 1}, 2});
    set(&x, 0, INT16_MIN);
    set(&x, 65535, INT16_MAX);
    tensor y = new_tensor(I16, SHAPE(1, 2, 1), ROW_MAJOR);
    assert_refusal(average_pool(&pool, &x, &y), PP_RULE_INTEGER_TAPS, NO_AXIS, 65535, 65534);
    ck_assert(is_unwritten(&y));
    x.view.shape.size[2]--;
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, VALUES(INT16_MIN, INT16_MAX));

    /* A zero point can double each term, and so halves the taps. */
    pool.input_zero_point = pool.output_zero_point = INT16_MAX;
    assert_refusal(average_pool(&pool, &x, &y), PP_RULE_INTEGER_TAPS, NO_AXIS, 65534, 32768);
    x.view.shape.size[2] = POWER(15);
    assert_ok(average_pool(&pool, &x, &y));
    assert_values(&y, VALUES(INT16_MIN, INT16_MAX));
}

/* TENSOR-RANK CALL-OVERFLOW */
TEST(cell_counts)
{
    ck_assert_int_eq(pp_shape_cells(&(pp_shape){0}), 1);
    ck_assert_int_eq(pp_shape_cells(&SHAPE(POWER(31), POWER(31))), POWER(62));
    ck_assert_int_eq(pp_shape_cells(&SHAPE(POWER(31), POWER(32))), -1);
    ck_assert_int_eq(pp_shape_cells(&SHAPE(POWER(40), POWER(40), 0)), 0);
    ck_assert_int_eq(pp_shape_cells(&SHAPE(0, -1)), -1);
    ck_assert_int_eq(pp_shape_cells(&(pp_shape){.rank = PP_MAX_RANK + 1}), -1);
}

/* TENSOR-LAYOUT */
LOOP_TEST(dense_views, 0, PP_LAYOUT_CHANNELS_LAST + 1)
{
    static const int64_t strides[][4] = {
        [PP_LAYOUT_ROW_MAJOR] = {60, 20, 5, 1}, [PP_LAYOUT_CHANNELS_LAST] = {60, 1, 15, 3}};
    pp_view view;
    assert_ok(pp_view_init(&view, &SHAPE(2, 3, 4, 5), _i, 120));
    ck_assert_mem_eq(view.stride, strides[_i], sizeof strides[_i]);
    assert_refusal(pp_view_init(&view, &SHAPE(2, 3, 4, 5), _i, 119), PP_RULE_LENGTH, NO_AXIS, 119,
                   120);
    assert_refusal(pp_view_init(&view, &SHAPE(2, -3), _i, 120), PP_RULE_SIZE, 1, -3, 0);
    assert_refusal(pp_view_init(&view, &SHAPE(POWER(32), POWER(32)), _i, 120), PP_RULE_OVERFLOW,
                   NO_AXIS, 0, INT64_MAX);
    assert_refusal(pp_view_init(&view, &(pp_shape){.rank = -1}, _i, 120), PP_RULE_RANK_LOW, NO_AXIS,
                   -1, 0);
    assert_refusal(pp_view_init(&view, &(pp_shape){.rank = 9}, _i, 120), PP_RULE_RANK_HIGH, NO_AXIS,
                   9, 8);
    assert_refusal(pp_view_init(&view, &SHAPE(2, 3), 2, 120), PP_RULE_CHOICE, NO_AXIS, 2,
                   PP_LAYOUT_CHANNELS_LAST);
    ck_assert_mem_eq(view.stride, strides[_i], sizeof strides[_i]);
}
