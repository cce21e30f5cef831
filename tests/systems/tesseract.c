/* Tesseract's Maxpool and Reconfig through the C API. */
#include <math.h>

#include "tests/columns/buffers.h"
#include "tests/support/random.h"
#include "tests/support/status.h"

static const pp_tesseract_scale two_by_two = {2, 2};

static pp_view batch(int64_t images, int64_t height, int64_t width, int64_t channels)
{
    return dense_view(SHAPE(images, channels, height, width), PP_LAYOUT_CHANNELS_LAST);
}

static const struct {
    float x[4], maximum;
    int64_t step;
} windows[] = {
    {{1, 5, 5, 2}, 5, 2},
    {{NAN, 5, 7, 2}, NAN, 0},
    {{1, NAN, 0, 2}, 2, 3},
    {{-1, 0.0f, -0.0f, -1}, -0.0f, 2},
    {{-INFINITY, -INFINITY, -INFINITY, -INFINITY}, -INFINITY, 0},
};

LOOP_TEST(one_window, 0, COUNT_OF(windows)) /* TESS-MAX, TESS-INDEX */
{
    pp_view x = batch(1, 2, 2, 1), y = batch(1, 1, 1, 1);
    float maximum, dx[4] = {7, 7, 7, 7}, want[4] = {0};
    int64_t step;
    assert_ok(
        pp_tesseract_maxpool_f32(two_by_two, NULL, 0, &x, windows[_i].x, &y, &maximum, &y, &step));
    ASSERT_VALUES(float, &maximum, windows[_i].maximum);
    ck_assert_int_eq(step, windows[_i].step);

    /* An assigned -0 stays -0, where an added one would not. */
    want[step] = _i == 0 ? 10 : -0.0f;
    assert_ok(
        pp_tesseract_maxpool_backward_f32(two_by_two, NULL, 0, &y, &want[step], &y, &step, &x, dx));
    ck_assert_mem_eq(dx, want, sizeof dx);
}

static const int64_t two_sizes[] = {2, 4, 2, 3};
static const float two_images[] = {1, 2, 3, 4, 8, 7, 6, 5, -1, -2, 9, 99, -3, -4, 9, 99};

TEST(images_of_two_sizes) /* TESS-BATCH, TESS-BACKWARD */
{
    pp_view x = batch(2, 2, 4, 1), y = batch(2, 1, 2, 1);
    float maxima[4], dx[16];
    int64_t steps[4];
    assert_ok(
        pp_tesseract_maxpool_f32(two_by_two, two_sizes, 4, &x, two_images, &y, maxima, &y, steps));
    ASSERT_VALUES(float, maxima, 8, 6, -1, 0);
    ASSERT_VALUES(int64_t, steps, 4, 6, 8, -1);

    steps[3] = INT64_MIN; /* Tesseract never writes this one */
    assert_ok(pp_tesseract_maxpool_backward_f32(two_by_two, two_sizes, 4, &y,
                                                (float[]){10, 20, 30, 40}, &y, steps, &x, dx));
    ASSERT_VALUES(float, dx, 0, 0, 0, 0, 10, 0, 20, 0, 30, 0, 0, 0, 0, 0, 0, 0);
}

TEST(the_last_delta_of_a_time_step_stays) /* TESS-BACKWARD */
{
    pp_view x = batch(1, 2, 4, 1), y = batch(1, 1, 2, 1);
    float dx[8];
    assert_ok(pp_tesseract_maxpool_backward_f32(two_by_two, NULL, 0, &y, (float[]){10, 20}, &y,
                                                (int64_t[]){5, 5}, &x, dx));
    ASSERT_VALUES(float, dx, 0, 0, 0, 0, 0, 20, 0, 0);
}

TEST(leftover_rows_and_columns_are_ignored) /* TESS-SIZE */
{
    pp_view x = batch(1, 3, 3, 1), y = batch(1, 1, 1, 1);
    float maximum;
    assert_ok(pp_tesseract_maxpool_f32(
        two_by_two, NULL, 0, &x, (float[]){1, 2, 9, 4, 3, 9, 9, 9, 9}, &y, &maximum, NULL, NULL));
    ASSERT_VALUES(float, &maximum, 4);
}

TEST(int8_keeps_minus_128) /* TESS-INT8 */
{
    pp_view x = batch(1, 1, 4, 1), y = batch(1, 1, 2, 1);
    int8_t maxima[2];
    int64_t steps[2];
    assert_ok(pp_tesseract_maxpool_i8((pp_tesseract_scale){.x = 2, .y = 1}, NULL, 0, &x,
                                      (int8_t[]){-128, -128, -3, 127}, &y, maxima, &y, steps));
    ASSERT_VALUES(int8_t, maxima, -128, 127);
    ASSERT_VALUES(int64_t, steps, 0, 3);
}

TEST(reconfig_stacks_columns_first) /* TESS-RECONFIG, TESS-RECONFIG-BACKWARD */
{
    pp_view x = batch(2, 2, 4, 1), y = batch(2, 1, 2, 4);
    float stacked[16], dx[16];
    for (int i = 0; i < 16; i++)
        stacked[i] = dx[i] = 77;
    assert_ok(pp_tesseract_reconfig_f32(two_by_two, two_sizes, 4, &x, two_images, &y, stacked));
    ASSERT_VALUES(float, stacked, 1, 8, 2, 7, 3, 6, 4, 5, -1, -3, -2, -4, 0, 0, 0, 0);
    assert_ok(pp_tesseract_reconfig_backward_f32(two_by_two, two_sizes, 4, &y, stacked, &x, dx));
    ASSERT_VALUES(float, dx, 1, 2, 3, 4, 8, 7, 6, 5, -1, -2, 77, 0, -3, -4, 77, 0);
}

TEST(int8_is_stacked_unchanged) /* TESS-RECONFIG, TESS-RECONFIG-BACKWARD, TESS-INT8 */
{
    static const int8_t images[] = {1, 2, 3, 127, 8, 7, 6, -128, -1, -2, 9, 99, -3, -4, 9, 99};
    pp_view x = batch(2, 2, 4, 1), y = batch(2, 1, 2, 4);
    int8_t stacked[16], dx[16];
    for (int i = 0; i < 16; i++)
        stacked[i] = dx[i] = 77;
    assert_ok(pp_tesseract_reconfig_i8(two_by_two, two_sizes, 4, &x, images, &y, stacked));
    ASSERT_VALUES(int8_t, stacked, 1, 8, 2, 7, 3, 6, 127, -128, -1, -3, -2, -4, 0, 0, 0, 0);
    assert_ok(pp_tesseract_reconfig_backward_i8(two_by_two, two_sizes, 4, &y, stacked, &x, dx));
    ASSERT_VALUES(int8_t, dx, 1, 2, 3, 127, 8, 7, 6, -128, -1, -2, 77, 0, -3, -4, 77, 0);
}

static const struct {
    pp_tesseract_scale scale;
    int64_t sizes[4], count;
    pp_status status;
    const char *words;
} bad_batches[] = {
    {{0, 2}, {0}, 0, {PP_RULE_TESSERACT_SCALE, 1, 0, 1}, "x_scale is 0"},
    {{2, -1}, {0}, 0, {PP_RULE_TESSERACT_SCALE, 0, -1, 1}, "y_scale is -1"},
    {{2, 3}, {0}, 0, {PP_RULE_TESSERACT_SMALL_IMAGE, 0, 2, 3}, "along y is 2"},
    {{5, 2}, {0}, 0, {PP_RULE_TESSERACT_SMALL_IMAGE, 1, 4, 5}, "along x is 4"},
    {{2, 2}, {2, 4, 1, 4}, 4, {PP_RULE_TESSERACT_SMALL_IMAGE, 0, 1, 2}, "along y is 1"},
    {{3, 2}, {2, 4, 2, 2}, 4, {PP_RULE_TESSERACT_SMALL_IMAGE, 1, 2, 3}, "along x is 2"},
    {{2, 2}, {2, 4, 2, 5}, 4, {PP_RULE_TESSERACT_EXTENT, 1, 4, 5}, "largest image's, 5"},
    {{2, 2}, {2, 3, 2, 2}, 4, {PP_RULE_TESSERACT_EXTENT, 1, 4, 3}, "largest image's, 3"},
    {{2, 2}, {3, 4, 2, 4}, 4, {PP_RULE_TESSERACT_EXTENT, 0, 2, 3}, "along y is 2"},
    {{2, 2}, {2, 4}, 2, {PP_RULE_TESSERACT_SIZE_COUNT, NO_AXIS, 2, 2}, "2 sizes"},
    {{2, 2}, {2, 4, 2}, 3, {PP_RULE_TESSERACT_SIZE_COUNT, NO_AXIS, 3, 2}, "3 sizes"},
};

LOOP_TEST(batches_that_are_refused, 0, COUNT_OF(bad_batches)) /* TESS-REFUSE */
{
    pp_view x = batch(2, 2, 4, 1), y = batch(2, 1, 2, 1), stacked = batch(2, 1, 2, 4);
    float out[16] = {7};
    int64_t steps[4] = {0};
    pp_shape shape;
#define BATCH bad_batches[_i].scale, bad_batches[_i].sizes, bad_batches[_i].count
    pp_status statuses[] = {
        pp_tesseract_shape(PP_TESSERACT_MAXPOOL, bad_batches[_i].scale, &x.shape,
                           bad_batches[_i].sizes, bad_batches[_i].count, &shape),
        pp_tesseract_maxpool_f32(BATCH, &x, two_images, &y, out, NULL, NULL),
        pp_tesseract_maxpool_backward_f32(BATCH, &y, two_images, &y, steps, &x, out),
        pp_tesseract_reconfig_f32(BATCH, &x, two_images, &stacked, out),
        pp_tesseract_reconfig_backward_f32(BATCH, &stacked, two_images, &x, out),
    };
    for (int i = 0; i < COUNT_OF(statuses); i++)
        assert_status(statuses[i], bad_batches[_i].status, bad_batches[_i].words);
    ck_assert_float_eq(out[0], 7);
}

static pp_status shape_of(int32_t type, pp_shape input)
{
    pp_shape output;
    return pp_tesseract_shape(type, two_by_two, &input, NULL, 0, &output);
}

TEST(shapes_and_steps_that_are_refused) /* TESS-REFUSE */
{
    assert_status(shape_of(2, SHAPE(1, 1, 2, 2)), STATUS(PP_RULE_TESSERACT_TYPE, NO_AXIS, 2, 0),
                  "neither");
    assert_status(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(1, 2, 2)),
                  STATUS(PP_RULE_RANK_MISMATCH, NO_AXIS, 3, 4), "4");
    assert_status(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(0, 1, 2, 2)), STATUS(PP_RULE_SIZE, 0, 0, 1),
                  "axis 0");
    assert_status(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(1, 0, 2, 2)), STATUS(PP_RULE_SIZE, 1, 0, 1),
                  "axis 1");
    assert_refusal(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(-2, 1, 2, 2)), PP_RULE_SIZE, 0, -2, 1);
    assert_refusal(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(1, -2, 2, 2)), PP_RULE_SIZE, 1, -2, 1);
    assert_status(shape_of(PP_TESSERACT_RECONFIG, SHAPE(2, 1, 32768, 32768)),
                  STATUS(PP_RULE_TESSERACT_INT32, NO_AXIS, 0, INT32_MAX), "in an int");
    assert_status(shape_of(PP_TESSERACT_MAXPOOL, SHAPE(1, INT64_MAX, 2, 2)),
                  STATUS(PP_RULE_TESSERACT_INT32, NO_AXIS, 0, INT32_MAX), "in an int");

    pp_view x = batch(1, 2, 2, 1), y = batch(1, 1, 1, 1), flat = row_major(SHAPE(1, 1, 4));
    float out[4] = {7, 7, 7, 7};
    int64_t steps[] = {-1, 4, INT64_MAX, 0};
    for (int i = 0; i < 3; i++)
        assert_status(pp_tesseract_maxpool_backward_f32(two_by_two, NULL, 0, &y, two_images, &y,
                                                        &steps[i], &x, out),
                      STATUS(PP_RULE_TESSERACT_TIME_STEP, NO_AXIS, steps[i], 0),
                      "outside the batch");
    assert_refusal(
        pp_tesseract_maxpool_backward_f32(two_by_two, NULL, 0, &y, two_images, &x, steps, &x, out),
        PP_RULE_SIZE_MISMATCH, 2, 2, 1);
    assert_refusal(
        pp_tesseract_maxpool_f32(two_by_two, NULL, 0, &x, two_images, &y, out, &x, steps),
        PP_RULE_SIZE_MISMATCH, 2, 2, 1);
    assert_refusal(pp_tesseract_reconfig_f32(two_by_two, NULL, 0, &flat, two_images, &y, out),
                   PP_RULE_RANK_MISMATCH, NO_AXIS, 3, 4);
    ASSERT_VALUES(float, out, 7, 7, 7, 7);
}

enum {
    ROOM = 3 * 9 * 9 * 3
};

static pp_view output_view(int32_t type, pp_tesseract_scale scale, const pp_view *x,
                           const int64_t *sizes, int32_t layout)
{
    pp_shape shape;
    assert_ok(pp_tesseract_shape(type, scale, &x->shape, sizes, 2 * x->shape.size[0], &shape));
    return dense_view(shape, layout);
}

static double dot(const float *a, const float *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

/* Both layers select, so <forward(x), dy> = <x, backward(dy)>, in either layout. */
LOOP_TEST(backward_is_the_adjoint, PP_LAYOUT_ROW_MAJOR, PP_LAYOUT_CHANNELS_LAST + 1)
{
    draw_seed(_i);
    for (int round = 0; round < 1000; round++) {
        pp_tesseract_scale scale;
        scale.x = draw(1, 3);
        scale.y = draw(1, 3);
        pp_shape shape = SHAPE(draw(1, 3), 0, 0, 0);
        shape.size[1] = draw(1, 3);
        int64_t sizes[6], count = 2 * shape.size[0], steps[ROOM];
        for (int i = 0; i < count; i++) {
            sizes[i] = draw(i % 2 ? scale.x : scale.y, 9);
            if (sizes[i] > shape.size[2 + i % 2])
                shape.size[2 + i % 2] = sizes[i];
        }
        float x[ROOM], dy[ROOM], y[ROOM], dx[ROOM] = {0};
        for (int i = 0; i < ROOM; i++) {
            x[i] = (float)draw(-999, 999);
            dy[i] = (float)draw(-999, 999);
        }
        pp_view in = dense_view(shape, _i);
        pp_view out = output_view(PP_TESSERACT_RECONFIG, scale, &in, sizes, _i);
        assert_ok(pp_tesseract_reconfig_f32(scale, sizes, count, &in, x, &out, y));
        assert_ok(pp_tesseract_reconfig_backward_f32(scale, sizes, count, &out, dy, &in, dx));
        ck_assert_double_eq(dot(y, dy, out.length), dot(x, dx, in.length));

        out = output_view(PP_TESSERACT_MAXPOOL, scale, &in, sizes, _i);
        assert_ok(pp_tesseract_maxpool_f32(scale, sizes, count, &in, x, &out, y, &out, steps));
        assert_ok(
            pp_tesseract_maxpool_backward_f32(scale, sizes, count, &out, dy, &out, steps, &in, dx));
        ck_assert_double_eq(dot(y, dy, out.length), dot(x, dx, in.length));
    }
}
