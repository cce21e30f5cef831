/* Pooling over regions of interest: maxima and averages of bins, bilinear pooling and align, plain
 * or position-sensitive, and their gradients. spec/ has the formulas.
 *
 * x is [N, C, H, W] and y is [R, C', Ph, Pw]. Boxes are [R, 5], each (image, x1, y1, x2, y2), or
 * [R, 4] beside a separate list of R image numbers. Pairs of attributes are (height, width). */
#ifndef POOLPROOF_ROI_H
#define POOLPROOF_ROI_H

#include <stdint.h>

#include "poolproof/element.h"
#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/roi_policy.h"
#include "poolproof/status.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

/* In the rules about one box, pp_status.value is the number of that box. */
enum pp_roi_rule {
    PP_RULE_ROI_POOLED = 200,        /* a pooled size is below 1 */
    PP_RULE_ROI_GROUP = 201,         /* a group size is below 1 */
    PP_RULE_ROI_CHANNELS = 202,      /* the groups do not divide the channels */
    PP_RULE_ROI_PAST_GROUP = 203,    /* a bin's channel is past the last one */
    PP_RULE_ROI_MARGIN = 204,        /* a margin is negative */
    PP_RULE_ROI_ATTRIBUTE = 205,     /* an attribute is above PP_ROI_MAX_ATTRIBUTE */
    PP_RULE_ROI_SINGLE = 206,        /* PP_ROI_SINGLE_REFUSE */
    PP_RULE_ROI_ONE_IMAGE = 207,     /* the dialect takes one image only */
    PP_RULE_ROI_FEW_BOXES = 208,     /* PP_ROI_FEW_BOXES_REFUSE */
    PP_RULE_ROI_IMAGE = 209,         /* a box's image is not in the batch */
    PP_RULE_ROI_NOT_FINITE = 210,    /* a box is not finite once it is scaled */
    PP_RULE_ROI_FAR_BOX = 211,       /* PP_ROI_FAR_BOX_REFUSE */
    PP_RULE_ROI_SAMPLES = 212,       /* a box's bins have more than PP_ROI_MAX_SAMPLES samples */
    PP_RULE_ROI_NEGATIVE_GRID = 213, /* PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE */
    PP_RULE_ROI_INDEX = 214,         /* a gradient's index names no cell or no channel */
    PP_RULE_ROI_NO_INDICES = 215,    /* the gradient of a maximum was given no indices */
    PP_RULE_ROI_NO_GRADIENT = 216,   /* the method has no gradient */
    PP_RULE_ROI_PARTS = 217,         /* channels per part with a method other than bilinear */
    PP_RULE_MKLDNN_PROPAGATION = 218,
    PP_RULE_MKLDNN_ALGORITHM = 219,
    PP_RULE_CLDNN_GROUP = 220,        /* group_sz is negative */
    PP_RULE_ROI_INTEGER_METHOD = 221, /* 8-bit tensors take PP_ROI_ALIGN_AVERAGE only */
    PP_RULE_ROI_QUANTUM = 222,        /* the quantum is not a positive, normal float */
};

/* The systems that we reproduce hold pooled sizes, group sizes and margins in an int. */
#define PP_ROI_MAX_ATTRIBUTE 2147483647
/* Samples in one bin. Past this a stray box could keep a call busy for years. */
#define PP_ROI_MAX_SAMPLES 16777216

enum pp_roi_method {
    PP_ROI_MAX,      /* of the cells in each bin */
    PP_ROI_AVERAGE,  /* of the cells in each bin */
    PP_ROI_BILINEAR, /* one sample per output and part, from corners normalised to [0, 1] */
    PP_ROI_ALIGN_AVERAGE,
    PP_ROI_ALIGN_MAX,
};

/* The input channel of output (c, py, px). With groups (Gh, Gw), C' is C / (Gh Gw). */
enum pp_roi_channels {
    PP_ROI_CHANNELS_SAME,     /* c, and C' is C: groups are not read */
    PP_ROI_CHANNELS_PER_BIN,  /* (c Gh + py) Gw + px: position-sensitive */
    PP_ROI_CHANNELS_PER_PART, /* (j Gw + i) C' + c for part (j, i) of a bilinear box; averaged */
    PP_ROI_CHANNELS_LEADING,  /* c: the later channels are not read */
};

/* One operation. Start from pp_roi_init. */
typedef struct pp_roi {
    pp_roi_policy policy;
    int32_t method;   /* a pp_roi_method */
    int32_t channels; /* a pp_roi_channels */
    int64_t pooled[2];
    int64_t group[2];
    int64_t margin[2]; /* zeros on both sides of each output plane, which is that much larger */
    double scale;      /* from box to input coordinates */
    int64_t
        sampling_ratio; /* align: samples per bin and axis; below 1, the bin's size rounded up */
    int32_t aligned;    /* align: nonzero moves boxes by -0.5 and lets them be smaller than 1 */
    int32_t zero_point; /* 8-bit tensors: a stored q means (q - zero_point) quantum */
    float quantum;
    float extrapolation; /* bilinear: the value of a sample outside the image */
    int32_t nearest;     /* bilinear: nonzero copies the nearest cell, and interpolates nothing */
    int32_t reserved[9]; /* zero */
} pp_roi;

/* One of the taps that a bin reads along one axis: a cell, or a sample between two cells. */
typedef struct pp_roi_tap {
    int64_t count;     /* taps in the bin along this axis; negative for an inverted grid */
    int64_t inside;    /* 0 if this tap falls outside the image or past the count */
    int64_t low, high; /* cells, weighted 1 - fraction and fraction; 0 unless inside */
    double fraction;
    double position; /* before it is clamped to the image */
    int64_t reserved[2];
} pp_roi_tap;

#include "poolproof/spec/roi/rows.h"
#include "poolproof/spec/roi/shape.h"

#include "poolproof/spec/roi/outputs.h"

/* Takes the policies of a pp_roi_dialect, with PP_ROI_MAX, the same channels, no margin, an
 * adaptive grid, not aligned, and 1 for sizes, scale and quantum. */
/*@ requires roi: \valid(roi);
    assigns *roi;
    ensures accepts: \result.rule == PP_OK <==> PP_ROI_ONNX <= dialect <= PP_ROI_OPENVINO_ALIGN;
    ensures row: \result.rule == PP_OK ==>
      pp_is_roi(*roi, dialect, PP_ROI_MAX, PP_ROI_CHANNELS_SAME, 1, 1, 1, (double)1);
    ensures refusal_keeps_roi: \result.rule != PP_OK ==> pp_same_roi(*roi, \old(*roi)); */
PP_MUST_CHECK pp_status pp_roi_init(pp_roi *roi, int32_t dialect);

/* Shape inference for `boxes` boxes. */
/*@ requires roi: \valid_read(roi);
    requires input: \valid_read(input);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_roi_has_shape(*roi, input, boxes));
    ensures shape: \result.rule == PP_OK ==> output->rank == 4 && output->size[0] == boxes &&
      output->size[1] == \old(pp_roi_depth(roi, input->size[1])) &&
      output->size[2] == \old(pp_roi_side(roi, 0)) &&
      output->size[3] == \old(pp_roi_side(roi, 1));
    ensures rest: \result.rule == PP_OK ==> \let y = *output;
      \forall integer axis; 4 <= axis < 8 ==> y.size[axis] == 0;
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output); */
PP_MUST_CHECK pp_status pp_roi_shape(const pp_roi *roi, const pp_shape *input, int64_t boxes,
                                     pp_shape *output);

/* Tap number `tap` of bin `bin` of a box that runs from `begin` to `end` along an axis (0 is the
 * height), as the _f64 kernel finds it. Set policy.precision to see what another type finds. */
/*@ requires roi: \valid_read(roi);
    requires input: \valid_read(input);
    requires found: \valid(found);
    assigns *found;
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_roi_has_shape(*roi, input, INT64_MAX) && 0 <= axis <= 1 &&
      pp_side_allowed(*roi, pp_side(*roi, PP_F64, axis, input->size[2 + axis], begin, end)));
    ensures tap: \result.rule == PP_OK ==> pp_is_roi_tap(*found, \old(*roi),
      \old(pp_side(*roi, PP_F64, axis, input->size[2 + axis], begin, end)), bin, tap);
    ensures refusal_keeps_found: \result.rule != PP_OK ==> pp_same_tap(*found, \old(*found)); */
PP_MUST_CHECK pp_status pp_roi_locate(const pp_roi *roi, const pp_shape *input, int32_t axis,
                                      double begin, double end, int64_t bin, int64_t tap,
                                      pp_roi_tap *found);

/* pp_roi_pool_f32, pp_roi_pool_f64, pp_roi_pool_f16 and pp_roi_pool_bf16. */
#define PP_TEMPLATE "poolproof/typed/roi_forward.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

/* pp_roi_align_i8 and pp_roi_align_u8. */
#define PP_TEMPLATE "poolproof/typed/roi_quantised.h"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

/* pp_roi_pool_backward_f32 and pp_roi_pool_backward_f64. */
#define PP_TEMPLATE "poolproof/typed/roi_backward.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

/* The same for the 16-bit floats, which sum in a workspace. */
#define PP_TEMPLATE "poolproof/typed/roi_backward_half.h"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
