/* One spatial axis of a pooling with its attributes checked, pads resolved and windows counted. */
#ifndef POOLPROOF_POOL_SHAPE_LINE_H
#define POOLPROOF_POOL_SHAPE_LINE_H

#include <stdbool.h>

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

/*@ predicate ppi_line_bounded(ppi_line l) =
      1 <= l.input <= PP_MAX_POOL_EXTENT && 1 <= l.span <= PP_MAX_POOL_EXTENT &&
      1 <= l.stride <= PP_MAX_POOL_EXTENT && 1 <= l.dilation <= PP_MAX_POOL_EXTENT &&
      1 <= l.kernel &&
      -PP_MAX_POOL_EXTENT <= l.pad_begin <= PP_MAX_POOL_EXTENT &&
      -PP_MAX_POOL_EXTENT <= l.pad_end <= PP_MAX_POOL_EXTENT;

    predicate ppi_line_is_whole(ppi_line l) =
      l.adaptive == 0 && l.output == 1 && l.span == l.input && l.dilation == 1 && l.pad_begin == 0;
    predicate ppi_line_slides(ppi_line l, pp_pool_axis a, integer padding) =
      l.adaptive == 0 && l.stride == a.stride && l.dilation == a.dilation &&
      l.span == (a.kernel - 1) * a.dilation + 1 &&
      (padding == PP_PADDING_EXPLICIT ==> l.pad_begin == a.pad_begin) &&
      (padding == PP_PADDING_VALID ==> l.pad_begin == 0);

    // The line has the windows that the caller asked for.
    predicate ppi_line_is(ppi_line l, pp_pool *pool, integer axis) =
      pool->windows == PP_WINDOWS_GLOBAL ? ppi_line_is_whole(l)
      : pool->windows == PP_WINDOWS_ADAPTIVE ? l.adaptive != 0 && l.output == pool->axis[axis].output
      : ppi_line_slides(l, pool->axis[axis], pool->padding); */

/*@ requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures ppi_line_bounded(\result) && ppi_line_is_whole(\result) && \result.input == input; */
ppi_line ppi_whole_line(int64_t input);

/* Spatial axis `axis` of `axes`. */
/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_line_bounded(\result.line) && \result.line.input == input && 0 <= \result.line.output;
    ensures \result.status.rule == PP_OK ==> ppi_line_is(\result.line, pool, axis); */
ppi_checked_line ppi_resolve_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input);

/* POOL-ATTRIBUTES, for the kernel and stride. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK ==> 1 <= a.kernel && 1 <= a.stride; */
pp_status ppi_check_kernel_and_stride(pp_pool_axis a, int32_t axis);

#endif
