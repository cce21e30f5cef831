/* What im2col and col2im refuse. A refusal names its cause and writes nothing. */
#include "tests/columns/buffers.h"
#include "tests/support/status.h"

static const struct {
    int32_t dialect;
    pp_status status;
    pp_columns_axis second_axis;
    const char *words;
} bad_axes[] = {
    {PP_COLUMNS_ONNX, {PP_RULE_KERNEL, 1, 0, 1}, {0, 1, 1, 0, 0}, "kernel[1] is 0"},
    {PP_COLUMNS_ONNX, {PP_RULE_KERNEL, 1, -2, 1}, {-2, 1, 1, 0, 0}, "kernel[1] is -2"},
    {PP_COLUMNS_ONNX, {PP_RULE_STRIDE, 1, -2, 1}, {1, -2, 1, 0, 0}, "stride[1] is -2"},
    {PP_COLUMNS_ONNX, {PP_RULE_DILATION, 1, 0, 1}, {1, 1, 0, 0, 0}, "dilation[1] is 0"},
    {PP_COLUMNS_ONNX, {PP_RULE_DILATION, 1, -2, 1}, {1, 1, -2, 0, 0}, "dilation[1] is -2"},
    {PP_COLUMNS_ONNX, {PP_RULE_PAD_LOW, 1, -1, 0}, {1, 1, 1, -1, 1}, "axis 1 is -1"},
    {PP_COLUMNS_PYTORCH, {PP_RULE_PAD_LOW, 1, -1, 0}, {1, 1, 1, 1, -1}, "axis 1 is -1"},
    {PP_COLUMNS_PYTORCH, {PP_RULE_NO_WINDOW, 1, 0, 1}, {3, 2, 1, 0, 0}, "axis 1"},
    {PP_COLUMNS_ONNX, {PP_RULE_NO_WINDOW, 1, -1, 0}, {4, 1, 1, 0, 0}, "axis 1"},
    {PP_COLUMNS_ONNX, {PP_RULE_OVERFLOW, 1, 0, INT64_MAX}, {3, 1, INT64_MAX, 0, 0}, "64 bits"},
    {PP_COLUMNS_ONNX, {PP_RULE_OVERFLOW, 1, 0, INT64_MAX}, {1, 1, 1, INT64_MAX, 0}, "64 bits"},
    {PP_COLUMNS_ONNX, {PP_RULE_OVERFLOW, 1, 0, INT64_MAX}, {1, 1, 1, 0, INT64_MAX - 2}, "64 bits"},
    {PP_COLUMNS_ONNX,
     {PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX},
     {1, 1, 1, INT64_MAX / 2, 0},
     "64 bits"},
    {PP_COLUMNS_DARKNET, {PP_RULE_OVERFLOW, 1, 0, INT64_MAX}, {1, 1, 1, INT64_MIN, 0}, "64 bits"},
};

static void assert_kernels_refuse(const pp_columns *columns, pp_view image, pp_view col,
                                  pp_status expected, const char *words)
{
    float in[4] = {1, 2, 3, 4}, out[4] = {7, 7, 7, 7};
    assert_status(pp_im2col_f32(columns, &image, in, &col, out), expected, words);
    assert_status(pp_col2im_f32(columns, &col, in, &image, out), expected, words);
    ASSERT_VALUES(float, out, 7, 7, 7, 7);
}

static void assert_all_refuse(const pp_columns *columns, pp_status expected, const char *words)
{
    pp_shape image = SHAPE(1, 1, 2, 2), col = SHAPE(1, 1, 4);
    pp_columns_geometry found = {.windows = {7}};
    assert_status(pp_im2col_shape(columns, &image, &found), expected, words);
    assert_status(pp_col2im_shape(columns, &col, &SHAPE(2, 2), &found), expected, words);
    ck_assert_int_eq(found.windows[0], 7);
    assert_kernels_refuse(columns, row_major(image), row_major(col), expected, words);
}

LOOP_TEST(attributes, 0, COUNT_OF(bad_axes)) /* COL-ATTRIBUTES */
{
    pp_columns columns = square_columns(bad_axes[_i].dialect, 1, 1, 0);
    columns.axis[1] = bad_axes[_i].second_axis;
    assert_all_refuse(&columns, bad_axes[_i].status, bad_axes[_i].words);
}

TEST(policies_and_reserved_fields)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 1, 1, 0);
    assert_status(pp_columns_init(&columns, -1),
                  STATUS(PP_RULE_CHOICE, NO_AXIS, -1, PP_COLUMNS_DARKNET_2016), "-1");
    assert_status(pp_columns_init(&columns, PP_COLUMNS_DARKNET_2016 + 1),
                  STATUS(PP_RULE_CHOICE, NO_AXIS, 4, PP_COLUMNS_DARKNET_2016), "4");
    int32_t *fields[] = {&columns.policy.count, &columns.policy.pad, &columns.policy.destination,
                         &columns.policy.partial_sum};
    const int32_t last[] = {PP_COLUMNS_COUNT_TRUNCATED, PP_COLUMNS_PAD_FLAG, PP_COLUMNS_ACCUMULATE,
                            PP_COLUMNS_SUM_IN_ELEMENT};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = i % 2 ? 3 : -1;
        assert_all_refuse(&columns, STATUS(PP_RULE_CHOICE, NO_AXIS, *fields[i], last[i]), "enum");
        *fields[i] = 0;
    }
    columns.reserved[3] = 1;
    assert_all_refuse(&columns, STATUS(PP_RULE_RESERVED, NO_AXIS, 1, 0), "reserved");
    columns.reserved[3] = 0;
    columns.policy.reserved[3] = 1;
    assert_all_refuse(&columns, STATUS(PP_RULE_RESERVED, NO_AXIS, 1, 0), "reserved");
}

TEST(shapes) /* COL-SHAPE */
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 2, 1, 0);
    pp_columns_geometry found;
    pp_shape plane = SHAPE(3, 3);
    assert_status(pp_im2col_shape(&columns, &plane, &found),
                  STATUS(PP_RULE_RANK_LOW, NO_AXIS, 2, 3), "at least 3");
    assert_status(pp_im2col_shape(&columns, &(pp_shape){9, {0}}, &found),
                  STATUS(PP_RULE_RANK_HIGH, NO_AXIS, 9, 8), "9");
    assert_status(pp_im2col_shape(&columns, &SHAPE(-1, 1, 3), &found),
                  STATUS(PP_RULE_SIZE, 0, -1, 0), "axis 0");
    assert_status(pp_im2col_shape(&columns, &SHAPE(1, -1, 3), &found),
                  STATUS(PP_RULE_SIZE, 1, -1, 0), "axis 1");
    assert_status(pp_im2col_shape(&columns, &SHAPE(1, 1, 3, -3), &found),
                  STATUS(PP_RULE_SIZE, 3, -3, 0), "axis 3");
    assert_refusal(pp_im2col_shape(&columns, &SHAPE(1, INT64_MAX, 3), &found), PP_RULE_OVERFLOW,
                   NO_AXIS, 0, INT64_MAX);
    assert_status(pp_col2im_shape(&columns, &plane, &plane, &found),
                  STATUS(PP_RULE_RANK_MISMATCH, NO_AXIS, 2, 3), "3");
    assert_status(pp_col2im_shape(&columns, &SHAPE(1, 4, 4), &(pp_shape){0}, &found),
                  STATUS(PP_RULE_RANK_LOW, NO_AXIS, 0, 1), "at least 1");
    assert_status(pp_col2im_shape(&columns, &SHAPE(1, 4, 4), &(pp_shape){7, {0}}, &found),
                  STATUS(PP_RULE_RANK_HIGH, NO_AXIS, 7, 6), "at most 6");
    assert_status(pp_col2im_shape(&columns, &SHAPE(1, -4, 4), &plane, &found),
                  STATUS(PP_RULE_SIZE, 1, -4, 0), "-4");
    assert_status(pp_col2im_shape(&columns, &SHAPE(1, 6, 4), &plane, &found),
                  STATUS(PP_RULE_COLUMN_ROWS, 1, 6, 4),
                  "6 rows; that must be a multiple of the kernel's 4 taps");
    assert_status(pp_col2im_shape(&columns, &SHAPE(1, 8, 5), &plane, &found),
                  STATUS(PP_RULE_COLUMN_WINDOWS, 2, 5, 4), "5 columns; the image has 4 windows");
}

/* (k - 1) d is 2^64. Wrapped to 0, it would give these six windows, and every other size fits. */
LOOP_TEST(a_kernels_reach_must_fit_64_bits, 0, PP_COLUMNS_DARKNET_2016 + 1) /* COL-SHAPE */
{
    pp_columns columns = square_columns(_i, 1, 1, 0);
    columns.axis[1] = (pp_columns_axis){POWER(32) + 1, 1, POWER(32), 0, 0};
    const pp_shape image = SHAPE(1, 1, 2, 3), col = SHAPE(1, POWER(32) + 1, 6);
    const pp_status overflow = {PP_RULE_OVERFLOW, 1, 0, INT64_MAX};
    pp_columns_geometry found;
    assert_status(pp_im2col_shape(&columns, &image, &found), overflow, "64 bits");
    assert_status(pp_col2im_shape(&columns, &col, &SHAPE(2, 3), &found), overflow, "64 bits");
}

/* PyTorch's fold once let two counts of -1 multiply to the one column given. */
LOOP_TEST(negative_counts_do_not_multiply, 0, 2) /* COL-COUNT */
{
    pp_columns columns = square_columns(_i ? PP_COLUMNS_PYTORCH : PP_COLUMNS_ONNX, 2, 1, 0);
    columns.axis[0].dilation = columns.axis[1].dilation = 2;
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 1)), row_major(SHAPE(1, 4, 1)),
                          STATUS(PP_RULE_NO_WINDOW, 0, -1, _i ? 1 : 0), "axis 0");
}

TEST(views)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 1, 1, 0);
    pp_view image = row_major(SHAPE(1, 1, 2, 2)), col = row_major(SHAPE(1, 1, 4));
    assert_kernels_refuse(&columns, image, row_major(SHAPE(1, 2, 2)),
                          STATUS(PP_RULE_SIZE_MISMATCH, 1, 2, 1), "");
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 4)), col,
                          STATUS(PP_RULE_RANK_LOW, NO_AXIS, 2, 3), "at least 3");
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 1, 2, 2)), col,
                          STATUS(PP_RULE_SPATIAL_AXES, NO_AXIS, 4, 3), "at most 3");
    pp_view short_col = col, repeated = image;
    short_col.length = 3;
    assert_kernels_refuse(&columns, image, short_col, STATUS(PP_RULE_LENGTH, NO_AXIS, 3, 4),
                          "3 elements");

    columns.axis[0].kernel = 0;
    assert_kernels_refuse(&columns, row_major(SHAPE(1, 1, 1, 2, 2)), col,
                          STATUS(PP_RULE_KERNEL, 0, 0, 1), "is 0");
    columns.axis[0].kernel = 2;
    pp_view deep = {.shape = SHAPE(1, INT64_MAX, 2), .length = 1};
    assert_status(pp_im2col_f32(&columns, &deep, (float[1]){0}, &col, (float[4]){0}),
                  STATUS(PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX), "64 bits");
    columns.axis[0].kernel = 1;

    float data[4] = {0};
    repeated.stride[3] = 0;
    assert_status(pp_col2im_f32(&columns, &col, data, &repeated, data),
                  STATUS(PP_RULE_OVERLAP, NO_AXIS, 0, 0), "share");
    col.stride[2] = 0;
    assert_status(pp_im2col_f32(&columns, &image, data, &col, data),
                  STATUS(PP_RULE_OVERLAP, NO_AXIS, 0, 0), "share");
}
