/* The value of one bin, by each method, for every element type. */
#ifndef POOLPROOF_ROI_FORWARD_METHODS_H
#define POOLPROOF_ROI_FORWARD_METHODS_H

#include "roi/site.h"

typedef struct ppi_roi_result {
    double value; /* rounded to its type; for 8 bits, whole quanta from the zero point */
    int64_t index;
} ppi_roi_result;

/* The arguments of a claim about the bin of `site`, in an array X of the cells of x. */
#define PPI_PLANE X[site.plane.n][site.plane.c]
#define PPI_EDGES(side, bin)                                                                       \
    pp_bin_lo(policy, site.side, site.bin), pp_bin_hi(policy, site.side, site.bin)
#define PPI_BIN PPI_EDGES(rows, row_bin), PPI_EDGES(columns, column_bin)

/*@ predicate ppi_is_bin_result(pp_roi_policy p, double plane[][], integer W, integer h0,
                                integer h1, integer w0, integer w1, ppi_roi_result m) =
      pp_same_f64(m.value, pp_bin_max(p, plane, h0, h1, w0, w1, h1, w0)) &&
      m.index == pp_bin_index(p, plane, W, h0, h1, w0, w1, h1, w0) &&
      pp_is_bin_max(p, plane, W, h0, h1, w0, w1, m.value, m.index); */

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      ppi_is_bin_result(policy, PPI_PLANE, g.w.size, PPI_BIN, \result); */
ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site);

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_bin_average(x.type, PPI_PLANE, PPI_BIN)); */
double ppi_roi_bin_average(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site);

/* `depth` is the number of output channels. */
/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(\result,
      pp_bilinear(roi, x.type, X[site.plane.n], g.c.size, depth, site.plane.c, PPI_SIDES)); */
double ppi_roi_bilinear(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site, int64_t depth);

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_align_average(roi, x.type, PPI_PLANE, PPI_SIDES)); */
double ppi_roi_align_average(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site);

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_align_max(roi, x.type, PPI_PLANE, PPI_SIDES)); */
double ppi_roi_align_max(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site);

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_align_quanta(roi, x.type, PPI_PLANE, PPI_SIDES)); */
double ppi_roi_align_quanta(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site);

#endif
