/* im2col and col2im on examples small enough to work by hand. Darknet's are in tests/systems. */
#include <stdlib.h>

#include "tests/columns/buffers.h"

LOOP_TEST(every_axis_starts_dense_and_unpadded, 0, PP_COLUMNS_DARKNET_2016 + 1)
{
    pp_columns columns = square_columns(_i, 7, 7, 7);
    assert_ok(pp_columns_init(&columns, _i));
    for (int axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++)
        ASSERT_VALUES(pp_columns_axis, &columns.axis[axis], {1, 1, 1, 0, 0});
}

TEST(im2col_with_dilation_and_unequal_pads) /* COL-IM2COL, COL-PADS */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 2, 2, 0);
    columns.axis[0].dilation = 3;
    columns.axis[0].pad_begin = 1;
    columns.axis[0].pad_end = 2;
    pp_view image = row_major(SHAPE(1, 1, 5)), col = row_major(SHAPE(1, 2, 3));
    int8_t out[6] = {9, 9, 9, 9, 9, 9};
    assert_ok(pp_im2col_i8(&columns, &image, (int8_t[]){1, 2, 3, 4, -128}, &col, out));
    ASSERT_VALUES(int8_t, out, 0, 2, 4, 3, -128, 0);
}

TEST(destination_is_overwritten_or_added_to) /* COL-DESTINATION */
{
    pp_columns columns = square_columns(PP_COLUMNS_PYTORCH, 1, 2, 0);
    pp_view image = row_major(SHAPE(1, 1, 3)), col = row_major(SHAPE(1, 1, 2));
    double entries[] = {-0.0, 5}, out[] = {7, 7, 7};
    assert_ok(pp_col2im_f64(&columns, &col, entries, &image, out));
    ASSERT_VALUES(double, out, 0.0, 0.0, 5);

    columns.policy.destination = PP_COLUMNS_ACCUMULATE;
    double held[] = {-0.0, -0.0, 7};
    assert_ok(pp_col2im_f64(&columns, &col, entries, &image, held));
    ASSERT_VALUES(double, held, -0.0, -0.0, 12);
}

/* One cell under the three taps of three windows: its terms are entries 2, 4 and 6. */
static const pp_view one_cell = {{3, {1, 1, 1}}, {1, 1, 1}, .length = 1};
static const pp_view three_by_three = {{3, {1, 3, 3}}, {9, 3, 1}, .length = 9};

LOOP_TEST(halves_are_summed_in_float_unless_asked, 0, 2) /* COL-SUM */
{
    pp_columns columns = square_columns(PP_COLUMNS_PYTORCH, 3, 1, 2);
    /* 2048 + 1 + 1, and 256 + 1 + 1: each 1 alone is half an ulp. */
    pp_float16 f16[9] = {[2] = 0x6800, [4] = 0x3c00, [6] = 0x3c00}, f16_sum;
    pp_bfloat16 bf16[9] = {[2] = 0x4380, [4] = 0x3f80, [6] = 0x3f80}, bf16_sum;
    columns.policy.partial_sum = _i;
    assert_ok(pp_col2im_f16(&columns, &three_by_three, f16, &one_cell, &f16_sum));
    assert_ok(pp_col2im_bf16(&columns, &three_by_three, bf16, &one_cell, &bf16_sum));
    ck_assert_int_eq(f16_sum, _i == PP_COLUMNS_SUM_IN_FLOAT ? 0x6801 : 0x6800);
    ck_assert_int_eq(bf16_sum, _i == PP_COLUMNS_SUM_IN_FLOAT ? 0x4381 : 0x4380);
}

TEST(sums_of_bytes_wrap) /* COL-SUM */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 3, 1, 2);
    int8_t high[9] = {[2] = 127, [4] = 1, [6] = 2}, low[9] = {[2] = -128, [4] = -128, [6] = -1},
           sum;
    uint8_t bytes[9] = {[2] = 255, [4] = 255, [6] = 5}, byte_sum;
    assert_ok(pp_col2im_i8(&columns, &three_by_three, high, &one_cell, &sum));
    ck_assert_int_eq(sum, -126);
    assert_ok(pp_col2im_i8(&columns, &three_by_three, low, &one_cell, &sum));
    ck_assert_int_eq(sum, -1);
    assert_ok(pp_col2im_u8(&columns, &three_by_three, bytes, &one_cell, &byte_sum));
    ck_assert_int_eq(byte_sum, 3);
}

TEST(narrow_types_are_added_to_as_well) /* COL-DESTINATION */
{
    pp_columns columns = square_columns(PP_COLUMNS_DARKNET, 1, 1, 0);
    pp_float16 f16 = 0x4000; /* 2 + 1 */
    pp_bfloat16 bf16 = 0x4000;
    int8_t i8 = -7;
    uint8_t u8 = 250;
    assert_ok(pp_col2im_f16(&columns, &one_cell, (pp_float16[]){0x3c00}, &one_cell, &f16));
    assert_ok(pp_col2im_bf16(&columns, &one_cell, (pp_bfloat16[]){0x3f80}, &one_cell, &bf16));
    assert_ok(pp_col2im_i8(&columns, &one_cell, (int8_t[]){2}, &one_cell, &i8));
    assert_ok(pp_col2im_u8(&columns, &one_cell, (uint8_t[]){9}, &one_cell, &u8));
    ck_assert_int_eq(f16, 0x4200);
    ck_assert_int_eq(bf16, 0x4040);
    ck_assert_int_eq(i8, -5);
    ck_assert_int_eq(u8, 3);
}

TEST(shapes_of_rank_eight) /* COL-SHAPE */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 2, 2, 0);
    columns.axis[5].pad_end = 1;
    pp_shape image = SHAPE(7, 3, 2, 3, 4, 5, 6, 7), col = SHAPE(7, 192, 48);
    pp_columns_geometry found;
    assert_ok(pp_im2col_shape(&columns, &image, &found));
    assert_shape(found.columns, col);
    ASSERT_VALUES(int64_t, found.windows, 1, 1, 2, 2, 3, 4);
    ASSERT_VALUES(int64_t, found.pad_end, 0, 0, 0, 0, 0, 1);
    assert_ok(pp_col2im_shape(&columns, &col, &SHAPE(2, 3, 4, 5, 6, 7), &found));
    assert_shape(found.image, image);
    assert_shape(found.columns, col);
}

TEST(no_window_gives_zeros_in_onnx) /* COL-COUNT */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 3, 1, 0);
    pp_view image = row_major(SHAPE(1, 1, 2)), col = row_major(SHAPE(1, 3, 0));
    float out[] = {7, 7};
    assert_ok(pp_im2col_f32(&columns, &image, out, &col, NULL));
    assert_ok(pp_col2im_f32(&columns, &col, NULL, &image, out));
    ASSERT_VALUES(float, out, 0, 0);
}

/* MNN's im2col wrapped at 2^31 entries: 256 channels, a 9 by 9 kernel, 324 by 324 windows. */
TEST(entries_past_two_to_the_31)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 9, 1, 0);
    pp_columns_geometry found;
    assert_ok(pp_im2col_shape(&columns, &SHAPE(1, 256, 332, 332), &found));
    ck_assert_int_eq(pp_shape_cells(&found.columns), INT64_C(2176782336));

    /* Two windows whose rows lie as far apart as the first and last there. Few pages are touched. */
    int64_t far = INT64_C(2176782336) - INT64_C(324) * 324;
    columns = square_columns(PP_COLUMNS_ONNX, 2, 1, 0);
    pp_view image = row_major(SHAPE(1, 1, 3));
    pp_view col = {SHAPE(1, 2, 2), {0, far, 1}, .length = far + 2};
    uint8_t *entries = malloc(col.length), back[3];
    ck_assert_ptr_nonnull(entries);
    assert_ok(pp_im2col_u8(&columns, &image, (uint8_t[]){1, 2, 3}, &col, entries));
    ASSERT_VALUES(uint8_t, entries + far, 2, 3);
    assert_ok(pp_col2im_u8(&columns, &col, entries, &image, back));
    ASSERT_VALUES(uint8_t, back, 1, 4, 3);
    free(entries);
}

/* Trying every tap, or every window, for each cell would not end. */
LOOP_TEST(huge_kernel_or_window_count_is_quick, 0, 2)
{
    int64_t huge = INT64_C(1) << 50;
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, _i ? huge : 1, 1, 0);
    columns.axis[0].pad_begin = huge - 3;
    pp_view image = row_major(SHAPE(1, 1, 3));
    pp_view col = {_i ? SHAPE(1, huge, 1) : SHAPE(1, 1, huge), {0, 0, 0}, .length = 1};
    float out[3];
    assert_ok(pp_col2im_f32(&columns, &col, (float[]){4}, &image, out));
    ASSERT_VALUES(float, out, 4, 4, 4);
}
