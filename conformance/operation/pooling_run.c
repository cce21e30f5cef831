/* Calls the library's pooling kernel for an operation's kind and type. */
#include <string.h>

#include "operation/pooling_parts.h"
#include "poolproof/fast.h"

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
#define RETURN_FOR_BLOCKED(dtype, kernel, ...)                                                     \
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

static bool has_blocked_kernel(PoolingKind kind, const Call *call)
{
    return (kind == POOLING_MAX || kind == POOLING_AVERAGE) && !call->indices.data &&
           (DTYPE_BIT(call->dtype) & (DTYPES_FLOAT32 | DTYPES_BYTES)) && call->in.view.length > 0 &&
           call->out.view.length > 0;
}

static pp_status call_blocked(PoolingKind kind, const Call *call)
{
    pp_fast fast;
    pp_fast_init(&fast);
    if (kind == POOLING_MAX) {
        RETURN_FOR_BLOCKED(call->dtype, pp_fast_max_pool, &fast, call->pool, BUFFER(call->in),
                           BUFFER(call->out), NULL, NULL)
    }
    RETURN_FOR_BLOCKED(call->dtype, pp_fast_average_pool, &fast, call->pool, BUFFER(call->in),
                       BUFFER(call->out))
}

static Buffer channels_last_like(const Buffer *model, size_t size)
{
    Buffer buffer = {.data = g_malloc_n(model->view.length, size)};
    pp_status status =
        pp_view_init(&buffer.view, &model->view.shape, PP_LAYOUT_CHANNELS_LAST, model->view.length);
    g_assert(status.rule == PP_OK);
    return buffer;
}

/* Both are dense, so the last axis's stride steps through a whole plane. */
static void copy_planes(const Buffer *from, const Buffer *to, size_t size)
{
    const pp_shape *shape = &from->view.shape;
    int64_t plane = from->view.length / shape->size[0] / shape->size[1];
    const int64_t *read = from->view.stride, *write = to->view.stride;
    for (int64_t n = 0; n < shape->size[0]; n++) {
        for (int64_t c = 0; c < shape->size[1]; c++) {
            for (int64_t at = 0; at < plane; at++) {
                int64_t source = n * read[0] + c * read[1] + at * read[shape->rank - 1];
                int64_t target = n * write[0] + c * write[1] + at * write[shape->rank - 1];
                memcpy((char *)to->data + target * size, (char *)from->data + source * size, size);
            }
        }
    }
}

/* Given planar tensors the library would fall back on the reference, and a run against the fast
 * path would compare the reference with itself. */
static pp_status call_blocked_on_copies(PoolingKind kind, const Call *call)
{
    size_t size = dtype_info(call->dtype)->size;
    Call copies = *call;
    copies.in = channels_last_like(&call->in, size);
    copies.out = channels_last_like(&call->out, size);
    copy_planes(&call->in, &copies.in, size);
    pp_status status = call_blocked(kind, &copies);
    copy_planes(&copies.out, &call->out, size);
    g_free(copies.in.data);
    g_free(copies.out.data);
    return status;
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
    if (path == PATH_FAST && has_blocked_kernel(pooling->kind, &call))
        return pooling->order == AXES_N_SPATIAL_C ? call_blocked(pooling->kind, &call)
                                                  : call_blocked_on_copies(pooling->kind, &call);

    if (pooling->kind == POOLING_MAX_BACKWARD || pooling->kind == POOLING_AVERAGE_BACKWARD)
        call.workspace_length = call.in.view.length + call.out.view.length;
    g_autofree float *workspace = g_new(float, call.workspace_length);
    call.workspace = workspace;

    pp_status status = call_reference(pooling->kind, &call);
    for (int64_t cell = 0; found && cell < found->cells; cell++)
        tensor_set_int(outputs[1], cell, tensor_get_int(found, cell));
    return status;
}
