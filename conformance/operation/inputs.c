/* Checks of an operation's inputs. */
#include <inttypes.h>

#include "case/unknown.h"
#include "operation/family.h"

bool input_has_rank(Operation *operation, int input, int lowest, int highest)
{
    int64_t rank = operation->inputs[input]->shape.rank;
    if (lowest <= rank && rank <= highest)
        return true;
    const char *bound = rank < lowest ? "at least " : "at most ";
    operation_refuse(operation, CLASS_INVALID, "inputs[%d] has rank %" PRId64 "; it must be %s%d",
                     input, rank, lowest == highest ? "" : bound, rank < lowest ? lowest : highest);
    return false;
}

bool input_has_dtype(Operation *operation, int input, Dtype dtype)
{
    Dtype given = operation->inputs[input]->dtype;
    if (given != dtype)
        operation_refuse(operation, CLASS_INVALID, "inputs[%d] is %s; it must be %s", input,
                         dtype_name(given), dtype_name(dtype));
    return given == dtype;
}

bool input_has_shape(Operation *operation, int input, const pp_shape *shape)
{
    if (shapes_may_agree(&operation->inputs[input]->shape, shape))
        return true;
    g_autofree char *given = shape_text(&operation->inputs[input]->shape);
    g_autofree char *needed = shape_text(shape);
    operation_refuse(operation, CLASS_INVALID, "inputs[%d] has shape %s; it must be %s", input,
                     given, needed);
    return false;
}

bool input_has_values(Operation *operation, int input)
{
    /* A system that has unknown sizes may well take the values for unknown too. */
    bool may_infer = operation->features & CASE_UNKNOWN_SIZES;
    if (!operation->inputs[input]->data)
        operation_refuse(operation, may_infer ? CLASS_UNSUPPORTED : CLASS_INVALID,
                         "inputs[%d] is only a shape; it must have data or bytes", input);
    return operation->inputs[input]->data != NULL;
}
