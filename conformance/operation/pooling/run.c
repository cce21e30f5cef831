/* Calls the library's pooling kernel for an operation's kind and type. */
#include "operation/fast_call.h"
#include "operation/pooling/fractional.h"
#include "operation/typed_call.h"

typedef struct {
    PoolingKind kind;
    const pp_pool *pool;
    const pp_requantisation *scales; /* or NULL */
    Dtype dtype;
    Operand in, out;
    Operand indices; /* without data if there are none */
    float *workspace;
    int64_t workspace_length;
} Call;

#define RETURN_GRADIENT(kernel, ...)                                                               \
    RETURN_TYPED(WIDE_FLOAT_KERNELS, call->dtype, kernel, __VA_ARGS__);                            \
    RETURN_TYPED(HALF_KERNELS, call->dtype, kernel, __VA_ARGS__, call->workspace,                  \
                 call->workspace_length)

static pp_status call_reference(const Call *call)
{
    PoolingKind kind = call->kind;
    const pp_pool *pool = call->pool;
    if (call->scales && kind == POOLING_MAX)
        RETURN_TYPED(REQUANTISED_KERNELS, call->dtype, pp_requantised_max_pool, pool, call->scales,
                     OPERAND(call->in), OPERAND(call->out));
    if (call->scales)
        RETURN_TYPED(REQUANTISED_KERNELS, call->dtype, pp_requantised_average_pool, pool,
                     call->scales, OPERAND(call->in), OPERAND(call->out));
    if (kind == POOLING_MAX)
        RETURN_TYPED(MAX_KERNELS, call->dtype, pp_max_pool, pool, OPERAND(call->in),
                     OPERAND(call->out), OPERAND(call->indices));
    if (kind == POOLING_AVERAGE)
        RETURN_TYPED(AVERAGE_KERNELS, call->dtype, pp_average_pool, pool, OPERAND(call->in),
                     OPERAND(call->out));
    if (kind == POOLING_LP)
        RETURN_TYPED(FLOAT_KERNELS, call->dtype, pp_lp_pool, pool, OPERAND(call->in),
                     OPERAND(call->out));
    if (kind == POOLING_UNPOOL)
        RETURN_TYPED(ELEMENT_KERNELS, call->dtype, pp_max_unpool, pool, OPERAND(call->in),
                     OPERAND(call->indices), OPERAND(call->out));
    if (kind == POOLING_MAX_BACKWARD) {
        RETURN_GRADIENT(pp_max_pool_backward, pool, OPERAND(call->in), OPERAND(call->indices),
                        OPERAND(call->out));
    }
    if (kind == POOLING_AVERAGE_BACKWARD) {
        RETURN_GRADIENT(pp_average_pool_backward, pool, OPERAND(call->in), OPERAND(call->out));
    }
    g_assert_not_reached(); /* dialects let no other type through */
}

static pp_status call_fast(pp_fast *fast, const void *arguments)
{
    const Call *call = arguments;
    if (call->kind == POOLING_MAX)
        RETURN_TYPED(FAST_POOL_KERNELS, call->dtype, pp_fast_max_pool, fast, call->pool,
                     OPERAND(call->in), OPERAND(call->out), OPERAND(call->indices));
    if (call->kind == POOLING_AVERAGE)
        RETURN_TYPED(FAST_POOL_KERNELS, call->dtype, pp_fast_average_pool, fast, call->pool,
                     OPERAND(call->in), OPERAND(call->out));
    return pp_fast_max_pool_backward_f32(fast, call->pool, OPERAND(call->in),
                                         OPERAND(call->indices), OPERAND(call->out));
}

static bool has_fast_kernel(const Call *call)
{
    if (call->kind == POOLING_MAX || call->kind == POOLING_AVERAGE)
        return DTYPES_OF(FAST_POOL_KERNELS) & DTYPE_BIT(call->dtype);
    return call->kind == POOLING_MAX_BACKWARD && call->dtype == DTYPE_FLOAT32;
}

static pp_status call_on_path(Path path, Call *call)
{
    if (!path.fast || call->scales || !has_fast_kernel(call))
        return call_reference(call);
    const FastImage images[] = {
        {&call->in, call->dtype, false},
        {&call->out, call->dtype, true},
        {&call->indices, DTYPE_INT64, call->kind == POOLING_MAX},
    };
    return fast_call(path, call_fast, call, images);
}

/* A dense [N, C, spatial...] buffer as [N, C, cells]. */
static void flatten_planes(Operand *operand)
{
    pp_shape *shape = &operand->view.shape;
    for (; shape->rank > 3; shape->rank--) {
        shape->size[shape->rank - 2] *= shape->size[shape->rank - 1];
        shape->size[shape->rank - 1] = operand->view.stride[shape->rank - 1] = 0;
    }
    operand->view.stride[2] = 1;
}

/* Indices that are flat in the output's own shape do not depend on its axes, so more axes than the
 * kernel takes can be folded into one. */
static bool unpools_flat(const Operation *operation)
{
    const Pooling *pooling = operation->parameters;
    const pp_pool_policy *policy = &pooling->pool.policy;
    pp_shape usual;
    return pooling->kind == POOLING_UNPOOL && pooling->image.rank > PP_MAX_KERNEL_AXES + 2 &&
           pooling->order == AXES_NC_SPATIAL && policy->index == PP_INDEX_TENSOR &&
           operation->inputs[0]->cells > 0 &&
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
    return call_reference(&flat);
}

static Operand without_images(pp_shape shape, void *data)
{
    shape.size[0] = 0;
    return (Operand){{.shape = shape}, data};
}

pp_status pooling_dry_run(const Operation *operation)
{
    const Pooling *pooling = operation->parameters;
    int64_t nothing = 0;
    return call_reference(&(Call){.kind = pooling->kind,
                                  .pool = &pooling->pool,
                                  .scales = pooling->requantised.given ? &pooling->scales : NULL,
                                  .dtype = operation->inputs[0]->dtype,
                                  .in = without_images(pooling->image, &nothing),
                                  .out = without_images(pooling->geometry.output, &nothing)});
}

pp_status pooling_run(const Operation *operation, Path path, Tensor *const *outputs)
{
    if (pooling_is_wide(operation))
        return pooling_run_wide(operation, outputs);
    const Pooling *pooling = operation->parameters;
    if (pooling->feeds_ties)
        return pooling_feed_ties(operation, outputs[0]);
    if (pooling->sampling.samples)
        return fractional_run(operation, path, outputs);
    g_autoptr(Tensor) found =
        operation->output_count > 1 ? tensor_new(DTYPE_INT64, &outputs[1]->shape) : NULL;
    const Tensor *given = pooling->index_input ? operation->inputs[pooling->index_input] : NULL;
    bool flat = unpools_flat(operation), placed = path.placed && !flat;
    g_auto(LaidInput) in = laid_input(placed, pooling->order, operation->inputs[0]);
    g_auto(LaidInput) indices = laid_input(placed, pooling->order, found ? found : given);
    Call call = {.kind = pooling->kind,
                 .pool = &pooling->pool,
                 .scales = pooling->requantised.given ? &pooling->scales : NULL,
                 .dtype = outputs[0]->dtype,
                 .in = in.operand,
                 .out = pooling_output(pooling, outputs[0]),
                 .indices = indices.operand};
    if (flat)
        return call_flat_unpool(&call);

    if (pooling->kind == POOLING_MAX_BACKWARD || pooling->kind == POOLING_AVERAGE_BACKWARD)
        call.workspace_length = call.out.view.length;
    g_autofree float *workspace = g_new(float, call.workspace_length);
    call.workspace = workspace;

    pp_status status = call_on_path(path, &call);
    if (found)
        tensor_convert(outputs[1], found);
    return status;
}
