/* ROI align. roi-align.md has the rules in words and the letters. s is a side of a box, and `plane`
 * one channel of one image, of type E. Sample (j, i) of a bin is in row j and column i. */
#ifndef POOLPROOF_SPEC_ROI_ALIGN_H
#define POOLPROOF_SPEC_ROI_ALIGN_H

#include "poolproof/spec/roi/samples.h"

/*@ // How many samples of row j are visited. Outside the image the first stands for all.
    logic integer pp_align_row(pp_roi roi, pp_box_side rows, pp_box_side columns, integer py,
                               integer j) =
      pp_limited(pp_align_m(roi, columns), 0,
                 pp_align_inside(rows.size, pp_align_z(roi, rows, py, j)) ? INT64_MAX : 1);

    // ALIGN-DIVISOR: my mx, and the divisor.
    logic double pp_align_samples(pp_roi roi, pp_box_side rows, pp_box_side columns) =
      \mul_double((double)pp_align_m(roi, rows), (double)pp_align_m(roi, columns));
    logic double pp_align_divisor(integer empty_grid, double samples) =
      empty_grid == PP_ROI_EMPTY_GRID_QUOTIENT ? samples : pp_at_least(samples, (double)1);

    // ALIGN-AVERAGE: the sum, in type T, of the samples before (j, i); the mean.
    logic double pp_align_sum(pp_roi roi, integer E, integer T, double plane[][], pp_box_side rows,
                              pp_box_side columns, integer py, integer px, integer j, integer i) =
      i > 0 ? pp_add(T, pp_align_sum(roi, E, T, plane, rows, columns, py, px, j, i - 1),
                     pp_align_sample(roi.policy.outside, E, plane, rows.size, columns.size,
                       pp_align_z(roi, rows, py, j), pp_align_z(roi, columns, px, i - 1)))
      : j > 0 ? pp_align_sum(roi, E, T, plane, rows, columns, py, px, j - 1,
                             pp_align_row(roi, rows, columns, py, j - 1))
      : (double)0;
    logic double pp_align_average(pp_roi roi, integer E, double plane[][], pp_box_side rows,
                                  pp_box_side columns, integer py, integer px) =
      \let samples = pp_align_samples(roi, rows, columns); \let T = pp_value_type(E);
      pp_div(T, pp_align_sum(roi, E, pp_sum_type(E, samples), plane, rows, columns, py, px,
                             \max(pp_align_m(roi, rows), 0), 0),
             pp_as(T, pp_align_divisor(roi.policy.empty_grid, samples)));

    // ALIGN-MAX: the running maximum m once a value is offered; once a sample is; that of the
    // samples before (j, i); the output.
    logic double pp_offered(pp_roi_policy p, boolean is_first, double m, double v) =
      pp_roi_takes(p, is_first, v, m) ? v : m;
    logic double pp_sample_offered(pp_roi_policy p, boolean is_first, double m, integer E,
                                   double plane[][], integer H, integer W, double zy, double zx) =
      \let a = pp_align_term(p.outside, E, plane, H, W, zy, zx, 0, 0);
      \let b = pp_align_term(p.outside, E, plane, H, W, zy, zx, 0, 1);
      \let c = pp_align_term(p.outside, E, plane, H, W, zy, zx, 1, 0);
      \let d = pp_align_term(p.outside, E, plane, H, W, zy, zx, 1, 1);
      p.align_max == PP_ROI_ALIGN_MAX_SAMPLES
        ? pp_offered(p, is_first, m, pp_four_added(pp_value_type(E), a, b, c, d))
        : pp_offered(p, \false, pp_offered(p, \false, pp_offered(p, \false,
            pp_offered(p, is_first, m, a), b), c), d);
    logic double pp_align_best(pp_roi roi, integer E, double plane[][], pp_box_side rows,
                               pp_box_side columns, integer py, integer px, integer j, integer i) =
      \let from_zero = roi.policy.align_start == PP_ROI_ALIGN_START_ZERO;
      i > 0 ? pp_sample_offered(roi.policy, !from_zero && j == 0 && i == 1,
                pp_align_best(roi, E, plane, rows, columns, py, px, j, i - 1), E, plane, rows.size,
                columns.size, pp_align_z(roi, rows, py, j), pp_align_z(roi, columns, px, i - 1))
      : j > 0 ? pp_align_best(roi, E, plane, rows, columns, py, px, j - 1,
                              pp_align_row(roi, rows, columns, py, j - 1))
      : from_zero ? (double)0 : pp_lowest_start;
    logic double pp_align_max(pp_roi roi, integer E, double plane[][], pp_box_side rows,
                              pp_box_side columns, integer py, integer px) =
      pp_align_m(roi, rows) > 0 && pp_align_m(roi, columns) > 0
        ? pp_align_best(roi, E, plane, rows, columns, py, px, pp_align_m(roi, rows), 0) : (double)0;

    // ALIGN-QUANTISED: w for the samples before (j, i); the output, less the zero point.
    logic double pp_sample_weight(double ty, double tx) = pp_four_added(PP_F32,
      pp_align_weight(PP_F32, ty, tx, 0, 0), pp_align_weight(PP_F32, ty, tx, 0, 1),
      pp_align_weight(PP_F32, ty, tx, 1, 0), pp_align_weight(PP_F32, ty, tx, 1, 1));
    logic double pp_align_weights(pp_roi roi, pp_box_side rows, pp_box_side columns, integer py,
                                  integer px, integer j, integer i) =
      i > 0 ? (\let w = pp_align_weights(roi, rows, columns, py, px, j, i - 1);
               \let zy = pp_align_z(roi, rows, py, j); \let H = rows.size;
               \let zx = pp_align_z(roi, columns, px, i - 1); \let W = columns.size;
               pp_align_inside(H, zy) && pp_align_inside(W, zx)
                 ? pp_add(PP_F32, w, pp_sample_weight(pp_align_t(H, zy), pp_align_t(W, zx))) : w)
      : j > 0 ? pp_align_weights(roi, rows, columns, py, px, j - 1,
                                 pp_align_row(roi, rows, columns, py, j - 1))
      : (double)0;
    logic double pp_quanta(float s, integer Z, float a, float w, float divisor) =
      \let value = \mul_float(s, \sub_float(a, \mul_float((float)Z, w)));
      (double)pp_rintf(\mul_float(\div_float(value, divisor), \div_float((float)1, s)));
    logic double pp_align_quanta(pp_roi roi, integer E, double plane[][], pp_box_side rows,
                                 pp_box_side columns, integer py, integer px) =
      \let my = \max(pp_align_m(roi, rows), 0);
      pp_quanta(roi.quantum, roi.zero_point,
        (float)pp_align_sum(roi, E, PP_F32, plane, rows, columns, py, px, my, 0),
        (float)pp_align_weights(roi, rows, columns, py, px, my, 0),
        (float)pp_align_divisor(roi.policy.empty_grid, pp_align_samples(roi, rows, columns)));

    // ALIGN-EMPTY and ALIGN-LIMIT: the grids that are taken. Rows count even without columns.
    predicate pp_grid_allowed(pp_roi roi, pp_box_side rows, pp_box_side columns, boolean gradient) =
      \let my = (double)pp_align_m(roi, rows); \let mx = (double)pp_align_m(roi, columns);
      (roi.policy.empty_grid == PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE && !gradient ==>
        !pp_less(\mul_double(my, mx), (double)0)) &&
      !pp_less((double)0x1p24, \mul_double(my, pp_at_least(mx, (double)1))); */

#endif
