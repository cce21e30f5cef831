/* The integer poolings that only the float64 kernels compute: TYPE-WIDE. */
#include <math.h>

#include "operation/pooling/window.h"
#include "operation/typed_call.h"

/* Sums up to this are exact, and their quotient stays on its side of each integer and each half. */
#define LARGEST_SUM 0x1p51

bool pooling_is_wide(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    Dtype dtype = operation->inputs[0]->dtype;
    unsigned kernels =
        pooling->kind == POOLING_MAX ? DTYPES_OF(MAX_KERNELS) : DTYPES_OF(AVERAGE_KERNELS);
    return (dtype == DTYPE_INT32 || dtype == DTYPE_INT64) && !(kernels & DTYPE_BIT(dtype));
}

void pooling_check_wide(Operation *operation, double most_taps)
{
    const Pooling *pooling = pooling_of(operation);
    const Tensor *x = operation->inputs[0];
    for (int64_t cell = 0; cell < x->cells && !operation_refused(operation); cell++) {
        char text[TENSOR_CELL_TEXT_SIZE];
        double value = tensor_get(x, cell);
        if (value == 0x1p63 || (int64_t)value != tensor_get_int(x, cell))
            operation_refuse(operation, CLASS_UNSUPPORTED,
                             "the input holds %s; poolproof needs integers that float64 holds",
                             tensor_cell_text(x, cell, text));
        else if (pooling->kind == POOLING_AVERAGE && fabs(value) * most_taps > LARGEST_SUM)
            operation_refuse(operation, CLASS_UNSUPPORTED,
                             "the input holds %s; poolproof needs sums that stay within 2^51",
                             tensor_cell_text(x, cell, text));
    }
}

pp_status pooling_run_wide(const Operation *operation, Tensor *const *outputs)
{
    g_autoptr(Operation) wide = operation_copy(operation);
    const pp_pool *pool = &pooling_of(operation)->pool;
    bool averages = pooling_of(operation)->kind == POOLING_AVERAGE;
    pooling_of(wide)->pool.policy.division = PP_DIVISION_ONCE;

    Tensor *x = tensor_converted(operation->inputs[0], DTYPE_FLOAT64);
    tensor_unref(wide->inputs[0]);
    wide->inputs[0] = x;
    for (int64_t cell = 0; averages && cell < x->cells; cell++)
        tensor_set(x, cell, tensor_get(x, cell) - pool->input_zero_point);

    g_autoptr(Tensor) y = tensor_new(DTYPE_FLOAT64, &outputs[0]->shape);
    pp_status status = pooling_run(
        wide, PATH_REF, (Tensor *const[]){y, operation->output_count > 1 ? outputs[1] : NULL});
    for (int64_t cell = 0; cell < y->cells; cell++) {
        double value = tensor_get(y, cell);
        if (averages)
            value =
                integer_quotient(pool->policy.integer_rounding, value, 1) + pool->output_zero_point;
        tensor_set(outputs[0], cell, value);
    }
    return status;
}
