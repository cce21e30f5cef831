/* What the plan of im2col and col2im has to do with the call. These facts add to the contracts in
 * columns_axis.h and columns_plan.h, and stand apart because they slow every goal of a caller. */
#ifndef POOLPROOF_COLUMNS_PLAN_EXACT_H
#define POOLPROOF_COLUMNS_PLAN_EXACT_H

#include "columns/plan.h"

/*@ // COL-PADS: the pads in cells, where `reach` is (k - 1) d.
    logic integer ppi_cells_before(integer policy, pp_columns_axis given, integer reach) =
      policy != PP_COLUMNS_PAD_FLAG ? given.pad_begin
      : given.pad_begin != 0 ? reach - reach / 2 : 0;
    logic integer ppi_cells_after(integer policy, pp_columns_axis given, integer reach) =
      policy != PP_COLUMNS_PAD_FLAG ? given.pad_end : given.pad_begin != 0 ? reach / 2 : 0;

    // COL-COUNT
    predicate ppi_is_last_window(integer policy, integer room, integer stride, integer last) =
      policy == PP_COLUMNS_COUNT_TRUNCATED && room < 0
        ? last == (room > -stride ? 0 : -1) : last * stride <= room < last * stride + stride;

    predicate ppi_slide_is(ppi_slide a, pp_columns_policy policy, pp_columns_axis given) =
      \let reach = ppi_kernel_reach(a);
      \let room = a.size + a.pad + ppi_cells_after(policy.pad, given, reach) - reach - 1;
      a.kernel == given.kernel && a.stride == given.stride && a.dilation == given.dilation &&
      a.pad == ppi_cells_before(policy.pad, given, reach) &&
      ppi_is_last_window(policy.count, room, a.stride, a.windows - 1);

    // An axis that the image lacks has a negative number, and one tap in each window.
    predicate ppi_slide_for(ppi_slide a, pp_columns *columns, integer axis) = axis < 0
      ? a.kernel == 1 && a.stride == 1 && a.dilation == 1 && a.pad == 0 && a.windows == a.size
      : ppi_slide_is(a, columns->policy, columns->axis[axis]);
    predicate ppi_columns_for(ppi_columns_plan p, pp_columns *columns, pp_view *image_view,
                              pp_view *col_view) =
      \let rank = image_view->shape.rank;
      ppi_grid_is(p.image, image_view) && ppi_grid_is(p.col, col_view) &&
      ppi_slide_for(p.d, columns, rank - 5) && ppi_slide_for(p.h, columns, rank - 4) &&
      ppi_slide_for(p.w, columns, rank - 3); */

/* NOLINTBEGIN(readability-redundant-declaration) */

/*@ ensures exact: \result.status.rule == PP_OK ==> ppi_slide_is(\result.slide, policy, given) &&
      \result.pad_end == ppi_cells_after(policy.pad, given, ppi_kernel_reach(\result.slide)); */
ppi_checked_slide ppi_slide_along(pp_columns_policy policy, pp_columns_axis given, int32_t axis,
                                  int64_t size);

/*@ ensures exact: \result.status.rule == PP_OK ==>
      ppi_columns_for(\result, columns, image_view, col_view);
    ensures distinct: \result.status.rule == PP_OK ==>
      (to_image ? ppi_distinct(\result.image) : ppi_distinct(\result.col)); */
ppi_columns_plan ppi_plan_columns(const pp_columns *columns, const pp_view *image_view,
                                  const pp_view *col_view, bool to_image);

/* NOLINTEND(readability-redundant-declaration) */

#endif
