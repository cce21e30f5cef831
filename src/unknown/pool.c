/* Shape inference for pooling and max-unpool, where sizes may be unknown. An unknown axis is
 * checked as one of size 1, but not by rules that another size would satisfy (UNKNOWN-REFUSE). */
#include "unknown/pool.h"

#include "core/arithmetic.h"
#include "core/status.h"
#include "pool/shape/placed.h"
#include "spec/trusted/float_modes.h"

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 3 <= x.rank <= PP_MAX_RANK;
    ensures accepts: \result.rule == PP_OK <==> pp_planes_may_pool(pool, x); */
static pp_status check_call(const pp_pool *pool, pp_shape x)
{
    pp_status status = ppi_check_pool(pool, x.rank);
    if (status.rule != PP_OK)
        return status;
    if (x.size[0] < PP_SIZE_UNKNOWN)
        return ppi_refuse(PP_RULE_SIZE, 0, x.size[0], 0);
    if (x.size[1] < PP_SIZE_UNKNOWN)
        return ppi_refuse(PP_RULE_SIZE, 1, x.size[1], 0);
    return status;
}

/*@ lemma span_is_product: \forall pp_pool *pool, integer axis; pp_kernel_span(pool, axis) ==
      pp_product(pool->axis[axis].kernel - 1, pool->axis[axis].dilation) + 1; */

/* An axis's attributes alone: under these policies, no size is refused. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_legal_attributes{Pre}(pool, axis, 1); */
static pp_status check_attributes(const pp_pool *pool, int32_t axis)
{
    const int32_t padding = pool->padding;
    const int32_t quotient = pool->policy.quotient, pad_limit = pool->policy.pad_limit;
    const pp_pool_axis given = pool->axis[axis];
    pp_pool lenient = {0};
    lenient.windows = PP_WINDOWS_SLIDING;
    lenient.padding = padding;
    lenient.policy.quotient = quotient;
    lenient.policy.pad_limit = pad_limit;
    lenient.policy.no_window = PP_NO_WINDOW_EMPTY;
    lenient.policy.fit = PP_FIT_ANY;
    lenient.axis[axis].kernel = given.kernel;
    lenient.axis[axis].stride = given.stride;
    lenient.axis[axis].dilation = given.dilation;
    lenient.axis[axis].pad_begin = given.pad_begin;
    lenient.axis[axis].pad_end = given.pad_end;
    //@ assert span: pp_kernel_span(&lenient, axis) == pp_kernel_span{Pre}(pool, axis);
    return ppi_resolve_line(&lenient, axis, axis + 1, 1).status;
}

typedef struct partial_axis {
    pp_status status;
    int64_t output, pad_begin, pad_end;
} partial_axis;

/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_axis_may_pool(pool, axes, axis, size);
    ensures shape: \result.status.rule == PP_OK ==> pp_axis_partly_shaped(pool, axes, axis, size,
      \result.output, \result.pad_begin, \result.pad_end);
    ensures \result.status.rule == PP_OK && pool->windows == PP_WINDOWS_ADAPTIVE ==>
      \result.output == pool->axis[axis].output; */
static partial_axis infer_axis(const pp_pool *pool, int32_t axis, int32_t axes, int64_t size)
{
    bool unknown = size == PP_SIZE_UNKNOWN;
    if (unknown && pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE) {
        partial_axis found = {check_attributes(pool, axis), PP_SIZE_UNKNOWN, 0, 0};
        if (pool->padding == PP_PADDING_EXPLICIT) {
            found.pad_begin = pool->axis[axis].pad_begin;
            found.pad_end = pool->axis[axis].pad_end;
        }
        return found;
    }
    ppi_checked_line resolved = ppi_resolve_line(pool, axis, axes, unknown ? 1 : size);
    if (resolved.status.rule == PP_OK)
        resolved.status = ppi_check_placement(resolved.line, axis);
    return (partial_axis){resolved.status, resolved.line.output, resolved.line.pad_begin,
                          resolved.line.pad_end};
}

ppi_partly_pooled ppi_pool_partly(const pp_pool *pool, pp_shape x)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    pp_status status = check_call(pool, x);
    if (status.rule != PP_OK)
        return (ppi_partly_pooled){.status = status};
    int32_t axes = (int32_t)x.rank - 2;
    pp_pool_geometry found = {.output = {x.rank, {x.size[0], x.size[1]}}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant allowed: \forall integer a; 0 <= a < axis ==>
          pp_axis_may_pool(pool, axes, a, x.size[2 + a]);
        loop invariant planes: pp_same_planes(found.output, x);
        loop invariant shape: pp_axes_partly_shaped(pool, x, found, axis);
        loop invariant adaptive: ppi_adapted(pool, found.output, axis);
        loop invariant rest: pp_rest_is_zero(found, axis);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        partial_axis along = infer_axis(pool, axis, axes, x.size[2 + axis]);
        if (along.status.rule != PP_OK)
            return (ppi_partly_pooled){.status = along.status};
        found.output.size[2 + axis] = along.output;
        found.pad_begin[axis] = along.pad_begin;
        found.pad_end[axis] = along.pad_end;
    }
    return (ppi_partly_pooled){status, found};
}

pp_status pp_pool_partial_shape(const pp_pool *pool, const pp_shape *input,
                                pp_pool_geometry *geometry)
{
    ppi_partly_pooled found = ppi_pool_partly(pool, *input);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_axis_may_unpool(pool->axis[axis], size);
    ensures \result.status.rule == PP_OK ==>
      \result.size == (pp_is_unknown(size) ? -1 : pp_default_size(pool->axis[axis], size)); */
static ppi_checked_size unpool_axis(const pp_pool *pool, int32_t axis, int64_t size)
{
    if (size != PP_SIZE_UNKNOWN)
        return ppi_unpooled_size(pool, axis, size);
    const pp_pool_axis a = pool->axis[axis];
    if (a.kernel < 1 || a.stride < 1 || ppi_size_sum(a.pad_begin, a.pad_end) < 0)
        return ppi_unpooled_size(pool, axis, 1); /* which names the rule */
    return (ppi_checked_size){ppi_ok(), PP_SIZE_UNKNOWN};
}

pp_status pp_max_unpool_partial_shape(const pp_pool *pool, const pp_shape *input, pp_shape *output)
{
    const pp_shape x = *input;
    pp_status status = check_call(pool, x);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)x.rank - 2;
    pp_shape found = {x.rank, {x.size[0], x.size[1]}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant allowed: \forall integer a; 0 <= a < axis ==>
          pp_axis_may_unpool(pool->axis[a], x.size[2 + a]);
        loop invariant planes: pp_same_planes(found, x) && pp_zero_from(found, 2 + axis);
        loop invariant shape: pp_axes_partly_unpooled(pool, x, found, axis);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        ppi_checked_size along = unpool_axis(pool, axis, x.size[2 + axis]);
        if (along.status.rule != PP_OK)
            return along.status;
        found.size[2 + axis] = along.size;
    }
    *output = found;
    return status;
}
