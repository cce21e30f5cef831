/* Shape inference for pooling. */
#include "poolproof/pool.h"

#include "core/status.h"
#include "pool/shape/line.h"
#include "pool/shape/placed.h"
#include "pool/shape/span.h"
#include "spec/trusted/float_modes.h"

/*@ requires \valid_read(pool) && \valid_read(input);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 3 <= input->rank <= PP_MAX_RANK;
    ensures accepts: \result.rule == PP_OK <==> pp_legal_planes(pool, input); */
static pp_status check_call(const pp_pool *pool, const pp_shape *input)
{
    pp_status status = ppi_check_pool(pool, input->rank);
    if (status.rule != PP_OK)
        return status;
    if (input->size[0] < 0)
        return ppi_refuse(PP_RULE_SIZE, 0, input->size[0], 0);
    if (input->size[1] < 0)
        return ppi_refuse(PP_RULE_SIZE, 1, input->size[1], 0);
    return status;
}

/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_axis_allowed(pool, axes, axis, input);
    ensures shape: \result.status.rule == PP_OK ==> \let l = \result.line;
      pp_axis_size(pool, axes, axis, input, l.output) &&
      pp_axis_pads(pool, axis, input, l.pad_begin, l.pad_end); */
static ppi_checked_line placed_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input)
{
    ppi_checked_line result = ppi_resolve_line(pool, axis, axes, input);
    if (result.status.rule == PP_OK)
        result.status = ppi_check_placement(result.line, axis);
    return result;
}

pp_status pp_pool_shape(const pp_pool *pool, const pp_shape *input, pp_pool_geometry *geometry)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    pp_status status = check_call(pool, input);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)input->rank - 2;
    pp_pool_geometry found = {.output = {input->rank, {input->size[0], input->size[1]}}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant planes: found.output.rank == input->rank &&
          found.output.size[0] == input->size[0] && found.output.size[1] == input->size[1];
        loop invariant shape: pp_axes_shaped(pool, input, found, axis);
        loop invariant allowed: \forall integer i; 0 <= i < axis ==>
          pp_axis_allowed(pool, axes, i, input->size[2 + i]);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        ppi_checked_line resolved = placed_line(pool, axis, axes, input->size[2 + axis]);
        if (resolved.status.rule != PP_OK)
            return resolved.status;
        found.output.size[2 + axis] = resolved.line.output;
        found.pad_begin[axis] = resolved.line.pad_begin;
        found.pad_end[axis] = resolved.line.pad_end;
    }
    *geometry = found;
    return status;
}

pp_status pp_pool_span(const pp_pool *pool, const pp_shape *input, int32_t axis, int64_t window,
                       pp_span *span)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    pp_status status = check_call(pool, input);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)input->rank - 2;
    if (axis < 0 || axis >= axes)
        return ppi_refuse(PP_RULE_WINDOW_NUMBER, axis, window, 0);
    ppi_checked_line resolved = ppi_resolve_line(pool, axis, axes, input->size[2 + axis]);
    if (resolved.status.rule != PP_OK)
        return resolved.status;
    if (window < 0 || window >= resolved.line.output)
        return ppi_refuse(PP_RULE_WINDOW_NUMBER, axis, window, resolved.line.output);
    status = ppi_check_placement(resolved.line, axis);
    if (status.rule == PP_OK)
        *span = ppi_span_at(resolved.line, window);
    return status;
}

pp_status pp_max_unpool_shape(const pp_pool *pool, const pp_shape *input, pp_shape *output)
{
    pp_status status = check_call(pool, input);
    if (status.rule != PP_OK)
        return status;
    int32_t axes = (int32_t)input->rank - 2;
    pp_shape found = {input->rank, {input->size[0], input->size[1]}};
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant planes: found.rank == input->rank &&
          found.size[0] == input->size[0] && found.size[1] == input->size[1];
        loop invariant sizes: \forall integer i; 0 <= i < axis ==>
          pp_has_default_size(pool->axis[i], input->size[2 + i]) &&
          found.size[2 + i] == pp_default_size(pool->axis[i], input->size[2 + i]);
        loop assigns axis, found;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        ppi_checked_size resolved = ppi_unpooled_size(pool, axis, input->size[2 + axis]);
        if (resolved.status.rule != PP_OK)
            return resolved.status;
        found.size[2 + axis] = resolved.size;
    }
    *output = found;
    return status;
}
