/* ONNX's Col2Im. */
#include "dialects/registry.h"
#include "operation/columns/columns.h"

enum {
    IMAGE_SHAPE = 1,
    BLOCK_SHAPE = 2,
};

static void refuse_one_axis(Operation *operation)
{
    columns_of(operation)->needs_two_axes = true;
}

static void refuse_no_block(Operation *operation)
{
    columns_of(operation)->columns.policy.count = PP_COLUMNS_COUNT_POSITIVE;
}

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
    int64_t strides[PP_MAX_SPATIAL_AXES], dilations[PP_MAX_SPATIAL_AXES];
    int64_t pads[2 * PP_MAX_SPATIAL_AXES] = {0};
    bool strided = attribute_ints(attributes, "strides", axes, strides);
    bool dilated = attribute_ints(attributes, "dilations", axes, dilations);
    attribute_ints(attributes, "pads", 2 * axes, pads);

    columns->plane.rank = axes;
    for (int axis = 0; axis < axes; axis++) {
        columns->plane.size[axis] = tensor_get_int(operation->inputs[IMAGE_SHAPE], axis);
        columns->columns.axis[axis] =
            (pp_columns_axis){.kernel = tensor_get_int(operation->inputs[BLOCK_SHAPE], axis),
                              .stride = strided ? strides[axis] : 1,
                              .dilation = dilated ? dilations[axis] : 1,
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

const Operator onnx_col2im_operators[] = {
    {"onnx", "Col2Im", read_col2im, DTYPES_FLOATS | DTYPES_BYTES, .required_inputs = 3,
     .unsupported_dtypes = DTYPES_ALL, .first_opset = 18, .classify = classify,
     .questions = questions, .refusal_requirement = "COL-ATTRIBUTES"},
    {0},
};
