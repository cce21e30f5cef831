/* ROI-REFUSE: each refusal names its rule, and writes nothing. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/roi/calls.h"

static void assert_refused(pp_status status, int32_t rule, const tensor *output)
{
    char message[256];
    pp_status_message(status, message, sizeof message);
    ck_assert_msg(status.rule == rule, "expected rule %d, not: %s", rule, message);
    ck_assert(is_unwritten(output));
}

/* The bad box comes second, so a kernel that checked as it went would have written by then. */
static const struct {
    int32_t dialect, method, rule;
    double box[5];
} bad_boxes[] = {
    /* ROI-IMAGE */
    {PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_IMAGE, {1, 0, 0, 1, 1}},
    {PP_ROI_CAFFE, PP_ROI_MAX, PP_RULE_ROI_IMAGE, {-1, 0, 0, 1, 1}},
    {PP_ROI_ONNX, PP_ROI_MAX, PP_RULE_ROI_IMAGE, {1e30, 0, 0, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_IMAGE, {-2, 0, 0, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_IMAGE, {NAN, 0, 0, 1, 1}},
    /* ROI-FINITE */
    {PP_ROI_ONNX, PP_ROI_MAX, PP_RULE_ROI_NOT_FINITE, {0, NAN, 0, 1, 1}},
    {PP_ROI_CLDNN_GROUPS, PP_ROI_AVERAGE, PP_RULE_ROI_NOT_FINITE, {0, 0, 0, 1, INFINITY}},
    {PP_ROI_CLDNN, PP_ROI_MAX, PP_RULE_ROI_NOT_FINITE, {0, 0, 0, -INFINITY, 1}},
    {PP_ROI_MKLDNN, PP_ROI_BILINEAR, PP_RULE_ROI_NOT_FINITE, {0, 0, NAN, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_BILINEAR, PP_RULE_ROI_NOT_FINITE, {0, 0, 0, 3e38, 1}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_MAX, PP_RULE_ROI_NOT_FINITE, {0, 0, 0, 1, NAN}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_NOT_FINITE, {0, -3e38, 0, 3e38, 1}},
    /* BIN-FAR */
    {PP_ROI_TORCHVISION, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, {0, 0, 0, 1e30, 1}},
    {PP_ROI_TORCHVISION, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, {0, -2e9, 0, 2e9, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, {0, 0, 0, 2e9, 1}},
    {PP_ROI_OPENVINO_PS, PP_ROI_AVERAGE, PP_RULE_ROI_FAR_BOX, {0, 0, -1e30, 1, 1}},
    /* ALIGN-LIMIT, ALIGN-EMPTY */
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_SAMPLES, {0, 0, 0, 1e30, 1e30}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_SAMPLES, {0, 0, 0, 0, 1e9}},
    {PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_NEGATIVE_GRID, {0, 3, 0, 0, 3}},
};

LOOP_TEST(a_bad_box_is_named, 0, COUNT_OF(bad_boxes))
{
    pp_roi roi = new_roi(bad_boxes[_i].dialect, bad_boxes[_i].method, 2, 2);
    roi.aligned = 1;
    const double *b = bad_boxes[_i].box;
    tensor x = ramp(F32, SHAPE(1, 1, 4, 4), 0, 1);
    tensor boxes = BOXES(F32, 0, 0, 0, 1, 1, b[0], b[1], b[2], b[3], b[4]);
    tensor y = new_tensor(F32, SHAPE(2, 1, 2, 2), ROW_MAJOR);
    tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
    pp_status status = forward(&roi, &x, &boxes, NULL, &y, &indices);
    assert_refused(status, bad_boxes[_i].rule, &y);
    ck_assert(is_unwritten(&indices));
    ck_assert_int_eq(status.value, 1);
}

static int32_t shape_rule(pp_roi roi, pp_shape input, int64_t boxes)
{
    pp_shape output = {.rank = -7};
    pp_status status = pp_roi_shape(&roi, &input, boxes, &output);
    ck_assert_int_eq(output.rank, status.rule == PP_OK ? 4 : -7);
    return status.rule;
}

/* ROI-SHAPE, ROI-ATTRIBUTES, ROI-CHANNELS, BILINEAR-SINGLE, MKLDNN-SWAP */
TEST(shape_inference_refuses)
{
    const pp_shape x = SHAPE(1, 4, 5, 5);
    const pp_roi plain = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 2, 2);
    ck_assert_int_eq(shape_rule(plain, SHAPE(0, 0, 1, 1), 0), PP_OK);
    ck_assert_int_eq(shape_rule(plain, SHAPE(4, 5, 5), 1), PP_RULE_RANK_MISMATCH);
    ck_assert_int_eq(shape_rule(plain, SHAPE(1, -1, 5, 5), 1), PP_RULE_SIZE);
    ck_assert_int_eq(shape_rule(plain, SHAPE(1, 1, 5, 0), 1), PP_RULE_SIZE);
    ck_assert_int_eq(shape_rule(plain, x, -1), PP_RULE_SIZE);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_ONNX, PP_ROI_MAX, 2, 0), x, 1), PP_RULE_ROI_POOLED);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_ONNX, PP_ROI_MAX, INT64_MAX, 1), x, 1),
                     PP_RULE_ROI_ATTRIBUTE);
    ck_assert_int_eq(
        shape_rule(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_AVERAGE, 1, 3), x, 1),
        PP_RULE_ROI_CHANNELS);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_MKLDNN, PP_ROI_BILINEAR, 2, 1), x, 1),
                     PP_RULE_ROI_SINGLE);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_CLDNN_BILINEAR, PP_ROI_BILINEAR, 1, 2), x, 1),
                     PP_RULE_ROI_SINGLE);

    const pp_shape two = SHAPE(2, 4, 5, 5);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_CLDNN, PP_ROI_MAX, 1, 1), two, 2),
                     PP_RULE_ROI_ONE_IMAGE);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_MKLDNN, PP_ROI_MAX, 1, 1), two, 1),
                     PP_RULE_ROI_FEW_BOXES);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_MKLDNN, PP_ROI_MAX, 1, 1), two, 2), PP_OK);
    ck_assert_int_eq(shape_rule(new_roi(PP_ROI_MKLDNN_JIT, PP_ROI_MAX, 1, 1), two, 1), PP_OK);

    pp_roi roi = new_sensitive_roi(PP_ROI_CLDNN_GROUPS, PP_ROI_MAX, 2, 2);
    roi.pooled[1] = 3;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_ROI_PAST_GROUP);
    roi.channels = PP_ROI_CHANNELS_PER_PART;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_ROI_PARTS);
    roi.group[0] = 0;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_ROI_GROUP);
    roi.margin[1] = -1;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_ROI_MARGIN);
    roi.method = PP_ROI_ALIGN_MAX + 1;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_CHOICE);
    roi.policy.reserved[COUNT_OF(roi.policy.reserved) - 1] = 1;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_RESERVED);
    roi = plain;
    roi.reserved[COUNT_OF(roi.reserved) - 1] = 1;
    ck_assert_int_eq(shape_rule(roi, x, 1), PP_RULE_RESERVED);
}

/* CALL-CHOICE */
TEST(exactly_the_named_choices_and_dialects_are_accepted)
{
    int32_t axis = 0;
    for (; pp_roi_axis_name(axis); axis++) {
        for (int32_t choice = -1; choice < 9; choice++) {
            pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 1);
            *pp_roi_axis_field(&roi.policy, axis) = choice;
            ck_assert_int_eq(shape_rule(roi, SHAPE(1, 1, 1, 1), 1),
                             pp_roi_choice_name(axis, choice) ? PP_OK : PP_RULE_CHOICE);
        }
    }
    ck_assert_int_eq(axis, offsetof(pp_roi_policy, reserved) / sizeof(int32_t));
    for (int32_t dialect = -1; dialect < 32; dialect++) {
        pp_roi roi;
        const char *name = pp_roi_dialect_name(dialect);
        assert_rule(pp_roi_init(&roi, dialect), name ? PP_OK : PP_RULE_CHOICE);
        ck_assert_int_eq(pp_roi_dialect_named(name), name ? dialect : -1);
    }
}

/* MKLDNN-DESCRIPTOR, CLDNN-GROUP */
TEST(descriptors_refuse_as_their_systems_do)
{
    pp_roi roi;
    for (int32_t kind = -1; kind <= 3; kind++) {
        for (int32_t algorithm = -1; algorithm <= 2; algorithm++) {
            int32_t expected = kind != PP_MKLDNN_FORWARD_INFERENCE ? PP_RULE_MKLDNN_PROPAGATION
                               : algorithm < 0 || algorithm > 1    ? PP_RULE_MKLDNN_ALGORITHM
                                                                   : PP_OK;
            assert_rule(pp_mkldnn_roi_init(&roi, kind, algorithm, -5, 0, NAN), expected);
        }
    }
    assert_rule(pp_cldnn_roi_init(&roi, PP_CLDNN_MAX, 1, 1, 1, -1), PP_RULE_CLDNN_GROUP);
    assert_rule(pp_cldnn_roi_init(&roi, PP_CLDNN_BILINEAR + 1, 1, 1, 1, 0), PP_RULE_CHOICE);
}

LOOP_TEST(tensors_must_fit_the_operation, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 1);
    tensor x = ramp(_i, SHAPE(1, 2, 2, 2), 0, 1), box = BOXES(_i, 0, 0, 0, 1, 1);
    tensor y = new_tensor(_i, SHAPE(1, 2, 1, 1), ROW_MAJOR);
    tensor corners = ramp(_i, SHAPE(1, 4), 0, 0),
           wide = new_tensor(I64, SHAPE(1, 2, 1, 2), ROW_MAJOR);
    tensor two_images = ramp(I64, SHAPE(2), 0, 0), late_image = ramp(I64, SHAPE(1), 1, 0);
    assert_refused(forward(&roi, &x, &corners, NULL, &y, NULL), PP_RULE_SIZE_MISMATCH, &y);
    assert_refused(forward(&roi, &x, &corners, &two_images, &y, NULL), PP_RULE_SIZE_MISMATCH, &y);
    assert_refused(forward(&roi, &x, &corners, &late_image, &y, NULL), PP_RULE_ROI_IMAGE, &y);
    assert_refused(forward(&roi, &x, &box, NULL, &y, &wide), PP_RULE_SIZE_MISMATCH, &y);
    tensor *const each[] = {&x, &box, &y};
    for (int i = 0; i < COUNT_OF(each); i++) {
        each[i]->view.length--;
        assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), PP_RULE_LENGTH, &y);
        each[i]->view.length++;
    }
}

/* ROIGRAD-INDEX, CALL-WORKSPACE */
LOOP_TEST(gradients_refuse, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 2);
    tensor dy = ramp(_i, SHAPE(1, 1, 1, 2), 1, 0), box = BOXES(_i, 0, 0, 0, 1, 1);
    tensor dx = new_tensor(_i, SHAPE(1, 1, 2, 2), ROW_MAJOR);
    tensor high = ramp(I64, dy.view.shape, 3, 1), low = ramp(I64, dy.view.shape, -1, -1);
    assert_refused(backward(&roi, &dy, &box, &high, &dx), PP_RULE_ROI_INDEX, &dx);
    assert_refused(backward(&roi, &dy, &box, &low, &dx), PP_RULE_ROI_INDEX, &dx);
    assert_refused(backward(&roi, &dy, &box, NULL, &dx), PP_RULE_ROI_NO_INDICES, &dx);

    roi.method = PP_ROI_AVERAGE;
    tensor channels = ramp(I64, dy.view.shape, 0, 1), stray = BOXES(_i, 1, 0, 0, 1, 1);
    assert_refused(backward(&roi, &dy, &box, &channels, &dx), PP_RULE_ROI_INDEX, &dx);
    assert_refused(backward(&roi, &dy, &stray, NULL, &dx), PP_RULE_ROI_IMAGE, &dx);
    if (_i == F16) {
        float workspace[3];
        assert_refused(pp_roi_pool_backward_f16(&roi, &dy.view, dy.data, &box.view, box.data, NULL,
                                                NULL, NULL, NULL, &dx.view, dx.data, workspace, 3),
                       PP_RULE_WORKSPACE, &dx);
    }
    roi.method = PP_ROI_BILINEAR;
    assert_refused(backward(&roi, &dy, &box, NULL, &dx), PP_RULE_ROI_NO_GRADIENT, &dx);
}

LOOP_TEST(quantisation_must_make_sense, I8, U8 + 1)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION_QUANTISED, PP_ROI_MAX, 1, 1);
    tensor x = ramp(_i, SHAPE(1, 1, 2, 2), 0, 1), box = BOXES(F32, 0, 0, 0, 1, 1);
    tensor y = new_tensor(_i, SHAPE(1, 1, 1, 1), ROW_MAJOR);
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), PP_RULE_ROI_INTEGER_METHOD, &y);
    roi.method = PP_ROI_ALIGN_AVERAGE;
    roi.zero_point = _i == I8 ? 128 : -1;
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), PP_RULE_ZERO_POINT, &y);
    roi.quantum = NAN;
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), PP_RULE_ROI_QUANTUM, &y);
}

TEST(every_rule_has_a_sentence_of_its_own)
{
    for (int32_t rule = PP_RULE_ROI_POOLED; rule <= PP_RULE_ROI_QUANTUM; rule++) {
        char message[256], number[16];
        pp_status_message((pp_status){rule, 0, 1, 2}, message, sizeof message);
        snprintf(number, sizeof number, "%d", rule);
        ck_assert_msg(!strstr(message, number) && !strchr(message, '{'), "%s", message);
    }
}
