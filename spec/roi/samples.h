/* Where the samples of ROI align lie, and their values. align.h has the letters. */
#ifndef POOLPROOF_SPEC_ROI_SAMPLES_H
#define POOLPROOF_SPEC_ROI_SAMPLES_H

/*@ // ALIGN-BOX and ALIGN-GRID: a scaled corner; q; m; where bin p starts.
    logic double pp_align_corner(pp_roi roi, pp_box_side s, double u) =
      \let T = s.type; \let half = (double)0.5;
      \let moved = roi.policy.half_pixel == PP_ROI_HALF_PIXEL_BOTH ? pp_add(T, u, half) : u;
      roi.aligned == 0 ? pp_mul(T, u, s.scale) : pp_sub(T, pp_mul(T, moved, s.scale), half);
    logic double pp_align_q(pp_roi roi, pp_box_side s) =
      \let L = pp_sub(s.type, pp_align_corner(roi, s, s.end), pp_align_corner(roi, s, s.begin));
      pp_div(s.type, roi.aligned != 0 ? L : pp_at_least(L, (double)1),
             pp_as(s.type, (double)s.pooled));
    logic integer pp_align_m(pp_roi roi, pp_box_side s) = roi.sampling_ratio > 0
      ? roi.sampling_ratio : pp_whole(pp_ceil(pp_align_q(roi, s)), INT32_MIN, INT32_MAX);
    logic double pp_align_start(pp_roi roi, pp_box_side s, integer p) =
      pp_add(s.type, pp_align_corner(roi, s, s.begin),
             pp_mul(s.type, pp_as(s.type, (double)p), pp_align_q(roi, s)));

    // ALIGN-SAMPLE: z; and on an axis of size I, whether it is inside, its two cells, and t.
    logic double pp_grid_z(integer T, double start, double q, integer m, integer i) =
      pp_add(T, start, pp_div(T, pp_mul(T, pp_add(T, (double)i, (double)0.5), q),
                              pp_as(T, (double)m)));
    logic double pp_align_z(pp_roi roi, pp_box_side s, integer p, integer i) =
      pp_grid_z(s.type, pp_align_start(roi, s, p), pp_align_q(roi, s), pp_align_m(roi, s), i);
    logic boolean pp_align_inside(integer I, double z) =
      pp_at_most((double)-1, z) && pp_at_most(z, (double)I);
    logic integer pp_align_low(integer I, double z) = pp_whole(z, 0, I - 1);
    logic integer pp_align_high(integer I, double z) = \min(pp_align_low(I, z) + 1, I - 1);
    logic double pp_align_t(integer I, double z) = \let low = pp_align_low(I, z);
      low != I - 1 && pp_less((double)0, z) ? \sub_double(z, (double)low) : (double)0;

    // ALIGN-WEIGHTS and ALIGN-OUTSIDE. `down` and `right` are 0 or 1, and name one of four cells.
    logic double pp_align_weight(integer T, double ty, double tx, integer down, integer right) =
      pp_mul(T, down == 0 ? pp_sub(T, (double)1, ty) : ty,
             right == 0 ? pp_sub(T, (double)1, tx) : tx);
    logic double pp_align_term(integer outside, integer E, double plane[][], integer H, integer W,
                               double zy, double zx, integer down, integer right) =
      \let T = pp_value_type(E);
      pp_align_inside(H, zy) && pp_align_inside(W, zx)
        ? pp_mul(T, pp_align_weight(T, pp_align_t(H, zy), pp_align_t(W, zx), down, right),
                 plane[down == 0 ? pp_align_low(H, zy) : pp_align_high(H, zy)]
                      [right == 0 ? pp_align_low(W, zx) : pp_align_high(W, zx)])
      : outside == PP_ROI_OUTSIDE_ZERO ? (double)0 : \mul_double((double)0, plane[0][0]);
    logic double pp_four_added(integer T, double a, double b, double c, double d) =
      pp_add(T, pp_add(T, pp_add(T, a, b), c), d);
    logic double pp_align_sample(integer outside, integer E, double plane[][], integer H, integer W,
                                 double zy, double zx) =
      pp_four_added(pp_value_type(E), pp_align_term(outside, E, plane, H, W, zy, zx, 0, 0),
                    pp_align_term(outside, E, plane, H, W, zy, zx, 0, 1),
                    pp_align_term(outside, E, plane, H, W, zy, zx, 1, 0),
                    pp_align_term(outside, E, plane, H, W, zy, zx, 1, 1)); */

#endif
