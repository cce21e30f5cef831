/* Shape inference for pooling and max-unpool, where sizes may be unknown. An unknown axis is checked
 * as one of size 1, and a refusal that another size would lift is then dropped (UNKNOWN-REFUSE). */
#include "poolproof/unknown.h"

#include "core/status.h"
#include "pool/shape/line.h"
#include "pool/shape/window.h"
#include "spec/trusted/float_modes.h"

/*@ requires \valid_read(pool) && \valid_read(input);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 3 <= input->rank <= PP_MAX_RANK; */
static pp_status check_call(const pp_pool *pool, const pp_shape *input)
{
    pp_status status = ppi_check_pool(pool, input->rank);
    if (status.rule != PP_OK)
        return status;
    if (input->size[0] < PP_SIZE_UNKNOWN)
        return ppi_refuse(PP_RULE_SIZE, 0, input->size[0], 0);
    if (input->size[1] < PP_SIZE_UNKNOWN)
        return ppi_refuse(PP_RULE_SIZE, 1, input->size[1], 0);
    return status;
}

typedef struct partial_axis {
    pp_status status;
    int64_t output, pad_begin, pad_end;
} partial_axis;

/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    requires pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE;
    assigns \nothing;
    ensures pp_is_unknown(\result.output); */
static partial_axis slide_over_unknown(const pp_pool *pool, int32_t axis, int32_t axes)
{
    partial_axis found = {ppi_resolve_line(pool, axis, axes, 1).status, PP_SIZE_UNKNOWN, 0, 0};
    if (PP_RULE_NO_WINDOW <= found.status.rule && found.status.rule <= PP_RULE_DILATION_FIT)
        found.status = ppi_ok();
    if (pool->padding == PP_PADDING_EXPLICIT) {
        found.pad_begin = pool->axis[axis].pad_begin;
        found.pad_end = pool->axis[axis].pad_end;
    }
    return found;
}

/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> pp_axis_partly_shaped(pool, axes, axis, size,
      \result.output, \result.pad_begin, \result.pad_end); */
static partial_axis infer_axis(const pp_pool *pool, int32_t axis, int32_t axes, int64_t size)
{
    bool unknown = size == PP_SIZE_UNKNOWN;
    if (unknown && pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE)
        return slide_over_unknown(pool, axis, axes);
    ppi_checked_line resolved = ppi_resolve_line(pool, axis, axes, unknown ? 1 : size);
    if (resolved.status.rule == PP_OK)
        resolved.status = ppi_check_placement(resolved.line, axis);
    return (partial_axis){resolved.status, resolved.line.output, resolved.line.pad_begin,
                          resolved.line.pad_end};
}

pp_status pp_pool_partial_shape(const pp_pool *pool, const pp_shape *input,
                                pp_pool_geometry *geometry)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    pp_status status = check_call(pool, input);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)input->rank - 2;
    pp_pool_geometry found = {.output = {input->rank, {input->size[0], input->size[1]}}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant planes: pp_same_planes(found.output, *input);
        loop invariant shape: pp_axes_partly_shaped(pool, *input, found, axis);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        partial_axis along = infer_axis(pool, axis, axes, input->size[2 + axis]);
        if (along.status.rule != PP_OK)
            return along.status;
        found.output.size[2 + axis] = along.output;
        found.pad_begin[axis] = along.pad_begin;
        found.pad_end[axis] = along.pad_end;
    }
    *geometry = found;
    return status;
}

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> \result.size ==
      (pp_is_unknown(size) ? PP_SIZE_UNKNOWN : pp_default_size(pool->axis[axis], size)); */
static ppi_checked_size unpool_axis(const pp_pool *pool, int32_t axis, int64_t size)
{
    if (size != PP_SIZE_UNKNOWN)
        return ppi_unpooled_size(pool, axis, size);
    pp_status status = ppi_unpooled_size(pool, axis, 1).status;
    if (status.rule == PP_RULE_UNPOOL_SIZE)
        status = ppi_ok();
    return (ppi_checked_size){status, PP_SIZE_UNKNOWN};
}

pp_status pp_max_unpool_partial_shape(const pp_pool *pool, const pp_shape *input, pp_shape *output)
{
    pp_status status = check_call(pool, input);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)input->rank - 2;
    pp_shape found = {input->rank, {input->size[0], input->size[1]}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant planes: pp_same_planes(found, *input);
        loop invariant shape: pp_axes_partly_unpooled(pool, *input, found, axis);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        ppi_checked_size along = unpool_axis(pool, axis, input->size[2 + axis]);
        if (along.status.rule != PP_OK)
            return along.status;
        found.size[2 + axis] = along.size;
    }
    *output = found;
    return status;
}
