/* Shape inference with unknown sizes, on worked examples and against full inference. */
#include <stdbool.h>

#include "tests/support/random.h"
#include "tests/support/status.h"
#include "tests/support/tensors.h"

#define U PP_SIZE_UNKNOWN

enum {
    PROBLEMS = 3000,
    LONGEST = 40, /* of the completions that are tried */
};

static void assert_shape(pp_shape actual, pp_shape expected)
{
    ck_assert_int_eq(actual.rank, expected.rank);
    for (int axis = 0; axis < expected.rank; axis++)
        ck_assert_int_eq(actual.size[axis], expected.size[axis]);
}

static pp_pool pool_of(int32_t dialect, pp_pool_axis axis)
{
    pp_pool pool;
    assert_ok(pp_pool_init(&pool, dialect));
    pool.axis[0] = pool.axis[1] = pool.axis[2] = axis;
    return pool;
}

static const pp_pool_axis halving = {.kernel = 2, .stride = 2, .dilation = 1};

/* UNKNOWN-KEEP */
TEST(pooling_keeps_each_known_axis)
{
    pp_pool pool = pool_of(PP_POOL_ONNX, halving);
    pp_pool_geometry found;
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(1, 1, U, 6, 8), &found));
    assert_shape(found.output, SHAPE(1, 1, U, 3, 4));
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(U, U, 5), &found));
    assert_shape(found.output, SHAPE(U, U, 2));

    pool.windows = PP_WINDOWS_GLOBAL;
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(U, 3, U, 7), &found));
    assert_shape(found.output, SHAPE(U, 3, 1, 1));
    pool.windows = PP_WINDOWS_ADAPTIVE;
    pool.axis[0].output = 5;
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(2, 3, U), &found));
    assert_shape(found.output, SHAPE(2, 3, 5));
}
END_TEST

TEST(an_unknown_axis_has_only_explicit_pads)
{
    pp_pool pool = pool_of(PP_POOL_ONNX, (pp_pool_axis){3, 1, 1, .pad_begin = 2, .pad_end = 1});
    pp_pool_geometry found;
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(1, 1, U, 4), &found));
    ck_assert(found.pad_begin[0] == 2 && found.pad_end[0] == 1);
    pool.padding = PP_PADDING_SAME_UPPER;
    assert_ok(pp_pool_partial_shape(&pool, &SHAPE(1, 1, U, 4), &found));
    ck_assert(found.pad_begin[0] == 0 && found.pad_end[0] == 0);
    ck_assert(found.pad_begin[1] == 1 && found.pad_end[1] == 1);
}
END_TEST

/* UNKNOWN-REFUSE */
TEST(pooling_refuses_what_no_size_would_mend)
{
    pp_pool pool = pool_of(PP_POOL_PYTORCH, (pp_pool_axis){5, 1, 1, 0, 0, 0});
    pp_pool_geometry found = {.output.rank = 99};
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(U, U, U, 3), &found), PP_RULE_NO_WINDOW, 1,
                   -2, 0);
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(U, U), &found), PP_RULE_RANK_LOW, NO_AXIS, 2,
                   3);
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(-2, U, U), &found), PP_RULE_SIZE, 0, -2, 0);
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(U, -2, U), &found), PP_RULE_SIZE, 1, -2, 0);
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(U, U, -2), &found), PP_RULE_SIZE, 2, -2, 1);
    pool.axis[0].pad_end = 3;
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(1, 1, U), &found), PP_RULE_PAD_HIGH, 0, 3,
                   2);
    pool.axis[0].stride = INT64_MAX;
    assert_refusal(pp_pool_partial_shape(&pool, &SHAPE(1, 1, U), &found), PP_RULE_POOL_EXTENT, 0,
                   INT64_MAX, POWER(59));
    ck_assert_int_eq(found.output.rank, 99);
}
END_TEST

TEST(unpooling_keeps_each_known_axis)
{
    pp_pool pool = pool_of(PP_POOL_ONNX, halving);
    pp_shape found;
    pool.axis[0].pad_begin = pool.axis[0].pad_end = 1; /* too much for a size of 1 */
    assert_ok(pp_max_unpool_partial_shape(&pool, &SHAPE(U, 3, U, 4), &found));
    assert_shape(found, SHAPE(U, 3, U, 8));
    assert_refusal(pp_max_unpool_partial_shape(&pool, &SHAPE(U, 3, 1, U), &found),
                   PP_RULE_UNPOOL_SIZE, 0, 0, 1);
    assert_refusal(pp_max_unpool_partial_shape(&pool, &SHAPE(U, U), &found), PP_RULE_RANK_LOW,
                   NO_AXIS, 2, 3);
    pool.axis[0].kernel = 0;
    assert_refusal(pp_max_unpool_partial_shape(&pool, &SHAPE(1, 1, U), &found), PP_RULE_KERNEL, 0,
                   0, 1);
    pool.axis[0] = (pp_pool_axis){.kernel = 1};
    assert_refusal(pp_max_unpool_partial_shape(&pool, &SHAPE(1, 1, U), &found), PP_RULE_STRIDE, 0,
                   0, 1);
    pool.axis[0] = (pp_pool_axis){.kernel = 1, .stride = 1, .pad_end = -1};
    assert_refusal(pp_max_unpool_partial_shape(&pool, &SHAPE(1, 1, U), &found), PP_RULE_PAD_LOW, 0,
                   -1, 0);
}
END_TEST

TEST(regions_keep_their_bins)
{
    pp_roi roi;
    pp_shape found;
    assert_ok(pp_roi_init(&roi, PP_ROI_TORCHVISION_PS));
    roi.pooled[0] = roi.group[0] = 2;
    roi.pooled[1] = roi.group[1] = 3;
    roi.channels = PP_ROI_CHANNELS_PER_BIN;
    assert_ok(pp_roi_partial_shape(&roi, &SHAPE(U, 24, U, U), 7, &found));
    assert_shape(found, SHAPE(7, 4, 2, 3));
    assert_ok(pp_roi_partial_shape(&roi, &SHAPE(2, U, 9, 9), U, &found));
    assert_shape(found, SHAPE(U, U, 2, 3));
    assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(U, 25, U, U), U, &found), PP_RULE_ROI_CHANNELS,
                   NO_AXIS, 25, 6);
    assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(U, U, U), U, &found), PP_RULE_RANK_MISMATCH,
                   NO_AXIS, 3, 4);
    assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(U, U, U, U), -2, &found), PP_RULE_SIZE, 0, -2,
                   0);
}
END_TEST

TEST(an_unknown_batch_meets_each_demand_on_it)
{
    pp_roi roi;
    pp_shape found;
    assert_ok(pp_roi_init(&roi, PP_ROI_ONNX));
    roi.policy.few_boxes = PP_ROI_FEW_BOXES_REFUSE;
    assert_ok(pp_roi_partial_shape(&roi, &SHAPE(U, 1, 4, 4), 0, &found));
    assert_ok(pp_roi_partial_shape(&roi, &SHAPE(9, 1, 4, 4), U, &found));
    assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(9, U, U, U), 8, &found), PP_RULE_ROI_FEW_BOXES,
                   NO_AXIS, 8, 9);
    const int32_t one_image[] = {PP_ROI_IMAGE_IGNORED, PP_ROI_IMAGE_SKIPS_BOX};
    for (int i = 0; i < COUNT_OF(one_image); i++) {
        roi.policy.image = one_image[i];
        assert_ok(pp_roi_partial_shape(&roi, &SHAPE(U, 1, 4, 4), 3, &found));
        assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(2, U, U, U), U, &found),
                       PP_RULE_ROI_ONE_IMAGE, NO_AXIS, 2, 1);
        assert_refusal(pp_roi_partial_shape(&roi, &SHAPE(U, 1, 4, 4), 0, &found),
                       PP_RULE_ROI_FEW_BOXES, NO_AXIS, 0, 1);
    }
}
END_TEST

static pp_columns columns_of(int32_t dialect, int64_t kernel)
{
    pp_columns columns;
    assert_ok(pp_columns_init(&columns, dialect));
    columns.axis[0].kernel = columns.axis[1].kernel = kernel;
    return columns;
}

TEST(columns_keep_what_the_kernel_gives)
{
    pp_columns op = columns_of(PP_COLUMNS_ONNX, 3);
    pp_columns_geometry found;
    assert_ok(pp_im2col_partial_shape(&op, &SHAPE(U, 2, U, 5), &found));
    assert_shape(found.columns, SHAPE(U, 18, U));
    ck_assert(found.windows[0] == U && found.windows[1] == 3);
    assert_ok(pp_im2col_partial_shape(&op, &SHAPE(4, U, 4, 5), &found));
    assert_shape(found.columns, SHAPE(4, U, 6));
    assert_ok(pp_im2col_partial_shape(&op, &SHAPE(1, 0, U, 2), &found));
    assert_shape(found.columns, SHAPE(1, 0, 0));

    assert_ok(pp_col2im_partial_shape(&op, &SHAPE(U, 18, U), &SHAPE(4, 5), &found));
    assert_shape(found.image, SHAPE(U, 2, 4, 5));
    assert_shape(found.columns, SHAPE(U, 18, 6));
    assert_ok(pp_col2im_partial_shape(&op, &SHAPE(1, U, 6), &SHAPE(4, 5), &found));
    assert_shape(found.image, SHAPE(1, U, 4, 5));
    assert_ok(pp_col2im_partial_shape(&op, &SHAPE(1, U, 6), &SHAPE(U, 5), &found));
    assert_shape(found.image, SHAPE(1, U, U, 5));
}
END_TEST

TEST(columns_refuse_what_no_size_would_mend)
{
    pp_columns op = columns_of(PP_COLUMNS_PYTORCH, 3);
    pp_columns_geometry found;
    const pp_shape plane = SHAPE(4, 5);
    assert_refusal(pp_im2col_partial_shape(&op, &SHAPE(U, U, U, 2), &found), PP_RULE_NO_WINDOW, 1,
                   0, 1);
    assert_refusal(pp_im2col_partial_shape(&op, &SHAPE(U, U), &found), PP_RULE_RANK_LOW, NO_AXIS, 2,
                   3);
    assert_refusal(pp_im2col_partial_shape(&op, &(pp_shape){9, {0}}, &found), PP_RULE_RANK_HIGH,
                   NO_AXIS, 9, 8);
    assert_refusal(pp_im2col_partial_shape(&op, &SHAPE(-2, U, U), &found), PP_RULE_SIZE, 0, -2, 0);
    assert_refusal(pp_im2col_partial_shape(&op, &SHAPE(U, POWER(62), U), &found), PP_RULE_OVERFLOW,
                   NO_AXIS, 0, INT64_MAX);
    assert_refusal(pp_im2col_partial_shape(&op, &SHAPE(U, U, POWER(40), POWER(40)), &found),
                   PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, 10, U), &plane, &found),
                   PP_RULE_COLUMN_ROWS, 1, 10, 9);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, U, 7), &plane, &found),
                   PP_RULE_COLUMN_WINDOWS, 2, 7, 6);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, U, -2), &SHAPE(U), &found), PP_RULE_SIZE,
                   2, -2, 0);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, U), &plane, &found),
                   PP_RULE_RANK_MISMATCH, NO_AXIS, 2, 3);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, -2, U), &plane, &found), PP_RULE_SIZE, 1,
                   -2, 0);
    op.axis[0].stride = 0;
    assert_refusal(pp_im2col_partial_shape(&op, &plane, &found), PP_RULE_RANK_LOW, NO_AXIS, 2, 3);
    assert_refusal(pp_im2col_shape(&op, &plane, &found), PP_RULE_RANK_LOW, NO_AXIS, 2, 3);
    assert_refusal(pp_col2im_partial_shape(&op, &SHAPE(U, U, U), &SHAPE(U), &found), PP_RULE_STRIDE,
                   0, 0, 1);
}
END_TEST

/* One operation, with full and partial inference behind one signature. */
typedef struct {
    pp_pool pool;
    pp_columns columns;
} operation;

typedef pp_status inference(const operation *op, bool partial, const pp_shape *x, pp_shape *y);

static pp_status pooled(const operation *op, bool partial, const pp_shape *x, pp_shape *y)
{
    pp_pool_geometry found = {0};
    pp_status status = (partial ? pp_pool_partial_shape : pp_pool_shape)(&op->pool, x, &found);
    *y = found.output;
    return status;
}

static pp_status unpooled(const operation *op, bool partial, const pp_shape *x, pp_shape *y)
{
    return (partial ? pp_max_unpool_partial_shape : pp_max_unpool_shape)(&op->pool, x, y);
}

static pp_status unfolded(const operation *op, bool partial, const pp_shape *x, pp_shape *y)
{
    pp_columns_geometry found = {0};
    pp_status status =
        (partial ? pp_im2col_partial_shape : pp_im2col_shape)(&op->columns, x, &found);
    *y = found.columns;
    return status;
}

static operation drawn_operation(void)
{
    operation op;
    assert_ok(pp_pool_init(&op.pool, (int32_t)draw(PP_POOL_ONNX, PP_POOL_OPENVINO_ADAPTIVE)));
    assert_ok(pp_columns_init(&op.columns, (int32_t)draw(0, PP_COLUMNS_DARKNET_2016)));
    op.pool.windows = draw(0, 3) ? PP_WINDOWS_SLIDING : (int32_t)draw(1, 2);
    op.pool.padding = draw(0, 1) ? PP_PADDING_EXPLICIT : (int32_t)draw(1, 3);
    op.pool.ceil_mode = (int32_t)draw(0, 1);
    for (int axis = 0; axis < 2; axis++) {
        int64_t kernel = draw(0, 20) ? draw(1, 4) : 0, stride = draw(1, 3), dilation = draw(1, 2);
        int64_t begin = draw(0, 1), end = draw(0, 2);
        op.pool.axis[axis] = (pp_pool_axis){kernel, stride, dilation, begin, end, draw(1, 4)};
        op.columns.axis[axis] = (pp_columns_axis){kernel, stride, dilation, begin, end};
    }
    return op;
}

/* UNKNOWN-SOUND, UNKNOWN-KEEP and UNKNOWN-REFUSE: with one unknown size, partial inference accepts
 * just what some completion makes valid, and knows just the sizes on which all of those agree. */
LOOP_TEST(partial_inference_is_what_all_completions_share, 0, 3)
{
    inference *infer = (inference *[]){pooled, unpooled, unfolded}[_i];
    draw_seed((uint64_t)_i);
    int accepted = 0;
    for (int64_t problem = 0; problem < thinned(PROBLEMS); problem++) {
        operation op = drawn_operation();
        pp_shape x = SHAPE(draw(1, 3), draw(1, 3), draw(1, 7), draw(1, 7)), y = {0}, shared = {0};
        int64_t *size = &x.size[draw(0, 3)];
        for (*size = 1; *size <= LONGEST; ++*size) {
            if (infer(&op, false, &x, &y).rule != PP_OK)
                continue;
            shared = shared.rank ? shared : y;
            for (int axis = 0; axis < y.rank; axis++)
                shared.size[axis] = y.size[axis] == shared.size[axis] ? y.size[axis] : U;
        }
        *size = U;
        ck_assert_int_eq(infer(&op, true, &x, &y).rule == PP_OK, shared.rank > 0);
        if (shared.rank > 0)
            assert_shape(y, shared);
        accepted += shared.rank > 0;
    }
    ck_assert_int_gt(accepted, thinned(PROBLEMS) / 3);
}
END_TEST
