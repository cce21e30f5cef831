/* torch.nn.functional.fold and unfold. */
#include "dialects/pooling_attributes.h"
#include "operation/columns/columns.h"

static void sum_in_element(Operation *operation)
{
    columns_of(operation)->columns.policy.partial_sum = PP_COLUMNS_SUM_IN_ELEMENT;
    operation->sums_in_storage = true;
}

static const Question partial_sums = {
    "fold-partial-sums",
    "PyTorch's devices keep fold's partial sums of 16-bit floats in different types",
    {{"fold-in-float", "sums fold's 16-bit floats in float32", NULL},
     {"fold-in-element", "rounds fold's sums to 16 bits after each term", sum_in_element}},
    BY_CASE};

static const Question *const questions[] = {&partial_sums, NULL};

/* Unlike pooling's, these attributes take a scalar but not a list of one. */
static void read_pair(Attributes *attributes, const char *name, int64_t values[2])
{
    if (json_object_is_type(attribute_json(attributes, name), json_type_array))
        attribute_ints(attributes, name, 2, values);
    else
        attribute_ints_or_scalar(attributes, name, 2, values);
}

static void read_window(Attributes *attributes, pp_columns *columns)
{
    int64_t kernel[2] = {1, 1}, stride[2] = {1, 1}, dilation[2] = {1, 1}, padding[2] = {0, 0};
    attribute_require(attributes, "kernel_size");
    read_pair(attributes, "kernel_size", kernel);
    read_pair(attributes, "dilation", dilation);
    read_pair(attributes, "padding", padding);
    read_pair(attributes, "stride", stride);
    for (int axis = 0; axis < 2; axis++)
        columns->axis[axis] = (pp_columns_axis){kernel[axis], stride[axis], dilation[axis],
                                                padding[axis], padding[axis]};
}

static void read_fold(Operation *operation, Attributes *attributes)
{
    Columns *columns = columns_begin(operation, attributes->row->variant, PP_COLUMNS_PYTORCH);
    int batched_rank = columns->kind == COLUMNS_COL2IM ? 3 : 4;
    input_has_rank(operation, 0, batched_rank - 1, batched_rank);
    columns->unbatched = operation->inputs[0]->shape.rank < batched_rank;
    refuse_empty_axes(operation, CLASS_INVALID, 0, !columns->unbatched, PP_MAX_RANK);
    if (columns->kind == COLUMNS_COL2IM) {
        columns->plane.rank = 2;
        attribute_require(attributes, "output_size");
        read_pair(attributes, "output_size", columns->plane.size);
        if (columns->plane.size[0] < 1 || columns->plane.size[1] < 1)
            attribute_demand(attributes, "output_size", "positive");
    }
    read_window(attributes, &columns->columns);
}

static bool windows_overlap(const Columns *columns)
{
    for (int axis = 0; axis < 2; axis++) {
        const pp_columns_axis *given = &columns->columns.axis[axis];
        if (columns->geometry.windows[axis] > 1 &&
            (given->kernel - 1) * given->dilation >= given->stride)
            return true;
    }
    return false;
}

static void classify_fold(Operation *operation, const Case *test)
{
    columns_cite(operation, test);
    if (!operation_refused(operation) && !operation->shape_only &&
        dtype_info(operation->inputs[0]->dtype)->size == 2 &&
        windows_overlap(columns_of(operation)))
        operation_ask(operation, &partial_sums);
}

#define COMMON                                                                                     \
    read_fold, DTYPES_FLOATS, .required_inputs = 1, .unsupported_dtypes = DTYPE_BIT(DTYPE_BOOL),   \
                              .refusal_requirement = "COL-ATTRIBUTES"

const Operator pytorch_fold_operators[] = {
    {"pytorch", "fold", COMMON, .variant = COLUMNS_COL2IM, .classify = classify_fold,
     .questions = questions},
    {"pytorch", "unfold", COMMON, .variant = COLUMNS_IM2COL, .classify = columns_cite},
    {0},
};
