#include "roi/shape.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* CALL-CHOICE. The status numbers the fields as pp_roi_axis_name does, then method and channels. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_chosen(roi); */
static pp_status check_choices(pp_roi roi)
{
    const pp_roi_policy p = roi.policy;
    const struct {
        int32_t value, last;
    } choices[] = {
        {p.precision, PP_ROI_PRECISION_FLOAT16},
        {p.bins, PP_ROI_BINS_ROUND_END},
        {p.product, PP_ROI_PRODUCT_AT_MOST_FLOAT},
        {p.bin_limit, PP_ROI_BIN_LIMIT_LAST_CELL},
        {p.far_box, PP_ROI_FAR_BOX_CLAMP},
        {p.image, PP_ROI_IMAGE_SKIPS_BOX},
        {p.few_boxes, PP_ROI_FEW_BOXES_REFUSE},
        {p.nan, PP_NAN_RESETS},
        {p.tie, PP_TIE_LAST},
        {p.start, PP_START_LOWEST},
        {p.corners, PP_ROI_CORNERS_SCALED_PARTS},
        {p.single, PP_ROI_SINGLE_REFUSE},
        {p.last_sample, PP_ROI_LAST_SAMPLE_PINNED},
        {p.lerp, PP_ROI_LERP_FUSED},
        {p.empty_grid, PP_ROI_EMPTY_GRID_QUOTIENT},
        {p.outside, PP_ROI_OUTSIDE_ZERO_WEIGHT},
        {p.align_max, PP_ROI_ALIGN_MAX_SAMPLES},
        {p.align_start, PP_ROI_ALIGN_START_ZERO},
        {p.half_pixel, PP_ROI_HALF_PIXEL_BOTH},
        {roi.method, PP_ROI_ALIGN_MAX},
        {roi.channels, PP_ROI_CHANNELS_LEADING},
    };
    /*@ assert listed: pp_roi_chosen(roi) <==> \forall integer j; 0 <= j < COUNT(choices) ==>
          0 <= choices[j].value <= choices[j].last; */
    /*@ loop invariant 0 <= i;
        loop invariant \forall integer j; 0 <= j < i ==> 0 <= choices[j].value <= choices[j].last;
        loop assigns i;
        loop variant COUNT(choices) - i; */
    for (int32_t i = 0; i < COUNT(choices); i++)
        if (choices[i].value < 0 || choices[i].value > choices[i].last)
            return ppi_refuse(PP_RULE_CHOICE, i, choices[i].value, choices[i].last);
    return ppi_ok();
}

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_unreserved(roi); */
static pp_status check_reserved(pp_roi roi)
{
    /*@ loop invariant 0 <= i;
        loop invariant \forall integer j; 0 <= j < i ==> roi.reserved[j] == 0;
        loop invariant \forall integer j; 0 <= j < i && j < 5 ==> roi.policy.reserved[j] == 0;
        loop assigns i;
        loop variant COUNT(roi.reserved) - i; */
    for (int32_t i = 0; i < COUNT(roi.reserved); i++) {
        int32_t value = roi.reserved[i];
        if (value == 0 && i < COUNT(roi.policy.reserved))
            value = roi.policy.reserved[i];
        if (value != 0)
            return ppi_refuse(PP_RULE_RESERVED, i, value, 0);
    }
    return ppi_ok();
}

/*@ requires rule != PP_OK;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_pair(least, height, width); */
static pp_status check_pair(int32_t rule, int64_t height, int64_t width, int64_t least)
{
    int32_t axis = height < least || height > PP_ROI_MAX_ATTRIBUTE ? 0 : 1;
    int64_t value = axis == 0 ? height : width;
    if (value < least)
        return ppi_refuse(rule, axis, value, least);
    if (value > PP_ROI_MAX_ATTRIBUTE)
        return ppi_refuse(PP_RULE_ROI_ATTRIBUTE, axis, value, PP_ROI_MAX_ATTRIBUTE);
    return ppi_ok();
}

/* ROI-ATTRIBUTES, BILINEAR-SINGLE */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_legal(roi); */
static pp_status check_attributes(pp_roi roi)
{
    pp_status status = check_reserved(roi);
    if (status.rule == PP_OK)
        status = check_choices(roi);
    if (status.rule == PP_OK)
        status = check_pair(PP_RULE_ROI_POOLED, roi.pooled[0], roi.pooled[1], 1);
    if (status.rule == PP_OK)
        status = check_pair(PP_RULE_ROI_MARGIN, roi.margin[0], roi.margin[1], 0);
    if (status.rule == PP_OK && roi.channels != PP_ROI_CHANNELS_SAME)
        status = check_pair(PP_RULE_ROI_GROUP, roi.group[0], roi.group[1], 1);
    if (status.rule != PP_OK)
        return status;

    if (roi.method != PP_ROI_BILINEAR && roi.channels == PP_ROI_CHANNELS_PER_PART)
        return ppi_refuse(PP_RULE_ROI_PARTS, PPI_NO_AXIS, roi.method, PP_ROI_BILINEAR);
    if (roi.method == PP_ROI_BILINEAR && roi.policy.single == PP_ROI_SINGLE_REFUSE &&
        (roi.pooled[0] == 1 || roi.pooled[1] == 1))
        return ppi_refuse(PP_RULE_ROI_SINGLE, roi.pooled[0] == 1 ? 0 : 1, 1, 2);
    return status;
}

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==>
      pp_roi_input(input.rank, input.size[0], input.size[1], input.size[2], input.size[3]); */
static pp_status check_input(pp_shape input)
{
    if (input.rank != PPI_ROI_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, input.rank, PPI_ROI_RANK);
    /*@ loop invariant 0 <= axis <= PPI_ROI_RANK;
        loop invariant \forall integer i; 0 <= i < axis ==> input.size[i] >= (i < 2 ? 0 : 1);
        loop assigns axis;
        loop variant PPI_ROI_RANK - axis; */
    for (int32_t axis = 0; axis < PPI_ROI_RANK; axis++) {
        const int64_t least = axis < 2 ? 0 : 1;
        if (input.size[axis] < least)
            return ppi_refuse(PP_RULE_SIZE, axis, input.size[axis], least);
    }
    return ppi_ok();
}

/* ROI-IMAGE, MKLDNN-SWAP */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_batch(policy, images, boxes); */
static pp_status check_batch(pp_roi_policy policy, int64_t images, int64_t boxes)
{
    if (boxes < 0)
        return ppi_refuse(PP_RULE_SIZE, 0, boxes, 0);
    if (images != 1 &&
        (policy.image == PP_ROI_IMAGE_IGNORED || policy.image == PP_ROI_IMAGE_SKIPS_BOX))
        return ppi_refuse(PP_RULE_ROI_ONE_IMAGE, PPI_NO_AXIS, images, 1);
    if (boxes < images && policy.few_boxes == PP_ROI_FEW_BOXES_REFUSE)
        return ppi_refuse(PP_RULE_ROI_FEW_BOXES, PPI_NO_AXIS, boxes, images);
    return ppi_ok();
}

/*@ requires 0 <= a < 0x80000000 && 0 <= b < 0x80000000;
    assigns \nothing;
    ensures 0 <= \result == a * b < 0x4000000000000000;
    ensures 1 <= a && 1 <= b ==> 1 <= \result; */
static int64_t product(int64_t a, int64_t b)
{
    return a * b;
}

/* The input channels that make one output channel. */
/*@ requires pp_roi_sized(roi);
    assigns \nothing;
    ensures 1 <= \result;
    ensures \result == (roi.channels == PP_ROI_CHANNELS_SAME ? 1 : roi.group[0] * roi.group[1]); */
static int64_t group_channels(pp_roi roi)
{
    return roi.channels == PP_ROI_CHANNELS_SAME ? 1 : product(roi.group[0], roi.group[1]);
}

/* ROI-CHANNELS. A pooled size that differs from the group size is accepted, as clDNN accepts it,
 * as long as the last bin of the last group stays inside the tensor. */
/*@ requires pp_roi_sized(roi);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_grouped(roi, channels); */
static pp_status check_channels(pp_roi roi, int64_t channels)
{
    int64_t group = group_channels(roi);
    if (channels % group != 0)
        return ppi_refuse(PP_RULE_ROI_CHANNELS, PPI_NO_AXIS, channels, group);
    if (roi.channels != PP_ROI_CHANNELS_PER_BIN)
        return ppi_ok();
    int64_t last = product(roi.pooled[0] - 1, roi.group[1]) + roi.pooled[1] - 1;
    if (last >= group)
        return ppi_refuse(PP_RULE_ROI_PAST_GROUP, PPI_NO_AXIS, last, group);
    return ppi_ok();
}

/* ROI-SHAPE */
ppi_roi_sizes ppi_roi_infer(pp_roi roi, const pp_shape *input, int64_t boxes)
{
    const pp_shape x = *input;
    pp_status status = check_attributes(roi);
    if (status.rule == PP_OK)
        status = check_input(x);
    if (status.rule == PP_OK)
        status = check_batch(roi.policy, x.size[0], boxes);
    if (status.rule == PP_OK)
        status = check_channels(roi, x.size[1]);
    if (status.rule != PP_OK)
        return (ppi_roi_sizes){.status = status};

    return (ppi_roi_sizes){
        .status = status,
        .input = {x.size[0], x.size[1], 1, x.size[2], x.size[3]},
        .output = {boxes, x.size[1] / group_channels(roi), 1, roi.pooled[0] + 2 * roi.margin[0],
                   roi.pooled[1] + 2 * roi.margin[1]},
    };
}

pp_status pp_roi_shape(const pp_roi *roi, const pp_shape *input, int64_t boxes, pp_shape *output)
{
    const ppi_roi_sizes sizes = ppi_roi_infer(*roi, input, boxes);
    const pp_cell y = sizes.output;
    if (sizes.status.rule == PP_OK)
        *output = (pp_shape){PPI_ROI_RANK, {y.n, y.c, y.h, y.w}};
    return sizes.status;
}
