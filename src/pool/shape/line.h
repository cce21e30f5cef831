/* One spatial axis of a pooling with its attributes checked, pads resolved and windows counted. */
#ifndef POOLPROOF_POOL_SHAPE_LINE_H
#define POOLPROOF_POOL_SHAPE_LINE_H

#include <stdbool.h>

#include "core/frames.h"
#include "poolproof/pool.h"

/* A global window is a sliding one whose kernel is the input. Adaptive ones have 1 for the kernel,
 * stride and dilation. */
typedef struct ppi_line {
    int64_t input, output;
    int64_t kernel, stride, dilation;
    int64_t span; /* K */
    int64_t pad_begin, pad_end;
    bool adaptive;
} ppi_line;

typedef struct ppi_checked_line {
    pp_status status;
    ppi_line line;
} ppi_checked_line;

typedef struct ppi_checked_size {
    pp_status status;
    int64_t size;
} ppi_checked_size;

/*@ predicate ppi_line_bounded(ppi_line l) =
      1 <= l.input <= PP_MAX_POOL_EXTENT && 1 <= l.span <= PP_MAX_POOL_EXTENT &&
      1 <= l.stride <= PP_MAX_POOL_EXTENT && 1 <= l.dilation <= PP_MAX_POOL_EXTENT &&
      1 <= l.kernel &&
      -PP_MAX_POOL_EXTENT <= l.pad_begin <= PP_MAX_POOL_EXTENT &&
      -PP_MAX_POOL_EXTENT <= l.pad_end <= PP_MAX_POOL_EXTENT;

    predicate ppi_line_is_whole(ppi_line l) = l.adaptive == 0 && l.output == 1 &&
      l.kernel == l.input && l.span == l.input && l.dilation == 1 &&
      l.pad_begin == 0 && l.pad_end == 0;
    predicate ppi_line_slides(ppi_line l, pp_pool *pool, integer axis) =
      l.adaptive == 0 && l.kernel == pool->axis[axis].kernel &&
      l.stride == pool->axis[axis].stride && l.dilation == pool->axis[axis].dilation &&
      l.span == (pool->axis[axis].kernel - 1) * pool->axis[axis].dilation + 1;

    // The line has the windows that the caller asked for, whatever their number.
    predicate ppi_line_is(ppi_line l, pp_pool *pool, integer axis) =
      pp_axis_pads(pool, axis, l.input, l.pad_begin, l.pad_end) &&
      (pool->windows == PP_WINDOWS_GLOBAL ? ppi_line_is_whole(l)
       : pool->windows == PP_WINDOWS_ADAPTIVE
         ? l.adaptive != 0 && l.kernel == 1 && l.output == pool->axis[axis].output
       : ppi_line_slides(l, pool, axis)); */

/*@ requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures ppi_line_bounded(\result) && ppi_line_is_whole(\result) && \result.input == input; */
ppi_line ppi_whole_line(int64_t input);

/* Spatial axis `axis` of `axes`. */
/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_line_bounded(\result.line) && \result.line.input == input && 0 <= \result.line.output;
    ensures \result.status.rule == PP_OK ==> ppi_line_is(\result.line, pool, axis);
    ensures size: \result.status.rule == PP_OK ==>
      pp_axis_size(pool, axes, axis, input, \result.line.output) &&
      pp_is_only_size(pool, axes, axis, input, \result.line.output);
    ensures accepts: \result.status.rule == PP_OK <==> pp_has_windows(pool, axes, axis, input); */
ppi_checked_line ppi_resolve_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input);

/* UNPOOL-SIZE, on one spatial axis. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      \result.size == pp_default_size(pool->axis[axis], input);
    ensures accepts: \result.status.rule == PP_OK <==> pp_has_default_size(pool->axis[axis], input); */
ppi_checked_size ppi_unpooled_size(const pp_pool *pool, int32_t axis, int64_t input);

/* CALL-CHOICE and POOL-RANK. */
/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 3 <= rank <= PP_MAX_RANK;
    ensures accepts: \result.rule == PP_OK <==> pp_legal_pool(pool, rank); */
pp_status ppi_check_pool(const pp_pool *pool, int64_t rank);

#endif
