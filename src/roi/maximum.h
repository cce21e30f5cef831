/* The maximum of one bin, for every element type. */
#ifndef POOLPROOF_ROI_MAXIMUM_H
#define POOLPROOF_ROI_MAXIMUM_H

#include "roi/boxes.h"

/* The lowest finite float32. */
#define PPI_BIN_START (-0x1.fffffep127)

typedef struct ppi_roi_result {
    double value; /* rounded to PPI_ROI_REAL; for 8 bits, whole quanta from the zero point */
    int64_t index;
} ppi_roi_result;

/*@ predicate ppi_bin_in(ppi_grid g, pp_cell lo, pp_cell hi) =
      0 <= lo.n < g.n.size && 0 <= lo.c < g.c.size && 0 < g.d.size &&
      0 <= lo.h <= hi.h <= g.h.size && 0 <= lo.w <= hi.w <= g.w.size;

    // The rest is pp_bin_max, for a grid and a buffer of any type.
    predicate ppi_bin_drawn(ppi_roi_buffer x, ppi_grid g, pp_cell lo, pp_cell hi, pp_cell chosen,
                            double m) =
      pp_in_bin(lo, hi, chosen) ? pp_same_f64(m, ppi_roi_cell(x, g, chosen))
                                : pp_same_f64(m, pp_bin_start(lo, hi));
    predicate ppi_bin_ranked(integer nan, ppi_roi_buffer x, ppi_grid g, pp_cell lo, pp_cell hi) =
      \forall pp_cell t; pp_in_bin(lo, hi, t) ==> pp_ranked_f64(nan, ppi_roi_cell(x, g, t));
    predicate ppi_bin_max(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, pp_cell lo,
                          pp_cell hi, pp_cell chosen, double m) =
      ppi_bin_in(g, lo, hi) && ppi_bin_drawn(x, g, lo, hi, chosen, m) &&
      (ppi_bin_ranked(policy.nan, x, g, lo, hi) ==> \forall pp_cell t; pp_in_bin(lo, hi, t) ==>
        pp_prevails(policy, lo, hi, chosen, m, t, ppi_roi_cell(x, g, t))); */

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \exists pp_cell lo, hi, chosen; lo.n == site.plane.n && lo.c == site.plane.c &&
      ppi_has_edges(policy, site.rows, site.row_bin, lo.h, hi.h) &&
      ppi_has_edges(policy, site.columns, site.column_bin, lo.w, hi.w) &&
      ppi_bin_max(policy, x, g, lo, hi, chosen, \result.value) &&
      pp_bin_index(g.w.size, lo, hi, chosen, \result.index); */
ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site);

#endif
