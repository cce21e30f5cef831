/* ROI operators at the edges of their rules. Values are worked from the formulas of spec/. */
#include <float.h>
#include <math.h>

#include "tests/roi/calls.h"
#include "tests/support/status.h"

/* ROI-SHAPE, ROI-IMAGE, CLDNN-MODE */
TEST(refusals_name_their_axis)
{
    pp_shape output;
    pp_roi roi = new_roi(PP_ROI_CLDNN_BILINEAR, PP_ROI_BILINEAR, 2, 2);
    for (int axis = 0; axis < 4; axis++) {
        pp_shape input = SHAPE(1, 1, 1, 1);
        input.size[axis] = axis < 2 ? -1 : 0;
        assert_refusal(pp_roi_shape(&roi, &input, 1, &output), PP_RULE_SIZE, axis, input.size[axis],
                       input.size[axis] + 1);
    }
    assert_refusal(pp_roi_shape(&roi, &SHAPE(3, 1, 1, 1), 4, &output), PP_RULE_ROI_ONE_IMAGE,
                   NO_AXIS, 3, 1);
    assert_refusal(pp_cldnn_roi_init(&roi, PP_CLDNN_MAX - 1, 1, 1, 1, 0), PP_RULE_CHOICE, NO_AXIS,
                   -1, PP_CLDNN_BILINEAR);
}

/* ROI-FINITE, BIN-FAR */
TEST(locating_a_tap_refuses_as_a_kernel_does)
{
    const pp_shape x = SHAPE(1, 1, 4, 4);
    pp_roi roi = new_roi(PP_ROI_CAFFE, PP_ROI_MAX, 1, 1);
    pp_roi_tap tap = {.count = 7};
    assert_refusal(pp_roi_locate(&roi, &SHAPE(4, 4), 0, 0, 1, 0, 0, &tap), PP_RULE_RANK_MISMATCH,
                   NO_AXIS, 2, 4);
    assert_refusal(pp_roi_locate(&roi, &x, -1, 0, 1, 0, 0, &tap), PP_RULE_CHOICE, NO_AXIS, -1, 1);
    assert_refusal(pp_roi_locate(&roi, &x, 2, 0, 1, 0, 0, &tap), PP_RULE_CHOICE, NO_AXIS, 2, 1);
    assert_refusal(pp_roi_locate(&roi, &x, 1, NAN, 1, 0, 0, &tap), PP_RULE_ROI_NOT_FINITE, 1, 0, 0);
    /* Both corners fit 32 bits, but an inverted box ends one cell after its start. */
    assert_refusal(pp_roi_locate(&roi, &x, 0, INT32_MAX, 0, 0, 0, &tap), PP_RULE_ROI_FAR_BOX, 0, 0,
                   0);
    ck_assert_int_eq(tap.count, 7);
    assert_ok(pp_roi_locate(&roi, &x, 0, INT32_MAX - 1, 0, 0, 0, &tap));
}

/* BILINEAR-POSITION. The middle of three samples is at 0.5 (4 - 1). */
TEST(a_bilinear_bin_has_one_tap)
{
    pp_roi roi = new_roi(PP_ROI_MKLDNN, PP_ROI_BILINEAR, 3, 3);
    pp_roi_tap tap;
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 4, 4), 0, 0, 1, 1, 0, &tap));
    ck_assert(tap.count == 1 && tap.inside && tap.low == 1 && tap.high == 2);
    ck_assert_double_eq(tap.fraction, 0.5);
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 4, 4), 0, 0, 1, 1, -1, &tap));
    ck_assert(tap.count == 1 && !tap.inside);
}

/* ROI-PRECISION. Float32 has 24 bits and float16 has 11, and halves go to even. */
static const struct {
    int32_t precision;
    int64_t corner, cell;
} corners[] = {
    {PP_ROI_PRECISION_WIDE, 16777217, 16777217},  {PP_ROI_PRECISION_ELEMENT, 16777217, 16777217},
    {PP_ROI_PRECISION_FLOAT, 16777217, 16777216}, {PP_ROI_PRECISION_FLOAT, 2049, 2049},
    {PP_ROI_PRECISION_FLOAT16, 2049, 2048},
};

LOOP_TEST(precision_moves_a_corner, 0, COUNT_OF(corners))
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 1);
    roi.policy.precision = corners[_i].precision;
    double corner = (double)corners[_i].corner;
    pp_roi_tap tap;
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 1 << 25, 1), 0, corner, corner, 0, 0, &tap));
    ck_assert_int_eq(tap.low, corners[_i].cell);
}

/* ALIGN-AVERAGE. Each sample is one cell. Row by row, 2^24 + 1 rounds to 2^24 and one 1 is left. */
TEST(samples_are_added_row_by_row)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 1, 1);
    roi.aligned = 1;
    tensor x = tensor_of(F32, SHAPE(1, 1, 2, 2), VALUES(0x1p24, 1, -0x1p24, 1));
    tensor box = BOXES(F32, 0, 0, 0, 2, 2), y = pooled(&roi, &x, &box);
    assert_values(&y, VALUES(0.25));
}

/* ALIGN-MAX, MAX-START. The one sample weighs each cell by a quarter. */
TEST(a_maximum_of_samples_has_a_start)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_ALIGN_MAX, 1, 1);
    roi.aligned = 0;
    tensor x = ramp(F32, SHAPE(1, 1, 2, 2), -INFINITY, 0), box = BOXES(F32, 0, 0, 0, 1, 1);
    roi.policy.start = PP_START_FIRST_TAP;
    tensor y = pooled(&roi, &x, &box);
    assert_values(&y, VALUES(-INFINITY));
    roi.policy.start = PP_START_LOWEST;
    y = pooled(&roi, &x, &box);
    assert_values(&y, VALUES(-FLT_MAX));
}

/* ROIGRAD-ALIGN, ALIGN-EMPTY. The first box has samples at (0.25, 0.5) and (0.25, 1.5), of which
 * the second is clamped to column 1. The second box lies outside, and the third has -1 samples. */
LOOP_TEST(a_delta_is_shared_by_weight, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, 1, 1);
    roi.aligned = 1;
    tensor boxes = BOXES(_i, 0, 0.5, 0.25, 2.5, 1.25, 0, 9, 9, 10, 10, 0, 1, 0, 0, 1);
    tensor dy = ramp(_i, SHAPE(3, 1, 1, 1), 16, 0);
    tensor dx = new_tensor(_i, SHAPE(1, 1, 2, 2), ROW_MAJOR);
    assert_ok(backward(&roi, &dy, &boxes, NULL, &dx));
    assert_values(&dx, VALUES(3, 3 + 6, 1, 1 + 2));
}

/* CALL-REFUSE, ROIGRAD-INDEX */
LOOP_TEST(a_gradient_checks_each_tensor, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 1);
    tensor dy = ramp(_i, SHAPE(1, 1, 1, 1), 1, 0), box = BOXES(_i, 0, 0, 0, 1, 1);
    tensor indices = ramp(I64, dy.view.shape, 0, 0);
    tensor dx = new_tensor(_i, SHAPE(1, 1, 2, 2), ROW_MAJOR);
    tensor *const each[] = {&dy, &box, &indices, &dx};
    for (int i = 0; i < COUNT_OF(each); i++) {
        each[i]->view.length--;
        assert_refusal(backward(&roi, &dy, &box, &indices, &dx), PP_RULE_LENGTH, NO_AXIS,
                       each[i]->cells - 1, each[i]->cells);
        each[i]->view.length++;
    }
    roi.method = PP_ROI_ALIGN_MAX;
    assert_refusal(backward(&roi, &dy, &box, &indices, &dx), PP_RULE_ROI_NO_GRADIENT, NO_AXIS,
                   PP_ROI_ALIGN_MAX, 0);
    ck_assert(is_unwritten(&dx));
}

/* CALL-OVERFLOW, CALL-WORKSPACE. There is no image, but a plane would have 2^80 cells. */
TEST(a_gradient_without_images_may_have_vast_planes)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 1);
    const pp_view dy = {.shape = SHAPE(0, 1, 1, 1)}, boxes = {.shape = SHAPE(0, 5)};
    const pp_view dx = {.shape = SHAPE(0, 1, INT64_C(1) << 40, INT64_C(1) << 40)};
    assert_ok(
        pp_roi_pool_backward_f32(&roi, &dy, NULL, &boxes, NULL, NULL, NULL, &dy, NULL, &dx, NULL));
    assert_refusal(pp_roi_pool_backward_f16(&roi, &dy, NULL, &boxes, NULL, NULL, NULL, &dy, NULL,
                                            &dx, NULL, NULL, 0),
                   PP_RULE_OVERFLOW, NO_AXIS, 0, INT64_MAX);
}

/* ALIGN-QUANTISED, ALIGN-OUTSIDE */
LOOP_TEST(quantised_samples_below_the_image_give_the_zero_point, I8, U8 + 1)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION_QUANTISED, PP_ROI_ALIGN_AVERAGE, 1, 1);
    roi.zero_point = 5;
    tensor x = ramp(_i, SHAPE(1, 1, 2, 2), 9, 0);
    tensor boxes = BOXES(F32, 0, 0, 0, 1, 1, 0, 0, 9, 1, 10), y = pooled(&roi, &x, &boxes);
    assert_values(&y, VALUES(9, 5));

    assert_refusal(forward(&roi, &x, &boxes, NULL, &x, NULL), PP_RULE_SIZE_MISMATCH, 0, 1, 2);
    roi.quantum = INFINITY;
    assert_refusal(forward(&roi, &x, &boxes, NULL, &y, NULL), PP_RULE_ROI_QUANTUM, NO_AXIS, 0, 0);
}
