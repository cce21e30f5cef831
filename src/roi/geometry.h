/* Where the bins and samples of a box fall, one axis at a time. Coordinates stay floating-point
 * until one last conversion, which clamps: so these functions are safe for any box at all, and
 * ppi_roi_side_rule says only which boxes have a meaning. */
#ifndef POOLPROOF_ROI_GEOMETRY_H
#define POOLPROOF_ROI_GEOMETRY_H

#include <stdbool.h>

#include "roi/numbers.h"

/* Cells first to end - 1. */
typedef struct ppi_roi_bin {
    int64_t first, end;
} ppi_roi_bin;

/* The samples of one bin of an aligned box. The count is negative if the box is inverted. */
typedef struct ppi_roi_grid {
    int32_t type;
    int64_t size, count;
    double start, length;
} ppi_roi_grid;

/* As pp_roi_tap. */
typedef struct ppi_roi_sample {
    bool inside;
    int64_t low, high;
    double fraction, position;
} ppi_roi_sample;

/*@ predicate ppi_is_grid(ppi_roi_grid g, pp_roi roi, pp_box_side s, integer p) =
      g.type == s.type && g.size == s.size && g.count == pp_align_m(roi, s) &&
      pp_same_f64(g.start, pp_align_start(roi, s, p)) && pp_same_f64(g.length, pp_align_q(roi, s));

    predicate ppi_roi_sample_in(ppi_roi_sample s, integer size) =
      0 <= s.low < size && 0 <= s.high < size;
    predicate ppi_sample_is(ppi_roi_sample s, boolean inside, integer low, integer high, double t) =
      inside ? s.inside == 1 && s.low == low && s.high == high && pp_same_f64(s.fraction, t)
             : s.inside == 0 && s.low == 0 && s.high == 0 && pp_same_f64(s.fraction, (double)0);
    predicate ppi_is_align_sample(ppi_roi_sample s, integer I) = \let z = s.position;
      ppi_roi_sample_in(s, I) && ppi_sample_is(s, pp_align_inside(I, z), pp_align_low(I, z),
                                               pp_align_high(I, z), pp_align_t(I, z));
    predicate ppi_is_bilinear_sample(ppi_roi_sample s, integer I) = \let z = s.position;
      ppi_roi_sample_in(s, I) && ppi_sample_is(s, pp_bilinear_inside(I, z), pp_bilinear_low(I, z),
                                               pp_bilinear_high(I, z), pp_bilinear_t(I, z));

    // Identity, as in pp_same_f64.
    type ppi_exact_side = ppi_Exact_side(pp_box_side);
    predicate ppi_same_side(pp_box_side a, pp_box_side b) =
      ppi_Exact_side(a) == ppi_Exact_side(b); */

/* `element` is the type of the boxes. */
/*@ requires 0 <= axis <= 1;
    assigns \nothing;
    ensures \result.size == size;
    ensures ppi_same_side(\result, pp_side(roi, element, axis, size, begin, end)); */
pp_box_side ppi_roi_side_of(pp_roi roi, int32_t element, int32_t axis, int64_t size, double begin,
                            double end);

/* The rule that the side breaks, or PP_OK. */
/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures \result == PP_OK <==> pp_side_allowed(roi, side); */
int32_t ppi_roi_side_rule(pp_roi roi, pp_box_side side);

/* The same, for the methods with bins. */
/*@ assigns \nothing;
    ensures \result == PP_OK <==> pp_bins_allow(policy, side); */
int32_t ppi_roi_bins_rule(pp_roi_policy policy, pp_box_side side);

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures 0 <= \result.first <= \result.end <= side.size;
    ensures \result.first == pp_bin_lo(policy, side, bin);
    ensures \result.end == pp_bin_hi(policy, side, bin); */
ppi_roi_bin ppi_roi_bin_of(pp_roi_policy policy, pp_box_side side, int64_t bin);

/*@ assigns \nothing;
    ensures ppi_is_grid(\result, roi, side, bin); */
ppi_roi_grid ppi_roi_grid_of(pp_roi roi, pp_box_side side, int64_t bin);

/*@ requires 1 <= grid.size;
    assigns \nothing;
    ensures pp_same_f64(\result.position,
                        pp_grid_z(grid.type, grid.start, grid.length, grid.count, sample));
    ensures ppi_is_align_sample(\result, grid.size); */
ppi_roi_sample ppi_roi_grid_sample(ppi_roi_grid grid, int64_t sample);

/* How many of a row's samples to visit. Outside the image the rest would repeat the first. */
/*@ assigns \nothing;
    ensures \result == pp_limited(count, 0, inside ? INT64_MAX : 1); */
int64_t ppi_roi_row_length(bool inside, int64_t count);

/* ALIGN-DIVISOR */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_align_divisor(empty_grid,
      \mul_double((double)rows.count, (double)columns.count))); */
double ppi_roi_divisor(int32_t empty_grid, ppi_roi_grid rows, ppi_roi_grid columns);

/* A value for each of a sample's four cells. */
typedef struct ppi_roi_quad {
    double top_left, top_right, bottom_left, bottom_right;
} ppi_roi_quad;

/*@ predicate ppi_quad_is(ppi_roi_quad q, double a, double b, double c, double d) =
      pp_same_f64(q.top_left, a) && pp_same_f64(q.top_right, b) &&
      pp_same_f64(q.bottom_left, c) && pp_same_f64(q.bottom_right, d); */

/* ALIGN-WEIGHTS, in a float type. */
/*@ assigns \nothing;
    ensures ppi_quad_is(\result,
      pp_align_weight(type, down, across, 0, 0), pp_align_weight(type, down, across, 0, 1),
      pp_align_weight(type, down, across, 1, 0), pp_align_weight(type, down, across, 1, 1)); */
ppi_roi_quad ppi_roi_weights(int32_t type, double down, double across);

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures pp_same_f64(\result.position, pp_bilinear_z(policy, side, bin, part));
    ensures ppi_is_bilinear_sample(\result, side.size); */
ppi_roi_sample ppi_roi_bilinear_sample(pp_roi_policy policy, pp_box_side side, int64_t bin,
                                       int64_t part);

#define PPI_ROI_HAS_BINS(roi) ((roi).method == PP_ROI_MAX || (roi).method == PP_ROI_AVERAGE)

#endif
