/* The part of im2col's shape inference that sees one axis at a time. */
#ifndef POOLPROOF_COLUMNS_AXIS_H
#define POOLPROOF_COLUMNS_AXIS_H

#include "core/status.h"
#include "poolproof/columns.h"

/* Windows sliding along one axis. Tap j of window o is over cell o stride + j dilation - pad. */
typedef struct ppi_slide {
    int64_t size, kernel, stride, dilation, pad, windows;
} ppi_slide;

typedef struct ppi_checked_slide {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_slide slide;
    int64_t pad_end;
} ppi_checked_slide;

/*@ logic integer ppi_kernel_reach(ppi_slide a) = (a.kernel - 1) * a.dilation;
    predicate ppi_slide_ok(ppi_slide a) =
      0 <= a.size && 1 <= a.kernel && 1 <= a.stride && 1 <= a.dilation && 0 <= a.windows &&
      -INT64_MAX <= a.pad && a.size + a.pad <= INT64_MAX &&
      0 <= ppi_kernel_reach(a) <= INT64_MAX &&
      (a.windows == 0 || (a.windows - 1) * a.stride + ppi_kernel_reach(a) <= INT64_MAX); */

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> lowest <= rank <= highest; */
pp_status ppi_check_columns_rank(int64_t rank, int64_t lowest, int64_t highest);

/* Checks the policies and the reserved fields. */
/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_legal_columns(*columns); */
pp_status ppi_check_columns(const pp_columns *columns);

/* Resolves the pads of spatial axis `axis`, and counts its windows. */
/*@ requires axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_slide_ok(\result.slide) && \result.slide.size == size;
    ensures COL_PADS: \result.status.rule == PP_OK ==>
      \result.slide.pad == pp_col_begin(policy, given) &&
      \result.pad_end == pp_col_end(policy, given);
    ensures COL_COUNT: \result.status.rule == PP_OK ==> \result.slide.windows ==
      pp_col_count(policy.count, pp_col_room(policy, given, size), given.stride);
    ensures accepts: \result.status.rule == PP_OK <==> pp_col_accepts(policy, given, size);
    ensures \result.status.rule == PP_OK ==>
      \result.slide.kernel == given.kernel && \result.slide.stride == given.stride &&
      \result.slide.dilation == given.dilation; */
ppi_checked_slide ppi_slide_along(pp_columns_policy policy, pp_columns_axis given, int32_t axis,
                                  int64_t size);

/* ppi_size_product, with its contract in the terms of the claim. */
/*@ assigns \nothing;
    ensures \result == (0 <= a && 0 <= b && pp_product(a, b) <= INT64_MAX ? pp_product(a, b) : -1);
    ensures -1 <= \result && (\result == 0 ==> a == 0 || b == 0); */
int64_t ppi_count_product(int64_t a, int64_t b);

#endif
