/* torch.nn.functional.fold and unfold. */
#include "dialects/pytorch/pytorch.h"
#include "frontend/axes.h"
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

const Question *const pytorch_fold_questions[] = {&partial_sums, NULL};

static void read_window(Attributes *attributes, pp_columns *columns)
{
    int64_t kernel[2], stride[2], dilation[2], padding[2];
    attribute_ints(attributes, "kernel_size", 2, kernel);
    attribute_ints(attributes, "dilation", 2, dilation);
    attribute_ints(attributes, "padding", 2, padding);
    attribute_ints(attributes, "stride", 2, stride);
    for (int axis = 0; axis < 2; axis++)
        columns->axis[axis] = (pp_columns_axis){kernel[axis], stride[axis], dilation[axis],
                                                padding[axis], padding[axis]};
}

void pytorch_read_fold(Operation *operation, Attributes *attributes)
{
    Columns *columns = columns_begin(operation, attributes->row->variant, PP_COLUMNS_PYTORCH);
    int batched_rank = columns->kind == COLUMNS_COL2IM ? 3 : 4;
    input_has_rank(operation, 0, batched_rank - 1, batched_rank);
    bool batched = operation->inputs[0]->shape.rank >= batched_rank;
    columns->order = batched ? AXES_NC_SPATIAL : AXES_C_SPATIAL;
    refuse_empty_axes(operation, CLASS_INVALID, 0, batched, PP_MAX_RANK);
    if (columns->kind == COLUMNS_COL2IM) {
        columns->plane.rank = 2;
        attribute_ints(attributes, "output_size", 2, columns->plane.size);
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

void pytorch_classify_fold(Operation *operation, const Case *test)
{
    columns_cite(operation, test);
    if (!operation_refused(operation) && !operation->shape_only &&
        dtype_info(operation->inputs[0]->dtype)->size == 2 &&
        windows_overlap(columns_of(operation)))
        operation_ask(operation, &partial_sums);
}
