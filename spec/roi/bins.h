/* The maximum and the average of a bin. roi-bins.md has the rules in words and the letters. s is a
 * side of a box, and `plane` one channel of one image, of type E. A bin is the rows [h0, h1) and
 * the columns [w0, w1). */
#ifndef POOLPROOF_SPEC_ROI_BINS_H
#define POOLPROOF_SPEC_ROI_BINS_H

/*@ // BIN-BOX: rnd(u S); the box's start A; B, where its last cell ends; its length L.
    logic boolean pp_rounds_first(integer bins) =
      bins == PP_ROI_BINS_ROUND_FIRST || bins == PP_ROI_BINS_ROUND_END;
    logic double pp_nearest_cell(integer product, integer T, double u, double S) = pp_round(
      product == PP_ROI_PRODUCT_DOUBLE ? \mul_double(u, S)
      : product == PP_ROI_PRODUCT_AT_MOST_FLOAT ? pp_as(PP_F32, pp_mul(T, u, S)) : pp_mul(T, u, S));
    logic double pp_box_begin(pp_roi_policy policy, pp_box_side s) =
      pp_rounds_first(policy.bins) ? pp_mul(s.type, pp_round(s.begin), s.scale)
                                   : pp_nearest_cell(policy.product, s.type, s.begin, s.scale);
    logic double pp_box_end(pp_roi_policy policy, pp_box_side s) =
      \let T = s.type; \let u2 = s.end; \let S = s.scale;
      policy.bins == PP_ROI_BINS_ROUND_FIRST ? pp_mul(T, pp_add(T, pp_round(u2), (double)1), S)
      : policy.bins == PP_ROI_BINS_ROUND_END ? pp_mul(T, pp_round(pp_add(T, u2, (double)1)), S)
      : \add_double(pp_nearest_cell(policy.product, T, u2, S),
                    policy.bins == PP_ROI_BINS_EXCLUSIVE ? (double)0 : (double)1);
    logic double pp_box_length(pp_roi_policy policy, pp_box_side s) =
      \let A = pp_box_begin(policy, s); \let B = pp_box_end(policy, s);
      \let tenth = pp_as(s.type, (double)0x1.99999ap-4); // 0.1f
      pp_rounds_first(policy.bins) ? pp_at_least(pp_sub(s.type, B, A), tenth)
                                   : pp_at_least(\sub_double(B, A), (double)1);

    // BIN-EDGES: p L / P or p q; the two edges of bin p; lo and hi, once they are clamped.
    logic double pp_along(integer bins, pp_box_side s, double L, double p) =
      \let T = s.type; \let P = (double)s.pooled;
      \let q = pp_div(T, pp_rounds_first(bins) ? L : pp_as(T, L), pp_as(T, P));
      bins == PP_ROI_BINS_EXACT ? \div_double(\mul_double(p, L), P) : pp_mul(T, pp_as(T, p), q);
    logic double pp_low_edge(pp_roi_policy policy, pp_box_side s, double p) =
      \let A = pp_box_begin(policy, s);
      \let along = pp_along(policy.bins, s, pp_box_length(policy, s), p);
      pp_rounds_first(policy.bins) ? pp_floor(pp_add(s.type, A, along))
                                   : \add_double(A, pp_floor(along));
    logic double pp_high_edge(pp_roi_policy policy, pp_box_side s, double p) =
      \let A = pp_box_begin(policy, s);
      \let along = pp_along(policy.bins, s, pp_box_length(policy, s), \add_double(p, (double)1));
      pp_rounds_first(policy.bins) ? pp_ceil(pp_add(s.type, A, along))
                                   : \add_double(A, pp_ceil(along));
    logic integer pp_bin_limit(pp_roi_policy policy, pp_box_side s) =
      policy.bin_limit == PP_ROI_BIN_LIMIT_SIZE ? s.size : s.size - 1;
    logic integer pp_bin_lo(pp_roi_policy policy, pp_box_side s, integer p) =
      pp_whole(pp_low_edge(policy, s, (double)p), 0, pp_bin_limit(policy, s));
    logic integer pp_bin_hi(pp_roi_policy policy, pp_box_side s, integer p) =
      pp_whole(pp_high_edge(policy, s, (double)p), pp_bin_lo(policy, s, p),
               pp_bin_limit(policy, s));

    // ROI-FINITE and BIN-FAR: the sides that are taken.
    predicate pp_fits_int32(double a) =
      \ge_double(a, (double)-0x1p31) && \lt_double(a, (double)0x1p31);
    predicate pp_bins_allow(pp_roi_policy policy, pp_box_side s) =
      \let A = pp_box_begin(policy, s); \let B = pp_box_end(policy, s); \let P = (double)s.pooled;
      \let last = pp_high_edge(policy, s, \sub_double(P, (double)1)); \let L = \sub_double(B, A);
      \is_finite(\add_double(\add_double(A, B), last)) &&
      (policy.far_box != PP_ROI_FAR_BOX_CLAMP ==>
        pp_fits_int32(A) && pp_fits_int32(B) && pp_fits_int32(last) &&
        pp_fits_int32(policy.bins == PP_ROI_BINS_EXACT ? \mul_double(L, P) : L));

    // BIN-AVERAGE and BIN-EMPTY: the sum, in type T, of the cells before (h, w); the mean.
    logic double pp_bin_sum(integer T, double plane[][], integer h0, integer w0, integer w1,
                            integer h, integer w) =
      w > w0 ? pp_add(T, pp_bin_sum(T, plane, h0, w0, w1, h, w - 1), plane[h][w - 1])
      : h > h0 ? pp_bin_sum(T, plane, h0, w0, w1, h - 1, w1) : (double)0;
    logic double pp_bin_area(integer h0, integer h1, integer w0, integer w1) =
      \mul_double((double)(h1 - h0), (double)(w1 - w0));
    logic double pp_bin_average(integer E, double plane[][], integer h0, integer h1, integer w0,
                                integer w1) =
      \let area = pp_bin_area(h0, h1, w0, w1); \let T = pp_sum_type(E, area);
      pp_equal(area, (double)0) ? (double)0
      : pp_div(pp_value_type(E), pp_bin_sum(T, plane, h0, w0, w1, h1, w0), pp_as(T, area));

    // BIN-MAX and BIN-EMPTY: the start; the running maximum once v is offered; that of the cells
    // before (h, w).
    logic double pp_lowest_start = (double)-0x1.fffffep127;
    logic double pp_bin_start(integer h0, integer h1, integer w0, integer w1) =
      h0 == h1 || w0 == w1 ? (double)0 : pp_lowest_start;
    logic boolean pp_roi_takes(pp_roi_policy p, boolean is_first, double v, double m) =
      (is_first && p.start == PP_START_FIRST_TAP) || pp_overtakes(p.nan, p.tie, v, m);
    logic double pp_bin_max(pp_roi_policy p, double plane[][], integer h0, integer h1, integer w0,
                            integer w1, integer h, integer w) =
      w > w0 ? (\let m = pp_bin_max(p, plane, h0, h1, w0, w1, h, w - 1); \let v = plane[h][w - 1];
                pp_roi_takes(p, h == h0 && w - 1 == w0, v, m) ? v : m)
      : h > h0 ? pp_bin_max(p, plane, h0, h1, w0, w1, h - 1, w1) : pp_bin_start(h0, h1, w0, w1);

    // BIN-INDEX: that of the last cell before (h, w) which was taken.
    logic integer pp_bin_index(pp_roi_policy p, double plane[][], integer W, integer h0, integer h1,
                               integer w0, integer w1, integer h, integer w) =
      w > w0 ? (pp_roi_takes(p, h == h0 && w - 1 == w0, plane[h][w - 1],
                             pp_bin_max(p, plane, h0, h1, w0, w1, h, w - 1))
                  ? pp_row_major(h, W, w - 1) : pp_bin_index(p, plane, W, h0, h1, w0, w1, h, w - 1))
      : h > h0 ? pp_bin_index(p, plane, W, h0, h1, w0, w1, h - 1, w1) : -1; */

#include "poolproof/spec/roi/bin-order.h"

#endif
