/* Tesseract's Maxpool and Reconfig layers, forward and backward. */
#include "frontend/axes.h"
#include "generate/layer.h"
#include "operation/tesseract/tesseract.h"

static const Attribute attribute_table[] = {
    {"x_scale", AS_INTEGER, .required = true},
    {"y_scale", AS_INTEGER, .required = true},
    {0},
};

extern const Operator tesseract_layers[];

static void read_layer(Operation *operation, Attributes *attributes)
{
    Tesseract *layer = tesseract_begin(operation, attributes->row->variant);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    layer->scale.x = attribute_int(attributes, "x_scale");
    layer->scale.y = attribute_int(attributes, "y_scale");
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

/* Sizes for a batch of different images. One is as high as the array and one as wide. */
static Tensor *draw_image_sizes(Draft *draft, const Layer *layer)
{
    Tensor *sizes = tensor_new(DTYPE_INT64, SHAPE(layer->batch, 2));
    for (int axis = 0; axis < 2; axis++) {
        int64_t largest = draft_between(draft, 0, layer->batch - 1);
        for (int64_t image = 0; image < layer->batch; image++) {
            int64_t least = image == largest ? layer->size[axis] : layer->kernel[axis];
            tensor_set_int(sizes, image * 2 + axis, draft_between(draft, least, layer->size[axis]));
        }
    }
    return sizes;
}

static Case *draw_pass(Draft *draft, int sizes_percent)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_int(test, "x_scale", layer.kernel[1]);
    case_set_int(test, "y_scale", layer.kernel[0]);
    layer_add_input(draft, &layer, test);
    if (!draft->shape_only && draft_percent(draft, sizes_percent))
        case_add_input(test, draw_image_sizes(draft, &layer));
    return test;
}

static Case *draw_forward(Draft *draft)
{
    Case *test = draw_pass(draft, 60);
    if (test && draft->row->use == USE_SELECT)
        draft_second_output(draft, test);
    return test;
}

static Case *draw_backward(Draft *draft)
{
    g_autoptr(Case) pass = draw_pass(draft, 100);
    Tensor *time_steps;
    Case *test = draft_gradient(draft, tesseract_layers, pass, USE_COPY, &time_steps);
    if (!test)
        return NULL;
    json_object_put(test->attributes);
    test->attributes = json_object_get(pass->attributes);
    if (time_steps)
        case_add_input(test, time_steps);
    case_add_input(test, tensor_ref(pass->inputs[1]));
    return test;
}

#define BOTH_MODES (DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_INT8))
#define TRAITS (TILED | CHANNELS_LAST | ALWAYS_DENSE)
#define COMMON                                                                                     \
    .dialect = "tesseract", .framework = "Tesseract", .attributes = attribute_table,               \
    .optional_inputs = 1, .unsupported_dtypes = DTYPES_ALL & ~BOTH_MODES, .classify = classify,    \
    .refusal_requirement = "TESS-REFUSE"

const Operator tesseract_layers[] = {
    {"Maxpool", read_layer, draw_forward, USE_SELECT, AXES(2), TRAITS, 4, COMMON,
     .variant = TESSERACT_MAXPOOL, .required_inputs = 1, .optional_outputs = 1,
     .dtypes = BOTH_MODES},
    {"MaxpoolBackward", read_layer, draw_backward, USE_SELECT, AXES(2), TRAITS | NO_SHAPE_CASES, 2,
     COMMON, .variant = TESSERACT_MAXPOOL_BACKWARD, .required_inputs = 2, .dtypes = DTYPES_FLOAT32,
     .forward = "Maxpool"},
    {"Reconfig", read_layer, draw_forward, USE_COPY, AXES(2), TRAITS, 1, COMMON,
     .variant = TESSERACT_RECONFIG, .required_inputs = 1, .dtypes = BOTH_MODES},
    {"ReconfigBackward", read_layer, draw_backward, USE_COPY, AXES(2), TRAITS | NO_SHAPE_CASES, 1,
     COMMON, .variant = TESSERACT_RECONFIG_BACKWARD, .required_inputs = 1, .dtypes = BOTH_MODES,
     .forward = "Reconfig"},
    {0},
};
