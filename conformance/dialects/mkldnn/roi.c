/* The roi_pooling primitive of the Inference Engine's mkl-dnn, as its reference kernel has it. */
#include "operation/roi/roi.h"
#include "frontend/attributes.h"
#include "generate/roi_layer.h"
#include "poolproof/roi_systems.h"

/* mkl-dnn's other name for forward inference. */
#define FORWARD_SCORING 3

/* The words are in the order of the library's enums. Any other is left for the descriptor to refuse. */
static const Attribute attribute_table[] = {
    {"prop_kind", AS_STRING,
     CHOICES("forward_inference", "forward_training", "backward", "forward_scoring"), .usual = 0},
    {"algorithm", AS_STRING, CHOICES("max", "bilinear"), .usual = 0},
    {"pooled_h", AS_INTEGER, .required = true},
    {"pooled_w", AS_INTEGER, .required = true},
    {"spatial_scale", AS_REAL, .usual = 1},
    {0},
};

static void read_descriptor(Operation *operation, Attributes *attributes)
{
    Roi *roi = roi_begin(operation, PP_ROI_MKLDNN, 0);
    roi_flatten_boxes(operation);
    int32_t propagation = attribute_choice(attributes, "prop_kind");
    if (propagation == FORWARD_SCORING)
        propagation = PP_MKLDNN_FORWARD_INFERENCE;
    int32_t algorithm = attribute_choice(attributes, "algorithm");
    int64_t height = attribute_int(attributes, "pooled_h");
    int64_t width = attribute_int(attributes, "pooled_w");
    float scale = (float)attribute_real(attributes, "spatial_scale");
    operation_check(operation,
                    pp_mkldnn_roi_init(&roi->roi, propagation, algorithm, height, width, scale));
}

static Case *draw_descriptor(Draft *draft)
{
    bool bilinear = draft_mode(draft, draft_percent(draft, 50), 2);
    unsigned style = ROI_TERMINATED | (bilinear ? ROI_NORMALISED | ROI_TWO_BINS : 0);
    RoiLayer layer;
    Case *test = draw_roi_case(draft, 0, style, bilinear ? USE_BLEND : USE_SELECT, &layer);
    if (!test)
        return NULL;
    case_set_int(test, "pooled_h", layer.pooled[0]);
    case_set_int(test, "pooled_w", layer.pooled[1]);
    case_set_double(test, "spatial_scale", layer.scale);
    draft_write(draft, test, "algorithm", bilinear);
    bool trains = draft_turn(draft, AIM_INVALID, 0, 4);
    draft_set(draft, test, "prop_kind",
              trains ? PP_MKLDNN_FORWARD_TRAINING : PP_MKLDNN_FORWARD_INFERENCE);
    return test;
}

const Operator mkldnn_roi[] = {
    {"roi_pooling", read_descriptor, draw_descriptor, USE_SELECT, AXES(2), ROI | SKIPS_BOX_ENTRIES,
     6, .dialect = "mkldnn", .framework = "mkl-dnn", .attributes = attribute_table,
     .required_inputs = 2, .dtypes = DTYPES_FLOAT32, .unsupported_dtypes = DTYPES_ALL,
     .classify = roi_cite, .refusal_requirement = "MKLDNN-DESCRIPTOR"},
    {0},
};
