/* Which cells are in a bin (BIN-BOX, BIN-EDGES): the table of spec/roi-bins.md, with each rounding
 * written out (ROI-PRECISION). There is exactly one type of coordinates; a \forall
 * over it keeps the solver from expanding this arithmetic in callers' goals. */
#ifndef POOLPROOF_ROI_GEOMETRY_LOGIC_H
#define POOLPROOF_ROI_GEOMETRY_LOGIC_H

#include "core/arithmetic.h"
#include "core/numeric.h"
#include "core/sealed.h"
#include "roi/geometry.h"

/*@ logic double ppi_in_type(integer type, double value) =
      type == PPI_ROI_f64 ? value
      : type == PPI_ROI_f32 ? (double)(float)value
      : type == PPI_ROI_f16 ? (double)pp_widened_f16(pp_narrowed_f16((float)value))
      : (double)pp_widened_bf16(pp_narrowed_bf16((float)value));

    predicate ppi_is_coordinate_type(integer precision, integer element, integer type) = type ==
      (precision == PP_ROI_PRECISION_WIDE ? (element == PPI_ROI_f64 ? PPI_ROI_f64 : PPI_ROI_f32)
       : precision == PP_ROI_PRECISION_ELEMENT ? element
       : precision == PP_ROI_PRECISION_FLOAT ? PPI_ROI_f32 : PPI_ROI_f16);
    // I, P, u1, u2 and S, for a box that runs from `begin` to `end` on this axis.
    predicate ppi_side_is(ppi_roi_side s, pp_roi roi, integer element, integer axis, integer size,
                          double begin, double end) =
      \forall integer type; ppi_is_coordinate_type(roi.policy.precision, element, type) ==>
        s.type == type && s.size == size && s.pooled == roi.pooled[axis] &&
        pp_same_f64(s.begin, ppi_in_type(type, begin)) &&
        pp_same_f64(s.end, ppi_in_type(type, end)) &&
        pp_same_f64(s.scale, ppi_in_type(type, (double)roi.scale));

    // Operations in the type of the coordinates.
    logic double ppi_as(ppi_roi_side s, double a) = ppi_in_type(s.type, a);
    logic double ppi_add(ppi_roi_side s, double a, double b) = ppi_as(s, \add_double(a, b));
    logic double ppi_sub(ppi_roi_side s, double a, double b) = ppi_as(s, \sub_double(a, b));
    logic double ppi_mul(ppi_roi_side s, double a, double b) = ppi_as(s, \mul_double(a, b));
    logic double ppi_div(ppi_roi_side s, double a, double b) = ppi_as(s, \div_double(a, b));

    logic boolean ppi_rounds_first(integer bins) =
      bins == PP_ROI_BINS_ROUND_FIRST || bins == PP_ROI_BINS_ROUND_END;

    // rnd(u S)
    logic double ppi_nearest_cell(integer product, ppi_roi_side s, double u) = pp_round(
      product == PP_ROI_PRODUCT_DOUBLE ? \mul_double(u, s.scale)
      : product == PP_ROI_PRODUCT_AT_MOST_FLOAT ? ppi_in_type(PPI_ROI_f32, ppi_mul(s, u, s.scale))
      : ppi_mul(s, u, s.scale));

    // A, and the end of the box's last cell.
    logic double ppi_box_begin(pp_roi_policy policy, ppi_roi_side s) =
      ppi_rounds_first(policy.bins) ? ppi_mul(s, pp_round(s.begin), s.scale)
                                    : ppi_nearest_cell(policy.product, s, s.begin);
    logic double ppi_box_end(pp_roi_policy policy, ppi_roi_side s) =
      policy.bins == PP_ROI_BINS_ROUND_FIRST
        ? ppi_mul(s, ppi_add(s, pp_round(s.end), (double)1), s.scale)
      : policy.bins == PP_ROI_BINS_ROUND_END
        ? ppi_mul(s, pp_round(ppi_add(s, s.end, (double)1)), s.scale)
      : \add_double(ppi_nearest_cell(policy.product, s, s.end),
                    policy.bins == PP_ROI_BINS_EXCLUSIVE ? (double)0 : (double)1);
    predicate ppi_is_box(pp_roi_policy policy, ppi_roi_side s, double begin, double end) =
      PPI_GOAL_ONLY(pp_same_f64(begin, ppi_box_begin(policy, s)) &&
                    pp_same_f64(end, ppi_box_end(policy, s)));

    // L. The constant is the float nearest 0.1.
    predicate ppi_is_at_least(double value, double least, double result) =
      \lt_double(value, least) ? pp_same_f64(result, least) : pp_same_f64(result, value);
    predicate ppi_is_length(integer bins, ppi_roi_side s, double begin, double end, double length) =
      PPI_GOAL_ONLY(ppi_rounds_first(bins)
        ? ppi_is_at_least(ppi_sub(s, end, begin), ppi_as(s, (double)0x1.99999ap-4), length)
        : ppi_is_at_least(\sub_double(end, begin), (double)1, length));

    // p L / P under `exact`, and otherwise p q.
    logic double ppi_along(integer bins, ppi_roi_side s, double length, double p) =
      \let pooled = (double)s.pooled;
      \let q = ppi_div(s, ppi_rounds_first(bins) ? length : ppi_as(s, length), ppi_as(s, pooled));
      bins == PP_ROI_BINS_EXACT ? \div_double(\mul_double(p, length), pooled)
                                : ppi_mul(s, ppi_as(s, p), q);

    // lo and hi
    logic double ppi_low_edge(integer bins, ppi_roi_side s, double begin, double length, double p) =
      \let along = ppi_along(bins, s, length, p);
      ppi_rounds_first(bins) ? pp_floor(ppi_add(s, begin, along))
                             : \add_double(begin, pp_floor(along));
    logic double ppi_high_edge(integer bins, ppi_roi_side s, double begin, double length,
                               double p) =
      \let along = ppi_along(bins, s, length, \add_double(p, (double)1));
      ppi_rounds_first(bins) ? pp_ceil(ppi_add(s, begin, along))
                             : \add_double(begin, pp_ceil(along));

    predicate ppi_are_edges(integer bins, ppi_roi_side s, double begin, double length, double p,
                            double lo, double hi) = PPI_GOAL_ONLY(
      pp_same_f64(lo, ppi_low_edge(bins, s, begin, length, p)) &&
      pp_same_f64(hi, ppi_high_edge(bins, s, begin, length, p)));

    predicate ppi_clamps_to(integer bin_limit, integer size, double lo, double hi,
                            ppi_roi_bin bin) = PPI_GOAL_ONLY(
      \let limit = bin_limit == PP_ROI_BIN_LIMIT_SIZE ? size : size - 1;
      pp_truncates_f64(lo, 0, limit, bin.first) && pp_truncates_f64(hi, bin.first, limit, bin.end));

    // Each of the five doubles has just one possible value.
    predicate ppi_is_bin(pp_roi_policy policy, ppi_roi_side s, integer p, ppi_roi_bin bin) =
      PPI_GOAL_ONLY(\exists double begin, end, length, lo, hi;
        ppi_is_box(policy, s, begin, end) && ppi_is_length(policy.bins, s, begin, end, length) &&
        ppi_are_edges(policy.bins, s, begin, length, (double)p, lo, hi) &&
        ppi_clamps_to(policy.bin_limit, s.size, lo, hi, bin)); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ ensures ROI_PRECISION: ppi_side_is(\result, roi, element, axis, size, begin, end); */
ppi_roi_side ppi_roi_side_of(pp_roi roi, int32_t element, int32_t axis, int64_t size, double begin,
                             double end);

/*@ ensures BIN_EDGES: ppi_is_bin(policy, side, bin, \result); */
ppi_roi_bin ppi_roi_bin_of(pp_roi_policy policy, ppi_roi_side side, int64_t bin);

/* NOLINTEND(readability-redundant-declaration) */

#endif
