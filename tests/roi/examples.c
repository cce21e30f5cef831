/* Worked examples, from each system's source or from running it, and the right results of faults
 * that backends have shipped. */
#include <float.h>
#include <math.h>

#include "tests/roi/calls.h"

#define EXPECT(roi, x, boxes, ...)                                                                 \
    expect(roi, x, boxes, VALUES(__VA_ARGS__), COUNT_OF(VALUES(__VA_ARGS__)))

static void expect(pp_roi roi, tensor x, tensor boxes, const double *values, int count)
{
    tensor y = pooled(&roi, &x, &boxes);
    ck_assert_int_eq(y.cells, count);
    assert_values(&y, values);
}

static tensor square(element_type type)
{
    return ramp(type, SHAPE(1, 1, 4, 4), 0, 1);
}

#define ROW(...) tensor_of(F32, SHAPE(1, 1, 1, COUNT_OF(VALUES(__VA_ARGS__))), VALUES(__VA_ARGS__))

static pp_roi cldnn(int32_t mode, int64_t width, int64_t height, float scale, int64_t group)
{
    pp_roi roi;
    assert_ok(pp_cldnn_roi_init(&roi, mode, width, height, scale, group));
    return roi;
}

static pp_roi mkldnn(int32_t algorithm, int64_t height, int64_t width, float scale)
{
    pp_roi roi;
    assert_ok(
        pp_mkldnn_roi_init(&roi, PP_MKLDNN_FORWARD_INFERENCE, algorithm, height, width, scale));
    return roi;
}

static pp_roi align(int32_t dialect, int32_t method, int aligned, int64_t sampling_ratio)
{
    pp_roi roi = new_roi(dialect, method, 1, 1);
    roi.aligned = aligned;
    roi.sampling_ratio = sampling_ratio;
    return roi;
}

/* BIN-MAX, BIN-AVERAGE, BIN-EMPTY, CLDNN-MODE */
LOOP_TEST(bins_overlap_and_may_be_empty, 0, FLOAT_TYPES)
{
    tensor x = square(_i), inside = BOXES(_i, 0, 0, 0, 2, 2), across = BOXES(_i, 0, 2, 2, 5, 5);
    EXPECT(cldnn(PP_CLDNN_MAX, 2, 2, 1, 0), x, inside, 5, 6, 9, 10);
    EXPECT(mkldnn(PP_MKLDNN_ROI_MAX, 2, 2, 1), x, inside, 5, 6, 9, 10);
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 2, 2, 1, 0), x, inside, 2.5, 3.5, 6.5, 7.5);
    EXPECT(cldnn(PP_CLDNN_AVERAGE_NO_PADDING, 2, 2, 1, 0), x, inside, 2.5, 3.5, 6.5, 7.5);
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 2, 2, 1, 0), x, across, 12.5, 0, 0, 0);
    for (int32_t dialect = PP_ROI_CAFFE; dialect <= PP_ROI_CLDNN; dialect++)
        EXPECT(new_roi(dialect, PP_ROI_MAX, 2, 2), x, across, 15, 0, 0, 0);
    EXPECT(mkldnn(PP_MKLDNN_ROI_MAX, 2, 2, 1), x, across, 15, 0, 0, 0);
}

/* ROI-END, ROI-IMAGE */
TEST(minus_one_ends_the_list_or_skips_a_box_or_nothing)
{
    tensor boxes = BOXES(F32, 0, 0, 0, 1, 1, -1, 0, 0, 3, 3, 0, 0, 0, 3, 3);
    EXPECT(mkldnn(PP_MKLDNN_ROI_MAX, 1, 1, 1), square(F32), boxes, 5, 0, 0);
    EXPECT(new_roi(PP_ROI_OPENVINO, PP_ROI_MAX, 1, 1), square(F32), boxes, 5, 0, 0);
    EXPECT(cldnn(PP_CLDNN_MAX, 1, 1, 1, 0), square(F32), boxes, 5, 15, 15);

    tensor truncated = BOXES(F32, -0.5, 0, 0, 1, 1, -1.5, 0, 0, 3, 3, 99, NAN, 0, 3, 3);
    EXPECT(mkldnn(PP_MKLDNN_ROI_MAX, 1, 1, 1), square(F32), truncated, 5, 0, 0);
    EXPECT(cldnn(PP_CLDNN_BILINEAR, 2, 2, 1, 0), square(F32),
           BOXES(F32, -1, 0, 0, 1, 1, -1.5, 0, 0, 1, 1), 0, 0, 0, 0, 0, 3, 12, 15);
}

/* BIN-EDGES */
TEST(a_rounded_bin_reaches_past_its_box)
{
    tensor box = BOXES(F32, 0, 0, 0, 56, 0), x = ramp(F32, SHAPE(1, 1, 1, 64), 0, 1);
    static const int32_t exact[] = {PP_ROI_CLDNN, PP_ROI_MKLDNN, PP_ROI_OPENVINO};
    for (int i = 0; i < COUNT_OF(exact); i++)
        EXPECT(new_roi(exact[i], PP_ROI_MAX, 1, 7), x, box, 8, 16, 24, 32, 40, 48, 56);
    EXPECT(new_roi(PP_ROI_CAFFE, PP_ROI_MAX, 1, 7), x, box, 8, 16, 24, 32, 40, 48, 57);

    x = ramp(F32, SHAPE(1, 1, 1, 58), 1, 1);
    EXPECT(new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 7), x, box, 9, 17, 25, 33, 41, 49, 57);
    EXPECT(new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 7), x, box, 9, 17, 25, 33, 41, 49, 58);
}

/* BIN-BOX */
TEST(the_type_of_the_product_moves_a_corner)
{
    tensor x = ROW(0, 1, 2, 3), box = BOXES(F32, 0, 0, 0, 250, 0);
    pp_roi openvino = new_roi(PP_ROI_OPENVINO, PP_ROI_MAX, 1, 1);
    openvino.scale = 0.01;
    EXPECT(openvino, x, box, 2);
    EXPECT(mkldnn(PP_MKLDNN_ROI_MAX, 1, 1, 0.01f), x, box, 2);
    EXPECT(cldnn(PP_CLDNN_MAX, 1, 1, 0.01f, 0), x, box, 3);
}

TEST(openvino_adds_one_before_it_rounds_the_end)
{
    tensor x = ROW(2, 4), box = BOXES(F32, 0, -2, 0, -0.5, 0);
    EXPECT(new_sensitive_roi(PP_ROI_OPENVINO_PS, PP_ROI_AVERAGE, 1, 1), x, box, 2);
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 1, 1, 1, 1), x, box, 0);
}

/* ROI-CHANNELS, CLDNN-GROUP */
LOOP_TEST(each_bin_reads_its_own_channel, 0, FLOAT_TYPES)
{
    tensor x = ramp(_i, SHAPE(1, 4, 4, 4), 0, 1), box = BOXES(_i, 0, 0, 0, 3, 3);
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 2, 2, 1, 2), x, box, 2.5, 20.5, 42.5, 60.5);
    EXPECT(new_sensitive_roi(PP_ROI_OPENVINO_PS, PP_ROI_AVERAGE, 2, 2), x, box, 2.5, 20.5, 42.5,
           60.5);
    EXPECT(cldnn(PP_CLDNN_MAX, 2, 2, 1, 2), x, box, 5, 23, 45, 63);
    EXPECT(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_AVERAGE, 2, 2), x, box, 2.5, 19.5, 38.5,
           55.5);
}

TEST(cldnn_does_not_tie_the_pooled_size_to_its_groups)
{
    tensor x = ramp(F32, SHAPE(1, 4, 1, 1), 10, 10);
    EXPECT(cldnn(PP_CLDNN_MAX, 3, 1, 1, 2), x, BOXES(F32, 0, 0, 0, 0, 0), 10, 20, 30);
    EXPECT(cldnn(PP_CLDNN_BILINEAR, 2, 2, 1, 2), x, BOXES(F32, 0, 0, 0, 1, 1), 10, 10, 10, 10);
}

/* BIN-FAR */
TEST(far_boxes_have_results_where_the_system_has)
{
    tensor far = BOXES(F32, 0, 0, 0, 1e30, 1e30);
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 1, 1, 1, 1), square(F32), far, 7.5);
    EXPECT(mkldnn(PP_MKLDNN_ROI_BILINEAR, 2, 2, 1), ROW(7, 8), far, 7, 0, 7, 0);
    EXPECT(align(PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, 0, 2), square(F32), far, 0);
    EXPECT(new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 2), square(F32), BOXES(F32, 0, 0, 0, 2e9, 0),
           3, 0);
}

/* CLDNN-PADDING */
TEST(output_padding_is_a_margin_of_zeros)
{
    pp_roi roi = cldnn(PP_CLDNN_MAX, 2, 1, 1, 0);
    roi.margin[0] = 1;
    roi.margin[1] = 2;
    EXPECT(roi, square(F32), BOXES(F32, 0, 0, 0, 3, 3), 0, 0, 0, 0, 0, 0, 0, 0, 13, 15, 0, 0, 0, 0,
           0, 0, 0, 0);
}

/* BIN-MAX */
static const struct {
    int32_t dialect;
    double results[5];
} maxima[] = {
    {PP_ROI_ONNX, {NAN, NAN, NAN, -INFINITY, 0.0}},
    {PP_ROI_TORCHVISION, {1, 1, 1, -FLT_MAX, 0.0}},
    {PP_ROI_CAFFE, {1, 1, 1, -FLT_MAX, 0.0}},
    {PP_ROI_MKLDNN, {1, 1, 1, -FLT_MAX, 0.0}},
    {PP_ROI_MKLDNN_JIT, {NAN, 1, 1, -INFINITY, 0.0}},
    {PP_ROI_OPENVINO, {NAN, 1, 1, -INFINITY, 0.0}},
    {PP_ROI_CLDNN, {1, 0, NAN, -FLT_MAX, -0.0}},
    {PP_ROI_CLDNN_GROUPS, {1, 0, NAN, -FLT_MAX, -0.0}},
};

LOOP_TEST(each_system_compares_in_its_own_way, 0, COUNT_OF(maxima))
{
    const double *bins =
        VALUES(NAN, 1, 0, 1, NAN, 0, 0, 1, NAN, -INFINITY, -INFINITY, -INFINITY, 0.0, -0.0, -1);
    for (element_type type = F32; type <= F64; type++)
        expect(new_roi(maxima[_i].dialect, PP_ROI_MAX, 1, 1),
               tensor_of(type, SHAPE(1, 5, 1, 3), bins), BOXES(type, 0, 0, 0, 2, 0),
               maxima[_i].results, 5);
}

/* BIN-INDEX, ROIGRAD-MAX */
LOOP_TEST(a_maximum_names_its_cell_and_its_gradient_goes_there, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 2);
    tensor x = tensor_of(_i, SHAPE(2, 1, 2, 2), VALUES(9, 9, 9, 9, 1, 2, 5, 2));
    tensor boxes = BOXES(_i, 1, 0, 0, 1, 1, 1, 0, 0, 3, 1);
    tensor y = new_tensor(_i, SHAPE(2, 1, 1, 2), ROW_MAJOR);
    tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
    assert_ok(forward(&roi, &x, &boxes, NULL, &y, &indices));
    assert_values(&y, VALUES(5, 2, 5, 0));
    assert_values(&indices, VALUES(2, 1, 2, -1));

    tensor dy = tensor_of(_i, y.view.shape, VALUES(1, 2, 4, 8));
    assert_ok(backward(&roi, &dy, &boxes, &indices, &x));
    assert_values(&x, VALUES(0, 0, 0, 0, 0, 2, 5, 0));
}

/* BILINEAR-POSITION, BILINEAR-OUTSIDE, BILINEAR-LERP */
LOOP_TEST(bilinear_corners_are_normalised, 0, FLOAT_TYPES)
{
    const pp_roi systems[] = {mkldnn(PP_MKLDNN_ROI_BILINEAR, 2, 2, 0.25f),
                              cldnn(PP_CLDNN_BILINEAR, 2, 2, 0.25f, 0),
                              new_roi(PP_ROI_OPENVINO, PP_ROI_BILINEAR, 2, 2)};
    for (int i = 0; i < COUNT_OF(systems); i++) {
        EXPECT(systems[i], square(_i), BOXES(_i, 0, 0, 0, 0.5, 0.5), 0, 1.5, 6, 7.5);
        EXPECT(systems[i], square(_i), BOXES(_i, 0, 0.5, 0.5, 1.5, 1), 7.5, 0, 13.5, 0);
        EXPECT(systems[i], square(_i), BOXES(_i, 0, 1, 1, 0, 0), 15, 12, 3, 0);
    }
}

/* BILINEAR-OUTSIDE */
LOOP_TEST(a_sample_outside_is_the_extrapolation, 0, FLOAT_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_BILINEAR, 2, 2);
    roi.extrapolation = -2;
    EXPECT(roi, square(_i), BOXES(_i, 0, 0.5, 0.5, 1.5, 1), 7.5, -2, 13.5, -2);
}

/* BILINEAR-NEAREST */
TEST(the_nearest_cell_is_copied_and_halves_go_up)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_BILINEAR, 1, 6);
    roi.nearest = 1;
    /* At 0, 0.5, 1, 1.5, 2 and 2.5, which is outside although it rounds down to a cell. */
    EXPECT(roi, ROW(1, INFINITY, 4), BOXES(F32, 0, 0, 0, 1.25, 0), 1, INFINITY, INFINITY, 4, 4, 0);
}

/* BILINEAR-LAST */
TEST(rounding_pushes_the_last_sample_off_unless_it_is_pinned)
{
    tensor x = ROW(1, 2, 3, 4), box = BOXES(F32, 0, 0.005, 0, 1, 0);
    pp_roi stepped = mkldnn(PP_MKLDNN_ROI_BILINEAR, 2, 7, 1);
    pp_roi pinned = new_roi(PP_ROI_OPENVINO, PP_ROI_BILINEAR, 2, 7);
    tensor lost = pooled(&stepped, &x, &box), kept = pooled(&pinned, &x, &box);
    ck_assert_double_eq(get(&lost, 6), 0);
    ck_assert_double_eq(get(&kept, 6), 4);
}

/* BILINEAR-SINGLE */
TEST(one_bilinear_sample_is_at_the_centre)
{
    EXPECT(new_roi(PP_ROI_OPENVINO, PP_ROI_BILINEAR, 1, 1), ramp(F32, SHAPE(1, 1, 2, 2), 1, 1),
           BOXES(F32, 0, 0, 0, 1, 1), 2.5);
}

/* BILINEAR-PARTS. The halves of the box have their centres at cells 1 and 3, and read channels 0
 * and 2, then 1 and 3. */
TEST(parts_are_averaged_across_channels)
{
    pp_roi roi = new_roi(PP_ROI_OPENVINO_PS, PP_ROI_BILINEAR, 1, 1);
    roi.channels = PP_ROI_CHANNELS_PER_PART;
    roi.group[1] = 2;
    roi.scale = 0.5;
    EXPECT(roi, ramp(F32, SHAPE(1, 4, 1, 5), 0, 1), BOXES(F32, 0, 0, 0, 2, 0), (1 + 13) / 2.0,
           (6 + 18) / 2.0);
}

/* ALIGN-BOX, ALIGN-SAMPLE, ALIGN-WEIGHTS */
LOOP_TEST(the_half_pixel_shift_moves_the_sample, 0, FLOAT_TYPES)
{
    tensor x = ramp(_i, SHAPE(1, 1, 2, 2), 1, 1), box = BOXES(_i, 0, 0, 0, 2, 2);
    EXPECT(align(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 1, 1), x, box, 2.5);
    EXPECT(align(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 0, 1), x, box, 4);
    EXPECT(align(PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, 0, 0), x, BOXES(_i, 0, 0, 0, 0, 0), 2.5);
}

/* ALIGN-MAX */
TEST(the_maximum_is_of_terms_or_of_samples)
{
    tensor ones = ramp(F32, SHAPE(1, 1, 2, 2), 1, 0);
    for (int aligned = 0; aligned <= 1; aligned++) {
        pp_roi roi = align(PP_ROI_ONNX, PP_ROI_ALIGN_MAX, aligned, 1);
        tensor box = BOXES(F32, 0, 0, 0, 1 + aligned, 1 + aligned);
        EXPECT(roi, ones, box, 0.25);
        roi.policy.align_max = PP_ROI_ALIGN_MAX_SAMPLES;
        EXPECT(roi, ones, box, 1);
    }
}

/* ALIGN-MAX */
TEST(the_maximum_may_start_at_zero)
{
    pp_roi roi = align(PP_ROI_OPENVINO_ALIGN, PP_ROI_ALIGN_MAX, 1, 0);
    tensor box = BOXES(F32, 0, 0, 0, 2, 1);
    EXPECT(roi, ROW(-4, 8), box, 8);
    EXPECT(roi, ROW(-4, -8), box, 0);
    roi.policy.align_start = PP_ROI_ALIGN_START_AS_BINS;
    EXPECT(roi, ROW(-4, -8), box, -4);
}

/* ALIGN-MAX, ALIGN-EMPTY. Only the first sample of the first row is taken unseen. */
TEST(the_maximum_is_of_all_samples_or_is_zero)
{
    pp_roi roi = align(PP_ROI_ONNX, PP_ROI_ALIGN_MAX, 1, 0);
    roi.policy.align_max = PP_ROI_ALIGN_MAX_SAMPLES;
    tensor x = ramp(F32, SHAPE(1, 1, 2, 2), -1, -1);
    EXPECT(roi, x, BOXES(F32, 0, 0, 0, 2, 2), -1);
    EXPECT(roi, x, BOXES(F32, 0, 0, 0, 0, 2), 0);
    EXPECT(roi, x, BOXES(F32, 0, 0, 0, 2, 0), 0);
}

/* ALIGN-BOX. The sample is at 2 * 0.5 - 0.5, then at 2.5 * 0.5 - 0.5; unaligned, at 2 * 0.5. */
TEST(half_a_pixel_may_be_added_before_scaling)
{
    pp_roi roi = align(PP_ROI_OPENVINO_ALIGN, PP_ROI_ALIGN_AVERAGE, 1, 1);
    tensor box = BOXES(F32, 0, 1, 0, 3, 1);
    roi.scale = 0.5;
    EXPECT(roi, ROW(4, 8, 16), box, 6);
    roi.policy.half_pixel = PP_ROI_HALF_PIXEL_BOTH;
    EXPECT(roi, ROW(4, 8, 16), box, 7);
    roi.aligned = 0;
    EXPECT(roi, ROW(4, 8, 16), box, 8);
}

/* ALIGN-OUTSIDE, ALIGN-GRID. The four samples are at -2, -1, 0 and 1, then at 1, 2, 3 and 4. */
TEST(samples_outside_are_zero_but_counted)
{
    tensor boxes = BOXES(F32, 0, -2, 0, 2, 1, 0, 1, 0, 5, 1);
    pp_roi torchvision = align(PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, 1, 0);
    EXPECT(torchvision, ROW(4, 8), boxes, 4, 4);

    tensor outside = BOXES(F32, 0, 10, 10, 12, 12);
    EXPECT(torchvision, ROW(INFINITY, 8), outside, NAN);
    EXPECT(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_ALIGN_AVERAGE, 1, 1), ROW(INFINITY, 8),
           outside, 0);
}

/* ALIGN-EMPTY, ALIGN-DIVISOR */
TEST(an_empty_grid_gives_zero_or_its_quotient)
{
    EXPECT(align(PP_ROI_TORCHVISION, PP_ROI_ALIGN_AVERAGE, 1, 0), square(F32),
           BOXES(F32, 0, 1, 1, 1, 1, 0, 3, 3, 0, 0), 0, 0);
    EXPECT(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_ALIGN_AVERAGE, 1, 1), square(F32),
           BOXES(F32, 0, 1, 1, 1, 1, 0, 3, 0, 0, 3), NAN, -0.0);
}

/* ALIGN-QUANTISED. Halves go to an even distance from the zero point, which is also what a sample
 * outside gives. */
LOOP_TEST(quantised_averages_round_about_the_zero_point, I8, U8 + 1)
{
    pp_roi roi = align(PP_ROI_TORCHVISION_QUANTISED, PP_ROI_ALIGN_AVERAGE, 1, 0);
    roi.quantum = 0.5f;
    roi.zero_point = 1;
    EXPECT(roi, ramp(_i, SHAPE(1, 1, 1, 3), 3, 1),
           BOXES(F32, 0, 0, 0, 2, 1, 0, 1, 0, 3, 1, 0, 9, 0, 10, 1), 3, 5, 1);
}

/* ROI-PRECISION. In float16, 0.3 is 0.30005 and five times that is 1.5; the scale 0.29996 rounds to
 * it. */
TEST(torchvision_scales_float16_boxes_in_float16)
{
    pp_roi roi = new_roi(PP_ROI_TORCHVISION, PP_ROI_MAX, 1, 1);
    roi.scale = 0.29996;
    EXPECT(roi, square(F16), BOXES(F16, 0, 0, 0, 5, 0), 2);
    EXPECT(roi, square(F32), BOXES(F32, 0, 0, 0, 5, 0), 1);
}

/* TYPE-HALF */
TEST(float16_is_summed_in_float32)
{
    EXPECT(cldnn(PP_CLDNN_AVERAGE, 1, 1, 1, 0), ramp(F16, SHAPE(1, 1, 2, 2), 30000, 0),
           BOXES(F16, 0, 0, 0, 1, 1), 30000);
}

/* ROIGRAD-AVERAGE */
LOOP_TEST(many_boxes_add_their_gradients_once_each, 0, FLOAT_TYPES)
{
    pp_roi roi = new_sensitive_roi(PP_ROI_TORCHVISION_PS_BACKWARD, PP_ROI_AVERAGE, 2, 2);
    tensor boxes = new_tensor(_i, SHAPE(256, 5), ROW_MAJOR);
    for (int64_t cell = 0; cell < boxes.cells; cell++)
        set(&boxes, cell, cell % 5 < 3 ? 0 : 4);
    tensor dy = ramp(_i, SHAPE(256, 1, 2, 2), 1, 0),
           dx = new_tensor(_i, SHAPE(1, 4, 8, 8), ROW_MAJOR);
    assert_ok(backward(&roi, &dy, &boxes, NULL, &dx));
    double sum = 0;
    for (int64_t cell = 0; cell < dx.cells; cell++)
        sum += get(&dx, cell);
    ck_assert_double_eq(sum, 1024);
}

/* ROIGRAD-ADJOINT */
TEST(ps_roi_pool_writes_to_cells_that_it_never_read)
{
    tensor x = ramp(F32, SHAPE(1, 1, 2, 2), 1, 1), box = BOXES(F32, 0, 0, 0, 2, 2);
    EXPECT(new_sensitive_roi(PP_ROI_TORCHVISION_PS, PP_ROI_AVERAGE, 1, 1), x, box, 1);
    pp_roi roi = new_sensitive_roi(PP_ROI_TORCHVISION_PS_BACKWARD, PP_ROI_AVERAGE, 1, 1);
    tensor dy = ROW(4);
    assert_ok(backward(&roi, &dy, &box, NULL, &x));
    assert_values(&x, VALUES(1, 1, 1, 1));
}

TEST(image_numbers_may_come_in_a_list_of_their_own)
{
    pp_roi roi = align(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 1, 1);
    tensor x = ramp(F32, SHAPE(2, 1, 2, 2), 1, 1),
           y = new_tensor(F32, SHAPE(2, 1, 1, 1), ROW_MAJOR);
    tensor corners = tensor_of(F32, SHAPE(2, 4), VALUES(0, 0, 2, 2, 1, 0, 2, 1));
    tensor images = tensor_of(I64, SHAPE(2), VALUES(1, 0));
    assert_ok(forward(&roi, &x, &corners, &images, &y, NULL));
    assert_values(&y, VALUES(6.5, 2));
}

TEST(taps_can_be_located)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_MAX, 1, 2);
    pp_roi_tap tap;
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 4, 8), 1, 2, 6, 1, 2, &tap));
    ck_assert(tap.count == 3 && tap.inside && tap.low == 6 && tap.high == 6);
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 4, 8), 1, 2, 6, 1, 3, &tap));
    ck_assert(tap.count == 3 && !tap.inside);

    roi.method = PP_ROI_ALIGN_AVERAGE;
    assert_ok(pp_roi_locate(&roi, &SHAPE(1, 1, 4, 8), 0, 1, 2.5, 0, 1, &tap));
    ck_assert(tap.count == 2 && tap.inside && tap.low == 2 && tap.high == 3);
    ck_assert_double_eq(tap.fraction, 0.125);
}
