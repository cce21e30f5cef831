/* What im2col and col2im refuse. A refusal names its cause and writes nothing. */
#include "tests/columns/buffers.h"

static const struct {
    int32_t dialect;
    int32_t rule;
    pp_columns_axis second_axis;
    const char *words;
} bad_axes[] = {
    {PP_COLUMNS_ONNX, PP_RULE_KERNEL, {0, 1, 1, 0, 0}, "kernel[1] is 0"},
    {PP_COLUMNS_ONNX, PP_RULE_STRIDE, {1, -2, 1, 0, 0}, "stride[1] is -2"},
    {PP_COLUMNS_ONNX, PP_RULE_DILATION, {1, 1, 0, 0, 0}, "dilation[1] is 0"},
    {PP_COLUMNS_ONNX, PP_RULE_PAD_LOW, {1, 1, 1, -1, 1}, "axis 1 is -1"},
    {PP_COLUMNS_PYTORCH, PP_RULE_PAD_LOW, {1, 1, 1, 1, -1}, "axis 1 is -1"},
    {PP_COLUMNS_PYTORCH, PP_RULE_NO_WINDOW, {3, 2, 1, 0, 0}, "axis 1"},
    {PP_COLUMNS_ONNX, PP_RULE_NO_WINDOW, {4, 1, 1, 0, 0}, "axis 1"},
    {PP_COLUMNS_ONNX, PP_RULE_OVERFLOW, {3, 1, INT64_MAX, 0, 0}, "64 bits"},
    {PP_COLUMNS_ONNX, PP_RULE_OVERFLOW, {1, 1, 1, INT64_MAX, 0}, "64 bits"},
    {PP_COLUMNS_ONNX, PP_RULE_OVERFLOW, {1, 1, 1, 0, INT64_MAX - 2}, "64 bits"},
    {PP_COLUMNS_ONNX, PP_RULE_OVERFLOW, {1, 1, 1, INT64_MAX / 2, 0}, "64 bits"},
    {PP_COLUMNS_DARKNET, PP_RULE_OVERFLOW, {1, 1, 1, INT64_MIN, 0}, "64 bits"},
};

static void assert_kernels_refuse(const pp_columns *columns, pp_view image, pp_view col,
                                  int32_t rule, const char *words)
{
    float in[4] = {1, 2, 3, 4}, out[4] = {7, 7, 7, 7};
    assert_refused(pp_im2col_f32(columns, &image, in, &col, out), rule, words);
    assert_refused(pp_col2im_f32(columns, &col, in, &image, out), rule, words);
    ASSERT_VALUES(float, out, 7, 7, 7, 7);
}

static void assert_all_refuse(const pp_columns *columns, int32_t rule, const char *words)
{
    pp_shape image = SHAPE(1, 1, 2, 2), col = SHAPE(1, 1, 4);
    pp_columns_geometry found = {.windows = {7}};
    assert_refused(pp_im2col_shape(columns, &image, &found), rule, words);
    assert_refused(pp_col2im_shape(columns, &col, &SHAPE(2, 2), &found), rule, words);
    ck_assert_int_eq(found.windows[0], 7);
    assert_kernels_refuse(columns, row_major(image), row_major(col), rule, words);
}

LOOP_TEST(attributes, 0, COUNT_OF(bad_axes)) /* COL-ATTRIBUTES */
{
    pp_columns columns = square_columns(bad_axes[_i].dialect, 1, 1, 0);
    columns.axis[1] = bad_axes[_i].second_axis;
    assert_all_refuse(&columns, bad_axes[_i].rule, bad_axes[_i].words);
}

TEST(policies_and_reserved_fields)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 1, 1, 0);
    assert_refused(pp_columns_init(&columns, -1), PP_RULE_CHOICE, "-1");
    assert_refused(pp_columns_init(&columns, PP_COLUMNS_DARKNET_2016 + 1), PP_RULE_CHOICE, "4");
    int32_t *fields[] = {&columns.policy.count, &columns.policy.pad, &columns.policy.destination,
                         &columns.policy.partial_sum};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = i % 2 ? 3 : -1;
        assert_all_refuse(&columns, PP_RULE_CHOICE, "enum");
        *fields[i] = 0;
    }
    columns.reserved[3] = 1;
    assert_all_refuse(&columns, PP_RULE_RESERVED, "reserved");
    columns.reserved[3] = 0;
    columns.policy.reserved[3] = 1;
    assert_all_refuse(&columns, PP_RULE_RESERVED, "reserved");
}

TEST(shapes) /* COL-SHAPE */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 2, 1, 0);
    pp_columns_geometry found;
    pp_shape plane = SHAPE(3, 3);
    assert_refused(pp_im2col_shape(&columns, &plane, &found), PP_RULE_RANK_LOW, "at least 3");
    assert_refused(pp_im2col_shape(&columns, &(pp_shape){9, {0}}, &found), PP_RULE_RANK_HIGH, "9");
    assert_refused(pp_im2col_shape(&columns, &SHAPE(-1, 1, 3), &found), PP_RULE_SIZE, "axis 0");
    assert_refused(pp_im2col_shape(&columns, &SHAPE(1, -1, 3), &found), PP_RULE_SIZE, "axis 1");
    assert_refused(pp_im2col_shape(&columns, &SHAPE(1, 1, -3), &found), PP_RULE_SIZE, "axis 2");
    assert_refused(pp_im2col_shape(&columns, &SHAPE(1, INT64_MAX, 3), &found), PP_RULE_OVERFLOW,
                   "");
    assert_refused(pp_col2im_shape(&columns, &plane, &plane, &found), PP_RULE_RANK_MISMATCH, "3");
    assert_refused(pp_col2im_shape(&columns, &SHAPE(1, 4, 4), &(pp_shape){0}, &found),
                   PP_RULE_RANK_LOW, "at least 1");
    assert_refused(pp_col2im_shape(&columns, &SHAPE(1, -4, 4), &plane, &found), PP_RULE_SIZE, "-4");
    assert_refused(pp_col2im_shape(&columns, &SHAPE(1, 6, 4), &plane, &found), PP_RULE_COLUMN_ROWS,
                   "6 rows; that must be a multiple of the kernel's 4 taps");
    assert_refused(pp_col2im_shape(&columns, &SHAPE(1, 8, 5), &plane, &found),
                   PP_RULE_COLUMN_WINDOWS, "5 columns; the image has 4 windows");
}

/* PyTorch's fold once let two counts of -1 multiply to the one column given. */
LOOP_TEST(negative_counts_do_not_multiply, 0, 2) /* COL-COUNT */
{
    pp_columns columns = square_columns(_i ? PP_COLUMNS_PYTORCH : PP_COLUMNS_ONNX, 2, 1, 0);
    columns.axis[0].dilation = columns.axis[1].dilation = 2;
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 1)), row_major(SHAPE(1, 4, 1)),
                          PP_RULE_NO_WINDOW, "axis 0");
}

TEST(views)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 1, 1, 0);
    pp_view image = row_major(SHAPE(1, 1, 2, 2)), col = row_major(SHAPE(1, 1, 4));
    assert_kernels_refuse(&columns, image, row_major(SHAPE(1, 2, 2)), PP_RULE_SIZE_MISMATCH, "");
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 4)), col, PP_RULE_RANK_LOW, "at least 3");
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 1, 2, 2)), col, PP_RULE_SPATIAL_AXES,
                          "at most 3");
    pp_view short_col = col, repeated = image;
    short_col.length = 3;
    assert_kernels_refuse(&columns, image, short_col, PP_RULE_LENGTH, "3 elements");

    columns.axis[0].kernel = 0;
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 2, 2)), col, PP_RULE_KERNEL, "is 0");
    columns.axis[0].kernel = 2;
    pp_view deep = {.shape = SHAPE(1, INT64_MAX, 2), .length = 1};
    assert_refused(pp_im2col_f32(&columns, &deep, (float[1]){0}, &col, (float[4]){0}),
                   PP_RULE_OVERFLOW, "64 bits");
    columns.axis[0].kernel = 1;

    float data[4] = {0};
    repeated.stride[3] = 0;
    assert_refused(pp_col2im_f32(&columns, &col, data, &repeated, data), PP_RULE_OVERLAP, "share");
    col.stride[2] = 0;
    assert_refused(pp_im2col_f32(&columns, &image, data, &col, data), PP_RULE_OVERLAP, "share");
}
