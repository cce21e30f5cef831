/* What ROI max pooling computes (BIN-MAX, BIN-INDEX, BIN-EMPTY), on cells widened to double. It
 * compares as maximum.h does. */
#ifndef POOLPROOF_ROI_MAXIMUM_LOGIC_H
#define POOLPROOF_ROI_MAXIMUM_LOGIC_H

#include "core/maximum.h"
#include "roi/boxes_logic.h"
#include "roi/values.h"

/* The lowest finite float32. */
#define PPI_BIN_START (-0x1.fffffep127)

/* The cells of one plane that one output reads. */
typedef struct ppi_roi_patch {
    int64_t image, channel;
    ppi_roi_bin rows, columns;
} ppi_roi_patch;

/*@ predicate ppi_in_patch(ppi_roi_patch b, integer h, integer w) =
      b.rows.first <= h < b.rows.end && b.columns.first <= w < b.columns.end;
    predicate ppi_patch_in(ppi_roi_patch b, ppi_grid g) =
      0 <= b.image < g.n.size && 0 <= b.channel < g.c.size && 0 < g.d.size &&
      0 <= b.rows.first <= b.rows.end <= g.h.size &&
      0 <= b.columns.first <= b.columns.end <= g.w.size;
    logic double ppi_patch_cell(ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b,
                                integer h, integer w) =
      ppi_roi_cell(x, g, b.image, b.channel, h, w);
    predicate ppi_earlier(integer h, integer w, integer later_h, integer later_w) =
      h < later_h || (h == later_h && w < later_w);

    // The result is a cell's own value, or else the start.
    predicate ppi_drawn_from(ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b, ppi_best_f64 m) =
      m.found != 0 ? ppi_in_patch(b, m.at.h, m.at.w) &&
                     pp_same_f64(m.value, ppi_patch_cell(x, g, b, m.at.h, m.at.w))
                   : pp_same_f64(m.value, (double)PPI_BIN_START);
    // It would replace any earlier cell `v`, and no later cell would replace it.
    predicate ppi_prevails_over(ppi_max_rule r, ppi_best_f64 m, integer h, integer w, double v) =
      m.found == 0 ? r.start != PP_START_FIRST_TAP && !ppi_takes_f64(r, v, m.value)
      : ppi_earlier(h, w, m.at.h, m.at.w) ? ppi_takes_f64(r, m.value, v)
      : ppi_earlier(m.at.h, m.at.w, h, w) ==> !ppi_takes_f64(r, v, m.value);
    predicate ppi_patch_ranked(ppi_max_rule r, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b) =
      \forall integer h, w; ppi_in_patch(b, h, w) ==>
        pp_ranked_f64(r.nan, ppi_patch_cell(x, g, b, h, w));
    predicate ppi_is_patch_maximum(ppi_max_rule r, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b,
                                   ppi_best_f64 m) =
      ppi_drawn_from(x, g, b, m) &&
      (ppi_patch_ranked(r, x, g, b) ==> \forall integer h, w; ppi_in_patch(b, h, w) ==>
        ppi_prevails_over(r, m, h, w, ppi_patch_cell(x, g, b, h, w)));

    predicate ppi_is_patch(ppi_roi_patch b, pp_roi_policy policy, ppi_roi_site s) =
      b.image == s.plane.n && b.channel == s.plane.c &&
      ppi_is_bin(policy, s.rows, s.row_bin, b.rows) &&
      ppi_is_bin(policy, s.columns, s.column_bin, b.columns);
    predicate ppi_is_nothing(ppi_roi_result result) =
      pp_same_f64(result.value, (double)0) && result.index == -1;
    predicate ppi_reports(ppi_roi_result result, pp_roi_policy policy, ppi_grid g, ppi_max_rule r,
                          ppi_roi_patch b, ppi_best_f64 m) =
      r.nan == policy.nan && r.tie == policy.tie && r.start == policy.start &&
      (b.rows.first == b.rows.end || b.columns.first == b.columns.end ? ppi_is_nothing(result)
       : pp_same_f64(result.value, m.value) &&
         result.index == (m.found != 0 ? ppi_row_major(m.at.h, g.w.size, m.at.w) : -1));
    predicate ppi_is_bin_maximum(ppi_roi_result result, pp_roi_policy policy, ppi_roi_buffer x,
                                 ppi_grid g, ppi_roi_site s) =
      \exists ppi_max_rule r, ppi_roi_patch b, ppi_best_f64 m;
        ppi_is_patch(b, policy, s) && ppi_patch_in(b, g) &&
        ppi_is_patch_maximum(r, x, g, b, m) && ppi_reports(result, policy, g, r, b, m);

    // Output `at` of the whole operator.
    predicate ppi_is_roi_maximum(ppi_roi_result result, ppi_roi_plan p, ppi_roi_buffer x,
                                 ppi_grid g, pp_cell at) = PPI_WRAPPED(
      \exists ppi_roi_site s; ppi_is_site(s, p, at) &&
        (ppi_inside(g, s.plane) ? ppi_is_bin_maximum(result, p.roi.policy, x, g, s)
                                : ppi_is_nothing(result))); */

/* This adds to the contract in ref/roi_values.h. */
/*@ ensures BIN_MAX: plan.roi.method == PP_ROI_MAX ==>
      ppi_is_roi_maximum(\result, plan, x, g, at); */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
ppi_roi_result ppi_roi_output(ppi_roi_plan plan, ppi_roi_buffer x, ppi_grid g, pp_cell at);

#endif
