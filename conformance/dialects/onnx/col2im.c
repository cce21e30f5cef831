/* ONNX's Col2Im. */
#include "dialects/onnx/onnx.h"
#include "frontend/attributes.h"
#include "operation/columns/columns.h"

static const Attribute attribute_table[] = {
    {"strides", AS_LIST, .usual = 1},
    {"dilations", AS_LIST, .usual = 1},
    {"pads", AS_LIST, .usual = 0},
    {0},
};

enum {
    IMAGE_SHAPE = 1,
    BLOCK_SHAPE = 2,
};

SETTER(refuse_one_axis, columns_of(operation)->needs_two_axes, true)
SETTER(refuse_no_block, columns_of(operation)->columns.policy.count, PP_COLUMNS_COUNT_POSITIVE)

static const Question one_axis = {
    "col2im-one-axis",
    "Col2Im's text asks for two spatial axes or more, but its shape inference takes one",
    {{"one-axis-computed", "computes Col2Im over one spatial axis", NULL},
     {"one-axis-refused", "refuses Col2Im over one spatial axis", refuse_one_axis}},
    BY_CASE};

static const Question no_block = {
    "col2im-no-block",
    "no block of Col2Im fits the image",
    {{"no-block-zeros", "gives zeros where no block fits", NULL},
     {"no-block-refused", "refuses where no block fits", refuse_no_block}},
    BY_CASE};

static const Question *const questions[] = {&one_axis, &no_block, NULL};

/* The number of spatial axes that the two shape inputs give; 0 if they are refused. */
static int spatial_axes(Operation *operation)
{
    if (!input_has_rank(operation, IMAGE_SHAPE, 1, 1) ||
        !input_has_shape(operation, BLOCK_SHAPE, &operation->inputs[IMAGE_SHAPE]->shape))
        return 0;
    for (int input = IMAGE_SHAPE; input <= BLOCK_SHAPE; input++) {
        if (!input_has_dtype(operation, input, DTYPE_INT64) || !input_has_values(operation, input))
            return 0;
    }
    int64_t axes = operation->inputs[IMAGE_SHAPE]->cells;
    if (axes == 0)
        operation_refuse(operation, CLASS_INVALID, "image_shape is empty");
    if (axes > PP_MAX_SPATIAL_AXES)
        operation_refuse(operation, CLASS_UNSUPPORTED, "image_shape has more than %d entries",
                         PP_MAX_SPATIAL_AXES);
    return operation_refused(operation) ? 0 : (int)axes;
}

static void read_col2im(Operation *operation, Attributes *attributes)
{
    Columns *columns = columns_begin(operation, COLUMNS_COL2IM, PP_COLUMNS_ONNX);
    input_has_rank(operation, 0, 3, 3);
    int axes = spatial_axes(operation);
    PerAxis strides, dilations;
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    attribute_ints(attributes, "strides", axes, strides);
    attribute_ints(attributes, "dilations", axes, dilations);
    attribute_ints(attributes, "pads", 2 * axes, pads);

    columns->plane.rank = axes;
    for (int axis = 0; axis < axes; axis++) {
        columns->plane.size[axis] = tensor_get_int(operation->inputs[IMAGE_SHAPE], axis);
        columns->columns.axis[axis] =
            (pp_columns_axis){.kernel = tensor_get_int(operation->inputs[BLOCK_SHAPE], axis),
                              .stride = strides[axis],
                              .dilation = dilations[axis],
                              .pad_begin = pads[axis],
                              .pad_end = pads[axes + axis]};
    }
}

static void classify(Operation *operation, const Case *test)
{
    const Columns *columns = columns_of(operation);
    columns_cite(operation, test);
    if (operation_refused(operation))
        return;
    if (columns->plane.rank == 1)
        operation_ask(operation, &one_axis);
    if (columns->geometry.columns.size[2] == 0)
        operation_ask(operation, &no_block);
}

static Case *draw_col2im(Draft *draft)
{
    int opset = draft_opset(draft, 1);
    Layer layer;
    if (!opset || !draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, opset);
    draft_set_ints(draft, test, "strides", layer.stride, layer.axes);
    draft_set_ints(draft, test, "dilations", layer.dilation, layer.axes);
    onnx_set_pads(draft, test, &layer);
    pp_shape shape = layer_columns_shape(draft, &layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    case_add_input(test, int64_tensor(SHAPE(layer.axes), layer.size));
    case_add_input(test, int64_tensor(SHAPE(layer.axes), layer.kernel));
    return test;
}

const Operator onnx_col2im[] = {
    {"Col2Im", read_col2im, draw_col2im, USE_SUM, ALL_AXES,
     HAS_PADS | HAS_END_PADS | HAS_DILATION | HAS_LONG_SIZES | COLUMNS, 3, ONNX,
     .attributes = attribute_table, .required_inputs = 3, .dtypes = DTYPES_FLOATS | DTYPES_BYTES,
     .unsupported_dtypes = DTYPES_ALL, .versions = VERSIONS(18), .classify = classify,
     .questions = questions, .refusal_requirement = "COL-ATTRIBUTES"},
    {0},
};
