/* The roi_pooling primitive of the Inference Engine's mkl-dnn, as its reference kernel has it. */
#include <string.h>

#include "dialects/registry.h"
#include "operation/roi/roi.h"
#include "poolproof/roi_systems.h"

/* Any other word is left for the descriptor to refuse. */
static int32_t number_of(const char *word, const char *const *words)
{
    for (int32_t number = 0; words[number]; number++) {
        if (strcmp(word, words[number]) == 0)
            return number;
    }
    return -1;
}

static void read_descriptor(Operation *operation, Attributes *attributes)
{
    Roi *roi = roi_begin(operation, PP_ROI_MKLDNN, 0);
    roi_flatten_boxes(operation);
    const char *kind = attribute_string(attributes, "prop_kind", "forward_inference");
    if (strcmp(kind, "forward_scoring") == 0) /* mkl-dnn's other name for the same value */
        kind = "forward_inference";
    int32_t propagation =
        number_of(kind, CHOICES("forward_inference", "forward_training", "backward"));
    int32_t algorithm =
        number_of(attribute_string(attributes, "algorithm", "max"), CHOICES("max", "bilinear"));
    attribute_require(attributes, "pooled_h");
    attribute_require(attributes, "pooled_w");
    int64_t height = attribute_int(attributes, "pooled_h", 1);
    int64_t width = attribute_int(attributes, "pooled_w", 1);
    float scale = (float)attribute_double(attributes, "spatial_scale", 1);
    operation_check(operation,
                    pp_mkldnn_roi_init(&roi->roi, propagation, algorithm, height, width, scale));
}

const Operator mkldnn_operators[] = {
    {.dialect = "mkldnn",
     .name = "roi_pooling",
     .read = read_descriptor,
     .dtypes = DTYPES_FLOAT32,
     .unsupported_dtypes = DTYPES_ALL,
     .required_inputs = 2,
     .classify = roi_cite,
     .refusal_requirement = "MKLDNN-DESCRIPTOR"},
    {0},
};
