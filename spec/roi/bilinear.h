/* Bilinear ROI pooling. roi-bilinear.md has the rules in words and the letters. s is a side of a
 * box, and `image` one image of the input, of type E. */
#ifndef POOLPROOF_SPEC_ROI_BILINEAR_H
#define POOLPROOF_SPEC_ROI_BILINEAR_H

/*@ // Where part k of a side begins, if corners are scaled. The next one begins where it ends.
    logic double pp_part_edge(pp_box_side s, double k) =
      \let T = s.type; \let A = pp_mul(T, s.begin, s.scale);
      \let L = pp_div(T, pp_sub(T, pp_mul(T, s.end, s.scale), A), pp_as(T, (double)s.parts));
      pp_add(T, A, pp_mul(T, pp_as(T, k), L));

    // BILINEAR-POSITION, BILINEAR-SINGLE and BILINEAR-LAST: z for bin p, from u1 to u2.
    logic double pp_stepped(integer last_sample, pp_box_side s, double u1, double u2, double p) =
      \let T = s.type; \let last_cell = pp_sub(T, (double)s.size, (double)1);
      \let last_bin = \sub_double((double)s.pooled, (double)1);
      \let step = pp_div(T, pp_mul(T, pp_sub(T, u2, u1), last_cell), pp_as(T, last_bin));
      s.pooled == 1 ? pp_mul(T, pp_mul(T, (double)0.5, pp_add(T, u1, u2)), last_cell)
      : pp_equal(p, last_bin) && last_sample == PP_ROI_LAST_SAMPLE_PINNED ? pp_mul(T, u2, last_cell)
      : pp_add(T, pp_mul(T, pp_as(T, p), step), pp_mul(T, u1, last_cell));
    logic double pp_bilinear_z(pp_roi_policy policy, pp_box_side s, integer p, integer part) =
      policy.corners == PP_ROI_CORNERS_AS_GIVEN
        ? pp_stepped(policy.last_sample, s, s.begin, s.end, (double)p)
        : pp_stepped(policy.last_sample, s, pp_part_edge(s, (double)part),
                     pp_part_edge(s, \add_double((double)part, (double)1)), (double)p);

    // A sample at z on an axis of size I: whether it is inside, its two neighbours, and t.
    logic boolean pp_bilinear_inside(integer I, double z) =
      pp_at_most((double)0, z) && pp_at_most(z, (double)(I - 1));
    logic integer pp_bilinear_low(integer I, double z) = pp_whole(z, 0, I - 1);
    logic integer pp_bilinear_high(integer I, double z) = pp_whole(pp_ceil(z), 0, I - 1);
    logic double pp_bilinear_t(integer I, double z) = \sub_double(z, (double)pp_bilinear_low(I, z));

    // BILINEAR-LERP and BILINEAR-NEAREST: from a to b; then along both rows, and between them.
    logic double pp_lerp(pp_roi roi, integer E, double a, double b, double t) =
      \let T = pp_value_type(E); \let rise = pp_sub(T, b, a);
      roi.nearest != 0 ? (pp_less(t, (double)0.5) ? a : b)
      : roi.policy.lerp == PP_ROI_LERP_UNFUSED ? pp_add(T, a, pp_mul(T, rise, t))
      : E == PP_F64 ? pp_fma(rise, t, a) : (double)pp_fmaf((float)rise, (float)t, (float)a);
    logic double pp_interpolated(pp_roi roi, integer E, double plane[][], integer H, integer W,
                                 double zy, double zx) =
      \let top = pp_bilinear_low(H, zy); \let bottom = pp_bilinear_high(H, zy);
      \let left = pp_bilinear_low(W, zx); \let right = pp_bilinear_high(W, zx);
      \let t = pp_bilinear_t(W, zx);
      pp_lerp(roi, E, pp_lerp(roi, E, plane[top][left], plane[top][right], t),
              pp_lerp(roi, E, plane[bottom][left], plane[bottom][right], t), pp_bilinear_t(H, zy));

    // BILINEAR-OUTSIDE: the sample of part (j, i) for output channel c of `depth`.
    logic double pp_part_sample(pp_roi roi, integer E, double image[][][], integer C, integer depth,
        integer c, pp_box_side rows, pp_box_side columns, integer py, integer px, integer j,
        integer i) =
      \let zy = pp_bilinear_z(roi.policy, rows, py, j);
      \let zx = pp_bilinear_z(roi.policy, columns, px, i);
      \let channel = pp_row_major(pp_row_major(j, columns.parts, i), depth, c);
      pp_bilinear_inside(rows.size, zy) && pp_bilinear_inside(columns.size, zx) && 0 <= channel < C
        ? pp_interpolated(roi, E, image[channel], rows.size, columns.size, zy, zx)
        : (double)roi.extrapolation;

    // BILINEAR-PARTS: the sum of the parts before (j, i); the output.
    logic double pp_parts_sum(pp_roi roi, integer E, double image[][][], integer C, integer depth,
        integer c, pp_box_side rows, pp_box_side columns, integer py, integer px, integer j,
        integer i) =
      i > 0 ? pp_add(pp_value_type(E),
                     pp_parts_sum(roi, E, image, C, depth, c, rows, columns, py, px, j, i - 1),
                     pp_part_sample(roi, E, image, C, depth, c, rows, columns, py, px, j, i - 1))
      : j > 0 ? pp_parts_sum(roi, E, image, C, depth, c, rows, columns, py, px, j - 1,
                             \max(columns.parts, 0))
      : (double)0;
    logic double pp_bilinear(pp_roi roi, integer E, double image[][][], integer C, integer depth,
                             integer c, pp_box_side rows, pp_box_side columns, integer py,
                             integer px) =
      \let T = pp_value_type(E);
      roi.channels != PP_ROI_CHANNELS_PER_PART
        ? pp_part_sample(roi, E, image, C, depth, c, rows, columns, py, px, 0, 0)
        : pp_div(T, pp_parts_sum(roi, E, image, C, depth, c, rows, columns, py, px,
                                 \max(rows.parts, 0), 0),
                 pp_mul(T, (double)rows.parts, (double)columns.parts)); */

#endif
