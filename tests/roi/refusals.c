/* ROI-REFUSE: each refusal names its rule, and writes nothing. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/roi/calls.h"
#include "tests/support/status.h"

#define assert_refused(call, output, rule, axis, value, limit)                                     \
    do {                                                                                           \
        assert_refusal(call, rule, axis, value, limit);                                            \
        ck_assert(is_unwritten(output));                                                           \
    } while (0)

/* The bad box comes third, so a kernel that checked as it went would have written by then. */
static const struct {
    int32_t dialect, method, rule, axis;
    double box[5];
} bad_boxes[] = {
    /* ROI-IMAGE */
    {PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_IMAGE, NO_AXIS, {1, 0, 0, 1, 1}},
    {PP_ROI_CAFFE, PP_ROI_MAX, PP_RULE_ROI_IMAGE, NO_AXIS, {-1, 0, 0, 1, 1}},
    {PP_ROI_ONNX, PP_ROI_MAX, PP_RULE_ROI_IMAGE, NO_AXIS, {1e30, 0, 0, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_IMAGE, NO_AXIS, {-2, 0, 0, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_IMAGE, NO_AXIS, {NAN, 0, 0, 1, 1}},
    /* ROI-FINITE */
    {PP_ROI_ONNX, PP_ROI_MAX, PP_RULE_ROI_NOT_FINITE, 1, {0, NAN, 0, 1, 1}},
    {PP_ROI_CLDNN_GROUPS, PP_ROI_AVERAGE, PP_RULE_ROI_NOT_FINITE, 0, {0, 0, 0, 1, INFINITY}},
    {PP_ROI_CLDNN, PP_ROI_MAX, PP_RULE_ROI_NOT_FINITE, 1, {0, 0, 0, -INFINITY, 1}},
    {PP_ROI_MKLDNN, PP_ROI_BILINEAR, PP_RULE_ROI_NOT_FINITE, 0, {0, 0, NAN, 1, 1}},
    {PP_ROI_MKLDNN, PP_ROI_BILINEAR, PP_RULE_ROI_NOT_FINITE, 1, {0, 0, 0, 3e38, 1}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_MAX, PP_RULE_ROI_NOT_FINITE, 0, {0, 0, 0, 1, NAN}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_NOT_FINITE, 1, {0, -3e38, 0, 3e38, 1}},
    /* BIN-FAR */
    {PP_ROI_TORCHVISION, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, 1, {0, 0, 0, 1e30, 1}},
    {PP_ROI_TORCHVISION, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, 1, {0, -2e9, 0, 2e9, 1}},
    {PP_ROI_MKLDNN, PP_ROI_MAX, PP_RULE_ROI_FAR_BOX, 1, {0, 0, 0, 2e9, 1}},
    {PP_ROI_OPENVINO_PS, PP_ROI_AVERAGE, PP_RULE_ROI_FAR_BOX, 0, {0, 0, -1e30, 1, 1}},
    /* ALIGN-LIMIT, ALIGN-EMPTY */
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_SAMPLES, NO_AXIS, {0, 0, 0, 1e30, 1e30}},
    {PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_SAMPLES, NO_AXIS, {0, 0, 0, 0, 1e9}},
    {PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, PP_RULE_ROI_NEGATIVE_GRID, NO_AXIS, {0, 3, 0, 0, 3}},
};

LOOP_TEST(a_bad_box_is_named, 0, COUNT_OF(bad_boxes))
{
    pp_roi roi = new_roi(bad_boxes[_i].dialect, bad_boxes[_i].method, 2, 2);
    roi.aligned = 1;
    const double *b = bad_boxes[_i].box;
    tensor x = ramp(F32, SHAPE(1, 1, 4, 4), 0, 1);
    tensor boxes = BOXES(F32, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, b[0], b[1], b[2], b[3], b[4]);
    tensor y = new_tensor(F32, SHAPE(3, 1, 2, 2), ROW_MAJOR);
    tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
    const int32_t rule = bad_boxes[_i].rule;
    const int64_t limit = rule == PP_RULE_ROI_IMAGE     ? 1
                          : rule == PP_RULE_ROI_SAMPLES ? POWER(24)
                                                        : 0;
    assert_refused(forward(&roi, &x, &boxes, NULL, &y, &indices), &y, rule, bad_boxes[_i].axis, 2,
                   limit);
    ck_assert(is_unwritten(&indices));
}

static pp_status infer(pp_roi roi, pp_shape input, int64_t boxes)
{
    pp_shape output = {.rank = -7};
    pp_status status = pp_roi_shape(&roi, &input, boxes, &output);
    ck_assert_int_eq(output.rank, status.rule == PP_OK ? 4 : -7);
    return status;
}

/* ROI-SHAPE, ROI-IMAGE, MKLDNN-SWAP */
TEST(shape_inference_refuses_sizes)
{
    const pp_roi plain = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 2, 2);
    assert_ok(infer(plain, SHAPE(0, 0, 1, 1), 0));
    assert_refusal(infer(plain, SHAPE(4, 5, 5), 1), PP_RULE_RANK_MISMATCH, NO_AXIS, 3, 4);
    assert_refusal(infer(plain, SHAPE(1, -2, 5, 5), 1), PP_RULE_SIZE, 1, -2, 0);
    assert_refusal(infer(plain, SHAPE(1, 1, 5, -2), 1), PP_RULE_SIZE, 3, -2, 1);
    assert_refusal(infer(plain, SHAPE(1, 4, 5, 5), -1), PP_RULE_SIZE, 0, -1, 0);

    const pp_shape two = SHAPE(2, 4, 5, 5);
    const pp_roi mkldnn = new_roi(PP_ROI_MKLDNN, PP_ROI_MAX, 1, 1);
    assert_refusal(infer(new_roi(PP_ROI_CLDNN, PP_ROI_MAX, 1, 1), two, 2), PP_RULE_ROI_ONE_IMAGE,
                   NO_AXIS, 2, 1);
    assert_refusal(infer(mkldnn, two, 1), PP_RULE_ROI_FEW_BOXES, NO_AXIS, 1, 2);
    assert_ok(infer(mkldnn, two, 2));
    assert_ok(infer(new_roi(PP_ROI_MKLDNN_JIT, PP_ROI_MAX, 1, 1), two, 1));
}

/* ROI-ATTRIBUTES, ROI-CHANNELS, BILINEAR-SINGLE */
TEST(shape_inference_refuses_attributes)
{
    const pp_shape x = SHAPE(1, 4, 5, 5);
    assert_refusal(infer(new_roi(PP_ROI_ONNX, PP_ROI_MAX, 2, 0), x, 1), PP_RULE_ROI_POOLED, 1, 0,
                   1);
    assert_refusal(infer(new_roi(PP_ROI_ONNX, PP_ROI_MAX, INT64_MAX, 1), x, 1),
                   PP_RULE_ROI_ATTRIBUTE, 0, INT64_MAX, INT32_MAX);
    assert_refusal(infer(new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, POWER(31)), x, 1),
                   PP_RULE_ROI_ATTRIBUTE, 1, POWER(31), INT32_MAX);
    assert_refusal(infer(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_AVERAGE, 1, 3), x, 1),
                   PP_RULE_ROI_CHANNELS, NO_AXIS, 4, 3);
    assert_refusal(infer(new_roi(PP_ROI_MKLDNN, PP_ROI_BILINEAR, 2, 1), x, 1), PP_RULE_ROI_SINGLE,
                   1, 1, 2);
    assert_refusal(infer(new_roi(PP_ROI_CLDNN_BILINEAR, PP_ROI_BILINEAR, 1, 2), x, 1),
                   PP_RULE_ROI_SINGLE, 0, 1, 2);

    pp_roi roi = new_sensitive_roi(PP_ROI_CLDNN_GROUPS, PP_ROI_AVERAGE, 2, 2);
    roi.pooled[1] = 3;
    assert_refusal(infer(roi, x, 1), PP_RULE_ROI_PAST_GROUP, NO_AXIS, 4, 4);
    roi.pooled[0] = 3;
    assert_refusal(infer(roi, x, 1), PP_RULE_ROI_PAST_GROUP, NO_AXIS, 6, 4);
    roi.channels = PP_ROI_CHANNELS_PER_PART;
    assert_refusal(infer(roi, x, 1), PP_RULE_ROI_PARTS, NO_AXIS, PP_ROI_AVERAGE, PP_ROI_BILINEAR);
    roi.group[0] = 0;
    assert_refusal(infer(roi, x, 1), PP_RULE_ROI_GROUP, 0, 0, 1);
    roi.margin[1] = -1;
    assert_refusal(infer(roi, x, 1), PP_RULE_ROI_MARGIN, 1, -1, 0);
}

enum {
    POLICIES = offsetof(pp_roi_policy, reserved) / sizeof(int32_t)
};

/* CALL-CHOICE */
TEST(a_bad_choice_or_reserved_field_is_numbered)
{
    const pp_shape x = SHAPE(1, 4, 5, 5);
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 2, 2);
    roi.channels = -2;
    assert_refusal(infer(roi, x, 1), PP_RULE_CHOICE, POLICIES + 1, -2, PP_ROI_CHANNELS_LEADING);
    roi.method = PP_ROI_ALIGN_MAX + 1;
    assert_refusal(infer(roi, x, 1), PP_RULE_CHOICE, POLICIES, roi.method, PP_ROI_ALIGN_MAX);
    int32_t last = COUNT_OF(roi.reserved) - 1;
    roi.reserved[last] = -7;
    assert_refusal(infer(roi, x, 1), PP_RULE_RESERVED, last, -7, 0);
    last = COUNT_OF(roi.policy.reserved) - 1;
    roi.policy.reserved[last] = 7;
    assert_refusal(infer(roi, x, 1), PP_RULE_RESERVED, last, 7, 0);
}

static const pp_status accepted = {PP_OK, NO_AXIS, 0, 0};

/* CALL-CHOICE */
TEST(exactly_the_named_choices_and_dialects_are_accepted)
{
    int32_t axis = 0;
    for (; pp_roi_axis_name(axis); axis++) {
        int32_t last = 0;
        while (pp_roi_choice_name(axis, last + 1))
            last++;
        for (int32_t choice = -1; choice < 9; choice++) {
            pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 1);
            *pp_roi_axis_field(&roi.policy, axis) = choice;
            const pp_status refused = {PP_RULE_CHOICE, axis, choice, last};
            assert_status(infer(roi, SHAPE(1, 1, 1, 1), 1),
                          pp_roi_choice_name(axis, choice) ? accepted : refused, "");
        }
    }
    ck_assert_int_eq(axis, POLICIES);
    for (int32_t dialect = -1; dialect < 32; dialect++) {
        pp_roi roi;
        const char *name = pp_roi_dialect_name(dialect);
        const pp_status refused = {PP_RULE_CHOICE, NO_AXIS, dialect, PP_ROI_OPENVINO_ALIGN};
        assert_status(pp_roi_init(&roi, dialect), name ? accepted : refused, "");
        ck_assert_int_eq(pp_roi_dialect_named(name), name ? dialect : -1);
    }
}

/* MKLDNN-DESCRIPTOR, CLDNN-GROUP */
TEST(descriptors_refuse_as_their_systems_do)
{
    pp_roi roi;
    for (int32_t kind = -1; kind <= 3; kind++) {
        for (int32_t algorithm = -1; algorithm <= 2; algorithm++) {
            pp_status expected = accepted;
            if (kind != PP_MKLDNN_FORWARD_INFERENCE)
                expected =
                    STATUS(PP_RULE_MKLDNN_PROPAGATION, NO_AXIS, kind, PP_MKLDNN_FORWARD_INFERENCE);
            else if (algorithm < 0 || algorithm > 1)
                expected = STATUS(PP_RULE_MKLDNN_ALGORITHM, NO_AXIS, algorithm, 0);
            assert_status(pp_mkldnn_roi_init(&roi, kind, algorithm, -5, 0, NAN), expected, "");
        }
    }
    assert_refusal(pp_cldnn_roi_init(&roi, PP_CLDNN_MAX, 1, 1, 1, -1), PP_RULE_CLDNN_GROUP, NO_AXIS,
                   -1, 0);
    assert_refusal(pp_cldnn_roi_init(&roi, PP_CLDNN_BILINEAR + 1, 1, 1, 1, 0), PP_RULE_CHOICE,
                   NO_AXIS, PP_CLDNN_BILINEAR + 1, PP_CLDNN_BILINEAR);
}

LOOP_TEST(tensors_must_fit_the_operation, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 1);
    tensor x = ramp(_i, SHAPE(3, 2, 2, 2), 0, 1), box = BOXES(_i, 0, 0, 0, 1, 1);
    tensor y = new_tensor(_i, SHAPE(1, 2, 1, 1), ROW_MAJOR);
    tensor corners = ramp(_i, SHAPE(1, 4), 0, 0),
           wide = new_tensor(I64, SHAPE(1, 2, 1, 2), ROW_MAJOR);
    tensor two_images = ramp(I64, SHAPE(2), 0, 0), late_image = ramp(I64, SHAPE(1), 3, 0);
    assert_refused(forward(&roi, &x, &corners, NULL, &y, NULL), &y, PP_RULE_SIZE_MISMATCH, 1, 4, 5);
    assert_refused(forward(&roi, &x, &corners, &two_images, &y, NULL), &y, PP_RULE_SIZE_MISMATCH, 0,
                   2, 1);
    assert_refused(forward(&roi, &x, &corners, &late_image, &y, NULL), &y, PP_RULE_ROI_IMAGE,
                   NO_AXIS, 0, 3);
    assert_refused(forward(&roi, &x, &box, NULL, &y, &wide), &y, PP_RULE_SIZE_MISMATCH, 3, 2, 1);
    tensor *const each[] = {&x, &box, &y};
    for (int i = 0; i < COUNT_OF(each); i++) {
        each[i]->view.length--;
        assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), &y, PP_RULE_LENGTH, NO_AXIS,
                       each[i]->cells - 1, each[i]->cells);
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
    assert_refused(backward(&roi, &dy, &box, &high, &dx), &dx, PP_RULE_ROI_INDEX, NO_AXIS, 4, 3);
    assert_refused(backward(&roi, &dy, &box, &low, &dx), &dx, PP_RULE_ROI_INDEX, NO_AXIS, -2, 3);
    assert_refused(backward(&roi, &dy, &box, NULL, &dx), &dx, PP_RULE_ROI_NO_INDICES, NO_AXIS, 0,
                   0);

    roi.method = PP_ROI_AVERAGE;
    tensor channels = ramp(I64, dy.view.shape, 0, 1), stray = BOXES(_i, 1, 0, 0, 1, 1);
    assert_refused(backward(&roi, &dy, &box, &channels, &dx), &dx, PP_RULE_ROI_INDEX, NO_AXIS, 1,
                   0);
    assert_refused(backward(&roi, &dy, &stray, NULL, &dx), &dx, PP_RULE_ROI_IMAGE, NO_AXIS, 0, 1);
    if (_i == F16) {
        float workspace[3];
        assert_refused(pp_roi_pool_backward_f16(&roi, &dy.view, dy.data, &box.view, box.data, NULL,
                                                NULL, NULL, NULL, &dx.view, dx.data, workspace, 3),
                       &dx, PP_RULE_WORKSPACE, NO_AXIS, 3, 4);
    }
    roi.method = PP_ROI_BILINEAR;
    assert_refused(backward(&roi, &dy, &box, NULL, &dx), &dx, PP_RULE_ROI_NO_GRADIENT, NO_AXIS,
                   PP_ROI_BILINEAR, 0);
}

LOOP_TEST(quantisation_must_make_sense, I8, U8 + 1)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION_QUANTISED, PP_ROI_AVERAGE, 1, 1);
    tensor x = ramp(_i, SHAPE(1, 1, 2, 2), 0, 1), box = BOXES(F32, 0, 0, 0, 1, 1);
    tensor y = new_tensor(_i, SHAPE(1, 1, 1, 1), ROW_MAJOR);
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), &y, PP_RULE_ROI_INTEGER_METHOD, NO_AXIS,
                   PP_ROI_AVERAGE, PP_ROI_ALIGN_AVERAGE);
    roi.method = PP_ROI_ALIGN_AVERAGE;
    roi.zero_point = _i == I8 ? 128 : -1;
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), &y, PP_RULE_ZERO_POINT, NO_AXIS,
                   roi.zero_point, _i == I8 ? 127 : 0);
    roi.quantum = NAN;
    assert_refused(forward(&roi, &x, &box, NULL, &y, NULL), &y, PP_RULE_ROI_QUANTUM, NO_AXIS, 0, 0);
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
