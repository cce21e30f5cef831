/* Tesseract's Maxpool and Reconfig layers, forward and backward. */
#include "operation/tesseract/tesseract.h"

#include "dialects/pooling_attributes.h"

static void read_layer(Operation *operation, Attributes *attributes)
{
    Tesseract *layer = tesseract_begin(operation, attributes->row->variant);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    attribute_require(attributes, "x_scale");
    attribute_require(attributes, "y_scale");
    layer->scale.x = attribute_int(attributes, "x_scale", 1);
    layer->scale.y = attribute_int(attributes, "y_scale", 1);
}

static void classify(Operation *operation, const Case *test)
{
    static const char *const values[] = {
        [TESSERACT_MAXPOOL] = "TESS-MAX",
        [TESSERACT_MAXPOOL_BACKWARD] = "TESS-BACKWARD",
        [TESSERACT_RECONFIG] = "TESS-RECONFIG",
        [TESSERACT_RECONFIG_BACKWARD] = "TESS-RECONFIG-BACKWARD",
    };
    if (operation_refused(operation))
        return;
    operation_cite(operation, "TESS-SIZE");
    if (tesseract_sizes(operation))
        operation_cite(operation, "TESS-BATCH");
    if (operation->shape_only)
        return;
    operation_cite(operation, values[tesseract_of(operation)->kind]);
    if (test->output_count > 1)
        operation_cite(operation, "TESS-INDEX");
    if (operation->inputs[0]->dtype == DTYPE_INT8)
        operation_cite(operation, "TESS-INT8");
}

#define BOTH_MODES (DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_INT8))
#define COMMON                                                                                     \
    .optional_inputs = 1, .unsupported_dtypes = DTYPES_ALL & ~BOTH_MODES, .classify = classify,    \
    .refusal_requirement = "TESS-REFUSE"

const Operator tesseract_operators[] = {
    {"tesseract", "Maxpool", read_layer, BOTH_MODES, .required_inputs = 1, .optional_outputs = 1,
     .variant = TESSERACT_MAXPOOL, COMMON},
    {"tesseract", "MaxpoolBackward", read_layer, DTYPES_FLOAT32, .required_inputs = 2,
     .variant = TESSERACT_MAXPOOL_BACKWARD, COMMON},
    {"tesseract", "Reconfig", read_layer, BOTH_MODES, .required_inputs = 1,
     .variant = TESSERACT_RECONFIG, COMMON},
    {"tesseract", "ReconfigBackward", read_layer, BOTH_MODES, .required_inputs = 1,
     .variant = TESSERACT_RECONFIG_BACKWARD, COMMON},
    {0},
};
