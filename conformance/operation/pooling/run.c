/* Calls the library's pooling kernel for an operation's kind and type. */
#include "operation/fast_call.h"
#include "operation/pooling/parts.h"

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
#define RETURN_FOR_FAST(dtype, kernel, ...)                                                        \
    switch (dtype) {                                                                               \
        BYTE_CASES(kernel, __VA_ARGS__);                                                           \
    default:                                                                                       \
        return kernel##_f32(__VA_ARGS__);                                                          \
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

static pp_status fast_max(pp_fast *fast, const void *arguments)
{
    const Call *call = arguments;
    RETURN_FOR_FAST(call->dtype, pp_fast_max_pool, fast, call->pool, BUFFER(call->in),
                    BUFFER(call->out), OPTIONAL(call->indices))
}

static pp_status fast_average(pp_fast *fast, const void *arguments)
{
    const Call *call = arguments;
    RETURN_FOR_FAST(call->dtype, pp_fast_average_pool, fast, call->pool, BUFFER(call->in),
                    BUFFER(call->out))
}

static pp_status fast_max_backward(pp_fast *fast, const void *arguments)
{
    const Call *call = arguments;
    return pp_fast_max_pool_backward_f32(fast, call->pool, BUFFER(call->in), BUFFER(call->indices),
                                         BUFFER(call->out));
}

/* NULL if the fast path has no such entry point. */
static FastCall *fast_entry(PoolingKind kind, Dtype dtype)
{
    if (kind == POOLING_MAX_BACKWARD && dtype == DTYPE_FLOAT32)
        return fast_max_backward;
    if (!(DTYPE_BIT(dtype) & (DTYPES_FLOAT32 | DTYPES_BYTES)))
        return NULL;
    return kind == POOLING_MAX ? fast_max : kind == POOLING_AVERAGE ? fast_average : NULL;
}

static pp_status call_on_path(Path path, PoolingKind kind, Call *call)
{
    FastCall *entry = path.fast ? fast_entry(kind, call->dtype) : NULL;
    if (!entry)
        return call_reference(kind, call);
    const FastImage images[] = {
        {&call->in.view, &call->in.data, call->dtype, false},
        {&call->out.view, &call->out.data, call->dtype, true},
        {call->indices.data ? &call->indices.view : NULL, &call->indices.data, DTYPE_INT64,
         kind == POOLING_MAX},
    };
    return fast_call(path, entry, call, images);
}

/* A dense [N, C, spatial...] buffer as [N, C, cells]. */
static void flatten_planes(Buffer *buffer)
{
    pp_shape *shape = &buffer->view.shape;
    for (; shape->rank > 3; shape->rank--) {
        shape->size[shape->rank - 2] *= shape->size[shape->rank - 1];
        shape->size[shape->rank - 1] = buffer->view.stride[shape->rank - 1] = 0;
    }
    buffer->view.stride[2] = 1;
}

/* Indices that are flat in the output's own shape do not depend on its axes, so more axes than the
 * kernel takes can be folded into one. */
static bool unpools_flat(const Pooling *pooling, const Call *call)
{
    const pp_pool_policy *policy = &pooling->pool.policy;
    pp_shape usual;
    return pooling->kind == POOLING_UNPOOL && pooling->image.rank > PP_MAX_KERNEL_AXES + 2 &&
           pooling->order == AXES_NC_SPATIAL && policy->index == PP_INDEX_TENSOR &&
           call->in.view.length > 0 &&
           pp_max_unpool_shape(&pooling->pool, &pooling->geometry.output, &usual).rule == PP_OK &&
           (policy->unpool_shape == PP_UNPOOL_OUTPUT_SHAPE || shape_equal(&usual, &pooling->image));
}

static pp_status call_flat_unpool(const Call *call)
{
    pp_pool pool = *call->pool;
    pool.policy.unpool_shape = PP_UNPOOL_OUTPUT_SHAPE;
    Call flat = *call;
    flat.pool = &pool;
    flatten_planes(&flat.in);
    flatten_planes(&flat.out);
    flatten_planes(&flat.indices);
    return call_reference(POOLING_UNPOOL, &flat);
}

pp_status pooling_run(const Operation *operation, Path path, Tensor *const *outputs)
{
    const Pooling *pooling = operation->parameters;
    g_autoptr(Tensor) found =
        operation->output_count > 1 ? tensor_new(DTYPE_INT64, &outputs[1]->shape) : NULL;
    const Tensor *given = pooling->index_input ? operation->inputs[pooling->index_input] : NULL;
    Call call = {.pool = &pooling->pool,
                 .dtype = outputs[0]->dtype,
                 .in = buffer_of(pooling, operation->inputs[0]),
                 .out = buffer_of(pooling, outputs[0]),
                 .indices = buffer_of(pooling, found ? found : given)};
    if (unpools_flat(pooling, &call))
        return call_flat_unpool(&call);

    if (pooling->kind == POOLING_MAX_BACKWARD || pooling->kind == POOLING_AVERAGE_BACKWARD)
        call.workspace_length = call.in.view.length + call.out.view.length;
    g_autofree float *workspace = g_new(float, call.workspace_length);
    call.workspace = workspace;

    pp_status status = call_on_path(path, pooling->kind, &call);
    for (int64_t cell = 0; found && cell < found->cells; cell++)
        tensor_set_int(outputs[1], cell, tensor_get_int(found, cell));
    return status;
}
