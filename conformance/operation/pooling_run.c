/* Calls the library's pooling kernel for an operation's kind and type. */
#include "operation/pooling_parts.h"

/* Front ends let only these types through. */
#define FLOAT_CASES(kernel, ...)                                                                   \
    case DTYPE_FLOAT32:                                                                            \
        return kernel##_f32(__VA_ARGS__);                                                          \
    case DTYPE_FLOAT64:                                                                            \
        return kernel##_f64(__VA_ARGS__)
#define HALF_CASES(kernel, ...)                                                                    \
    case DTYPE_FLOAT16:                                                                            \
        return kernel##_f16(__VA_ARGS__);                                                          \
    case DTYPE_BFLOAT16:                                                                           \
        return kernel##_bf16(__VA_ARGS__)
#define BYTE_CASES(kernel, ...)                                                                    \
    case DTYPE_INT8:                                                                               \
        return kernel##_i8(__VA_ARGS__);                                                           \
    case DTYPE_UINT8:                                                                              \
        return kernel##_u8(__VA_ARGS__)

#define RETURN_FOR_FLOATS(dtype, kernel, ...)                                                      \
    switch (dtype) {                                                                               \
        FLOAT_CASES(kernel, __VA_ARGS__);                                                          \
        HALF_CASES(kernel, __VA_ARGS__);                                                           \
    default:                                                                                       \
        g_assert_not_reached();                                                                    \
    }
#define RETURN_FOR_ANY(dtype, kernel, ...)                                                         \
    switch (dtype) {                                                                               \
        BYTE_CASES(kernel, __VA_ARGS__);                                                           \
    default:                                                                                       \
        RETURN_FOR_FLOATS(dtype, kernel, __VA_ARGS__)                                              \
    }
#define RETURN_FOR_GRADIENT(call, kernel, ...)                                                     \
    switch ((call)->dtype) {                                                                       \
        FLOAT_CASES(kernel, __VA_ARGS__);                                                          \
        HALF_CASES(kernel, __VA_ARGS__, (call)->workspace, (call)->workspace_length);              \
    default:                                                                                       \
        g_assert_not_reached();                                                                    \
    }

typedef struct {
    pp_view view;
    void *data;
} Buffer;

typedef struct {
    const pp_pool *pool;
    Dtype dtype;
    Buffer in, out;
    Buffer indices; /* without data if there are none */
    float *workspace;
    int64_t workspace_length;
} Call;

#define BUFFER(buffer) &(buffer).view, (buffer).data
#define OPTIONAL(buffer) (buffer).data ? &(buffer).view : NULL, (buffer).data

static Buffer buffer_of(const Pooling *pooling, const Tensor *tensor)
{
    return tensor ? (Buffer){pooling_view(pooling, tensor), tensor->data} : (Buffer){0};
}

static pp_status call_reference(PoolingKind kind, const Call *call)
{
    switch (kind) {
    case POOLING_MAX:
        RETURN_FOR_ANY(call->dtype, pp_max_pool, call->pool, BUFFER(call->in), BUFFER(call->out),
                       OPTIONAL(call->indices))
    case POOLING_AVERAGE:
        RETURN_FOR_ANY(call->dtype, pp_average_pool, call->pool, BUFFER(call->in),
                       BUFFER(call->out))
    case POOLING_LP:
        RETURN_FOR_FLOATS(call->dtype, pp_lp_pool, call->pool, BUFFER(call->in), BUFFER(call->out))
    case POOLING_UNPOOL:
        RETURN_FOR_ANY(call->dtype, pp_max_unpool, call->pool, BUFFER(call->in),
                       BUFFER(call->indices), BUFFER(call->out))
    case POOLING_MAX_BACKWARD:
        RETURN_FOR_GRADIENT(call, pp_max_pool_backward, call->pool, BUFFER(call->in),
                            BUFFER(call->indices), BUFFER(call->out))
    default:
        RETURN_FOR_GRADIENT(call, pp_average_pool_backward, call->pool, BUFFER(call->in),
                            BUFFER(call->out))
    }
}

pp_status pooling_run(const Operation *operation, Path path, Tensor *const *outputs)
{
    (void)path;
    const Pooling *pooling = operation->parameters;
    g_autoptr(Tensor) found =
        operation->output_count > 1 ? tensor_new(DTYPE_INT64, &outputs[1]->shape) : NULL;
    const Tensor *given = pooling->index_input ? operation->inputs[pooling->index_input] : NULL;
    Call call = {.pool = &pooling->pool,
                 .dtype = outputs[0]->dtype,
                 .in = buffer_of(pooling, operation->inputs[0]),
                 .out = buffer_of(pooling, outputs[0]),
                 .indices = buffer_of(pooling, found ? found : given)};
    if (pooling->kind == POOLING_MAX_BACKWARD || pooling->kind == POOLING_AVERAGE_BACKWARD)
        call.workspace_length = call.in.view.length + call.out.view.length;
    g_autofree float *workspace = g_new(float, call.workspace_length);
    call.workspace = workspace;

    pp_status status = call_reference(pooling->kind, &call);
    for (int64_t cell = 0; found && cell < found->cells; cell++)
        tensor_set_int(outputs[1], cell, tensor_get_int(found, cell));
    return status;
}
