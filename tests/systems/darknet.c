/* Darknet's col2im, im2col and maxpool through the C API. */
#include "tests/columns/buffers.h"
#include "tests/pool/calls.h"

#define OLD PP_COLUMNS_DARKNET_2016
#define NEW PP_COLUMNS_DARKNET

/* One square channel, with columns of 1, 2, 3 and so on. */
static const struct {
    int32_t dialect;
    int64_t size, kernel, stride, pad;
    float before, after[9];
} folds[] = {
    {NEW, 3, 2, 1, 0, 0, {1, 7, 6, 12, 34, 22, 11, 27, 16}},
    {OLD, 3, 2, 1, 0, 0, {1, 7, 6, 12, 34, 22, 11, 27, 16}},
    {NEW, 2, 2, 1, 1, 0, {66, 70, 78, 82}},
    {OLD, 2, 2, 1, 1, 0, {34, 22, 27, 16}},
    {OLD, 2, 2, 1, -5, 0, {34, 22, 27, 16}},
    {NEW, 2, 2, 1, 0, 100, {101, 102, 103, 104}},
    {OLD, 2, 2, 1, 0, 100, {101, 102, 103, 104}},
    {NEW, 2, 3, 2, 0, 0, {1, 2, 4, 5}},
    {OLD, 2, 3, 2, 0, 0, {1, 2, 4, 5}},
    {NEW, 3, 1, 1, -1, 0, {0, 0, 0, 0, 1, 0, 0, 0, 0}},
    {NEW, 2, 5, 1, 0, 9, {9, 9, 9, 9}},
};

/* DARKNET-PAD, DARKNET-PAD-FLAG, DARKNET-ACCUMULATE */
LOOP_TEST(col2im_examples, 0, COUNT_OF(folds))
{
    pp_columns columns =
        square_columns(folds[_i].dialect, folds[_i].kernel, folds[_i].stride, folds[_i].pad);
    pp_view image = row_major(SHAPE(1, 1, folds[_i].size, folds[_i].size));
    pp_columns_geometry found;
    assert_ok(pp_im2col_shape(&columns, &image.shape, &found));
    pp_view col = row_major(found.columns);
    float entries[36], out[9];
    for (int i = 0; i < COUNT_OF(entries); i++)
        entries[i] = (float)(i + 1);
    for (int i = 0; i < COUNT_OF(out); i++)
        out[i] = folds[_i].before;
    assert_ok(pp_col2im_f32(&columns, &col, entries, &image, out));
    ck_assert_mem_eq(out, folds[_i].after, image.length * sizeof out[0]);
}

/* A sum in double would give 2, and the reverse order 0. */
TEST(terms_are_added_in_float_in_tap_order) /* DARKNET-ACCUMULATE */
{
    pp_columns columns = square_columns(NEW, 2, 1, 1);
    pp_view image = row_major(SHAPE(1, 1, 1, 1)), col = row_major(SHAPE(1, 4, 4));
    float entries[16] = {[3] = 1e8f, [6] = 1, [9] = -1e8f, [12] = 1}, sum = 0;
    assert_ok(pp_col2im_f32(&columns, &col, entries, &image, &sum));
    ck_assert_float_eq(sum, 1);
}

TEST(the_flag_against_half_the_kernel) /* DARKNET-PAD-FLAG */
{
    for (int64_t size = 1; size < 20; size++)
        for (int64_t kernel = 1; kernel < 8; kernel++)
            for (int64_t stride = 1; stride < 6; stride++) {
                pp_columns old = square_columns(OLD, kernel, stride, 1);
                pp_columns new = square_columns(NEW, kernel, stride, kernel / 2);
                pp_columns_geometry then, now;
                assert_ok(pp_im2col_shape(&old, &SHAPE(1, 1, size), &then));
                assert_ok(pp_im2col_shape(&new, &SHAPE(1, 1, size), &now));
                ck_assert_int_eq(then.pad_begin[0], kernel / 2);
                ck_assert_int_eq(then.windows[0], 1 + (size - 1) / stride);
                ck_assert_int_eq(now.windows[0] - then.windows[0],
                                 kernel % 2 == 0 && size % stride == 0);
            }
}

static pp_pool maxpool(int64_t size, int64_t stride, int64_t padding)
{
    pp_pool pool = pool_of(PP_POOL_DARKNET);
    pool.axis[0] = (pp_pool_axis){size, stride, 1, padding / 2, padding - padding / 2, 0};
    pool.axis[1] = pool.axis[0];
    return pool;
}

static const float one_to_nine[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

TEST(maxpool_and_its_gradient) /* DARKNET-MAXPOOL */
{
    pp_pool pool = maxpool(2, 2, 1);
    pp_view x = row_major(SHAPE(1, 1, 3, 3)), y = row_major(SHAPE(1, 1, 2, 2));
    float out[4], dx[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    int64_t indices[4];
    assert_ok(pp_max_pool_f32(&pool, &x, one_to_nine, &y, out, &y, indices));
    ASSERT_VALUES(float, out, 5, 6, 8, 9);
    ASSERT_VALUES(int64_t, indices, 4, 5, 7, 8);
    assert_ok(pp_max_pool_backward_f32(&pool, &y, one_to_nine, &y, indices, &x, dx));
    ASSERT_VALUES(float, dx, 1, 1, 1, 1, 2, 3, 1, 4, 5);
}

TEST(maxpool_truncates_toward_one_window) /* DARKNET-MAXPOOL */
{
    pp_pool pool = maxpool(3, 2, 0);
    pp_view x = row_major(SHAPE(1, 1, 2, 2)), y = row_major(SHAPE(1, 1, 1, 1));
    float out;
    assert_ok(pp_max_pool_f32(&pool, &x, one_to_nine, &y, &out, NULL, NULL));
    ck_assert_float_eq(out, 4);
}

/* A fork's AVX path missed the first column near the left edge. */
TEST(maxpool_reads_the_left_edge)
{
    pp_pool pool = maxpool(5, 1, 4);
    pp_view row = row_major(SHAPE(1, 1, 1, 12));
    float x[] = {12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}, out[12];
    assert_ok(pp_max_pool_f32(&pool, &row, x, &row, out, NULL, NULL));
    ASSERT_VALUES(float, out, 12, 12, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3);
}
