/* Each system's conventions for regions of interest. What a row omits is as in ONNX. */
#include "core/status.h"
#include "poolproof/roi.h"

/* Takes v when v > m, from -FLT_MAX. */
#define MAX_SKIPS .nan = PP_NAN_STICKS, .start = PP_START_LOWEST
/* Takes v unless m > v, from -FLT_MAX. */
#define MAX_RESETS .nan = PP_NAN_RESETS, .tie = PP_TIE_LAST, .start = PP_START_LOWEST
/* Takes v when v > m, from the first cell. */
#define MAX_FROM_FIRST .nan = PP_NAN_STICKS

#define TORCHVISION_PS                                                                             \
    .precision = PP_ROI_PRECISION_ELEMENT, .bins = PP_ROI_BINS_EXCLUSIVE,                          \
    .empty_grid = PP_ROI_EMPTY_GRID_QUOTIENT
#define MKLDNN .product = PP_ROI_PRODUCT_DOUBLE, .image = PP_ROI_IMAGE_ENDS_LIST

static const pp_roi_policy rows[] = {
    [PP_ROI_ONNX] = {0},
    [PP_ROI_TORCHVISION] = {MAX_SKIPS, .precision = PP_ROI_PRECISION_ELEMENT,
                            .bins = PP_ROI_BINS_FLOAT,
                            .empty_grid = PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE,
                            .outside = PP_ROI_OUTSIDE_ZERO_WEIGHT},
    [PP_ROI_TORCHVISION_PS] = {TORCHVISION_PS, .bin_limit = PP_ROI_BIN_LIMIT_LAST_CELL},
    [PP_ROI_TORCHVISION_PS_BACKWARD] = {TORCHVISION_PS, .product = PP_ROI_PRODUCT_AT_MOST_FLOAT},
    [PP_ROI_CAFFE] = {MAX_SKIPS, .bins = PP_ROI_BINS_FLOAT},
    [PP_ROI_OPENVINO] = {MKLDNN, MAX_FROM_FIRST, .last_sample = PP_ROI_LAST_SAMPLE_PINNED,
                         .lerp = PP_ROI_LERP_FUSED},
    [PP_ROI_OPENVINO_PS] = {.bins = PP_ROI_BINS_ROUND_END,
                            .image = PP_ROI_IMAGE_ENDS_LIST,
                            .corners = PP_ROI_CORNERS_SCALED_PARTS},
    [PP_ROI_CLDNN] = {MAX_RESETS, .image = PP_ROI_IMAGE_IGNORED},
    [PP_ROI_CLDNN_GROUPS] = {MAX_RESETS, .bins = PP_ROI_BINS_ROUND_FIRST,
                             .far_box = PP_ROI_FAR_BOX_CLAMP, .image = PP_ROI_IMAGE_IGNORED},
    [PP_ROI_CLDNN_BILINEAR] = {.image = PP_ROI_IMAGE_SKIPS_BOX, .single = PP_ROI_SINGLE_REFUSE},
    [PP_ROI_MKLDNN] = {MKLDNN, MAX_SKIPS, .few_boxes = PP_ROI_FEW_BOXES_REFUSE,
                       .single = PP_ROI_SINGLE_REFUSE},
    [PP_ROI_MKLDNN_JIT] = {MKLDNN, MAX_FROM_FIRST, .single = PP_ROI_SINGLE_REFUSE,
                           .lerp = PP_ROI_LERP_FUSED},
    [PP_ROI_TORCHVISION_QUANTISED] = {.image = PP_ROI_IMAGE_IGNORED,
                                      .empty_grid = PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE},
};

#define LAST_ROW ((int32_t)(sizeof rows / sizeof rows[0]) - 1)

/* Read here, away from the caller's pointer, so that the proof need not assume that they differ. */
/*@ requires 0 <= dialect <= PP_ROI_TORCHVISION_QUANTISED;
    assigns \nothing; */
static pp_roi_policy row_of(int32_t dialect)
{
    return rows[dialect];
}

pp_status pp_roi_init(pp_roi *roi, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *roi = (pp_roi){
        .policy = row_of(dialect), .pooled = {1, 1}, .group = {1, 1}, .scale = 1, .quantum = 1};
    return ppi_ok();
}
