#include "columns/walk.h"

int64_t ppi_locate_source(ppi_columns_plan plan, pp_cell entry)
{
    ppi_digits taps = {plan.image.c.size, plan.d.kernel, plan.h.kernel, plan.w.kernel};
    ppi_digits windows = {1, plan.d.windows, plan.h.windows, plan.w.windows};
    ppi_digits tap = ppi_split(entry.c, taps);
    ppi_digits window = ppi_split(entry.w, windows);
    int64_t d = ppi_cell_touched(plan.d, (ppi_touch){tap.d, window.d});
    int64_t h = ppi_cell_touched(plan.h, (ppi_touch){tap.h, window.h});
    int64_t w = ppi_cell_touched(plan.w, (ppi_touch){tap.w, window.w});
    pp_cell at = {entry.n, tap.outer, d, h, w};
    return ppi_holds(plan.image, at) ? ppi_locate(plan.image, at) : -1;
}

/*@ // Rows are in the order of their channels and taps.
    predicate row_before(ppi_columns_plan p, integer i, integer j) =
      ppi_tap(p, PP_C, i) < ppi_tap(p, PP_C, j) || (ppi_tap(p, PP_C, i) == ppi_tap(p, PP_C, j) &&
      (ppi_tap(p, PP_D, i) < ppi_tap(p, PP_D, j) || (ppi_tap(p, PP_D, i) == ppi_tap(p, PP_D, j) &&
      (ppi_tap(p, PP_H, i) < ppi_tap(p, PP_H, j) || (ppi_tap(p, PP_H, i) == ppi_tap(p, PP_H, j) &&
       ppi_tap(p, PP_W, i) < ppi_tap(p, PP_W, j))))));
    lemma division_keeps_order: \forall integer i, j, size; 0 <= i < j && 1 <= size ==>
      0 <= i / size && (i / size < j / size || (i / size == j / size && i % size < j % size));
    lemma rows_in_order: \forall ppi_columns_plan p, integer i, j;
      1 <= p.d.kernel && 1 <= p.h.kernel && 1 <= p.w.kernel && 0 <= i < j ==> row_before(p, i, j);
    lemma taps_in_kernel: \forall ppi_columns_plan p, integer row;
      1 <= p.d.kernel && 1 <= p.h.kernel && 1 <= p.w.kernel && 0 <= row ==>
        0 <= ppi_tap(p, PP_D, row) < p.d.kernel && 0 <= ppi_tap(p, PP_H, row) < p.h.kernel &&
        0 <= ppi_tap(p, PP_W, row) < p.w.kernel; */

/* The entry of three touches, or the end of the walk if an axis has run out of them. */
/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.image, at);
    requires d.tap == plan.d.kernel || ppi_touches(plan.d, at.d, d);
    requires h.tap == plan.h.kernel || ppi_touches(plan.h, at.h, h);
    requires w.tap == plan.w.kernel || ppi_touches(plan.w, at.w, w);
    assigns \nothing;
    ensures ppi_is_term(plan, at, \result);
    ensures \result.row == plan.col.c.size ==>
      d.tap == plan.d.kernel || h.tap == plan.h.kernel || w.tap == plan.w.kernel;
    ensures \result.row < plan.col.c.size ==> \result.d == d && \result.h == h && \result.w == w; */
static ppi_term term(ppi_columns_plan plan, pp_cell at, ppi_touch d, ppi_touch h, ppi_touch w)
{
    if (d.tap == plan.d.kernel || h.tap == plan.h.kernel || w.tap == plan.w.kernel)
        return (ppi_term){.row = plan.col.c.size};
    ppi_digits tap = {at.c, d.tap, h.tap, w.tap};
    ppi_digits taps = {plan.image.c.size, plan.d.kernel, plan.h.kernel, plan.w.kernel};
    ppi_digits window = {0, d.window, h.window, w.window};
    ppi_digits windows = {1, plan.d.windows, plan.h.windows, plan.w.windows};
    pp_cell entry = {.n = at.n, .c = ppi_join(tap, taps), .w = ppi_join(window, windows)};
    //@ assert entry.w == ppi_column(plan, at, entry.c);
    return (ppi_term){entry.c, ppi_locate(plan.col, entry), d, h, w};
}

ppi_term ppi_first_term(ppi_columns_plan plan, pp_cell at)
{
    return term(plan, at, ppi_next_touch(plan.d, at.d, 0), ppi_next_touch(plan.h, at.h, 0),
                ppi_next_touch(plan.w, at.w, 0));
}

ppi_term ppi_next_term(ppi_columns_plan plan, pp_cell at, ppi_term t)
{
    ppi_touch w = ppi_next_touch(plan.w, at.w, t.w.tap + 1);
    if (w.tap < plan.w.kernel)
        return term(plan, at, t.d, t.h, w);
    w = ppi_next_touch(plan.w, at.w, 0);
    ppi_touch h = ppi_next_touch(plan.h, at.h, t.h.tap + 1);
    if (h.tap < plan.h.kernel)
        return term(plan, at, t.d, h, w);
    h = ppi_next_touch(plan.h, at.h, 0);
    return term(plan, at, ppi_next_touch(plan.d, at.d, t.d.tap + 1), h, w);
}
