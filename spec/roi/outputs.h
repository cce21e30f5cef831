/* What the ROI operators compute, and which boxes they take. roi.md has the rules in words. The
 * input x is [N, C, H, W], of type E, and o is a cell of the output. */
#ifndef POOLPROOF_SPEC_ROI_OUTPUTS_H
#define POOLPROOF_SPEC_ROI_OUTPUTS_H

#include "poolproof/spec/roi/numbers.h"

#include "poolproof/spec/roi/boxes.h"

#include "poolproof/spec/roi/bins.h"

#include "poolproof/spec/roi/align.h"
#include "poolproof/spec/roi/bilinear.h"

/*@ logic boolean pp_has_bins(pp_roi roi) =
      roi.method == PP_ROI_MAX || roi.method == PP_ROI_AVERAGE;
    logic boolean pp_is_byte(integer E) = E == PP_I8 || E == PP_U8;
    logic integer pp_box_type(integer E) = pp_is_byte(E) ? PP_F32 : E;

    // ROI-FINITE. A step that is not finite makes the first position NaN: it is 0 times it.
    predicate pp_side_allowed(pp_roi roi, pp_box_side s) =
      pp_has_bins(roi) ? pp_bins_allow(roi.policy, s)
      : \is_finite(s.end) && \is_finite(roi.method == PP_ROI_BILINEAR
                                          ? pp_bilinear_z(roi.policy, s, 0, 0)
                                          : pp_align_start(roi, s, 0));

    // ROI-IMAGE and ROI-UNREAD: the boxes that are taken.
    predicate pp_box_allowed(pp_roi roi, integer N, integer image, pp_box_side rows,
                             pp_box_side columns, boolean gradient) =
      (image == -1 && roi.policy.image != PP_ROI_IMAGE_CHECKED) ||
      (0 <= image < N && ((gradient && roi.method == PP_ROI_MAX) ||
        (pp_side_allowed(roi, rows) && pp_side_allowed(roi, columns) &&
         (pp_has_bins(roi) || roi.method == PP_ROI_BILINEAR ||
          pp_grid_allowed(roi, rows, columns, gradient)))));

    // The value of bin (py, px), from channel c of an image.
    logic double pp_bin_value(pp_roi roi, integer E, double image[][][], integer C, integer c,
                              pp_box_side rows, pp_box_side columns, integer py, integer px) =
      \let p = roi.policy;
      \let h0 = pp_bin_lo(p, rows, py); \let w0 = pp_bin_lo(p, columns, px);
      \let h1 = pp_bin_hi(p, rows, py); \let w1 = pp_bin_hi(p, columns, px);
      \let depth = pp_roi_divided(roi.channels, roi.group[0], roi.group[1], C);
      roi.method == PP_ROI_MAX ? pp_bin_max(p, image[c], h0, h1, w0, w1, h1, w0)
      : roi.method == PP_ROI_AVERAGE ? pp_bin_average(E, image[c], h0, h1, w0, w1)
      : roi.method == PP_ROI_BILINEAR
        ? pp_bilinear(roi, E, image, C, depth, c, rows, columns, py, px)
      : roi.method == PP_ROI_ALIGN_MAX ? pp_align_max(roi, E, image[c], rows, columns, py, px)
      : pp_is_byte(E) ? pp_align_quanta(roi, E, image[c], rows, columns, py, px)
      : pp_align_average(roi, E, image[c], rows, columns, py, px);

    // BIN-INDEX
    logic integer pp_bin_number(pp_roi roi, double image[][][], integer c, pp_box_side rows,
                                pp_box_side columns, integer py, integer px) =
      \let p = roi.policy;
      \let h0 = pp_bin_lo(p, rows, py); \let w0 = pp_bin_lo(p, columns, px);
      \let h1 = pp_bin_hi(p, rows, py); \let w1 = pp_bin_hi(p, columns, px);
      roi.method == PP_ROI_MAX ? pp_bin_index(p, image[c], columns.size, h0, h1, w0, w1, h1, w0)
                               : c;

    // Output o, of box b, reads nothing in a margin, or if it names no plane of x.
    logic integer pp_channel_read(pp_roi roi, pp_cell o) =
      pp_roi_channel(roi, o.c, pp_py(roi, o.h), pp_px(roi, o.w));
    logic boolean pp_roi_reads(pp_roi roi, integer N, integer C, pp_roi_box b, pp_cell o) =
      !pp_in_margin(roi, o.h, o.w) && 0 <= b.image < N && 0 <= pp_channel_read(roi, o) < C;

    logic double pp_roi_value(pp_roi roi, integer E, double x[][][][], integer N, integer C,
                              integer H, integer W, pp_roi_box b, pp_cell o) =
      !pp_roi_reads(roi, N, C, b, o) ? (double)0
      : pp_bin_value(roi, E, x[b.image], C, pp_channel_read(roi, o),
          pp_box_rows(roi, pp_box_type(E), H, b), pp_box_columns(roi, pp_box_type(E), W, b),
          pp_py(roi, o.h), pp_px(roi, o.w));
    logic integer pp_roi_index(pp_roi roi, integer E, double x[][][][], integer N, integer C,
                               integer H, integer W, pp_roi_box b, pp_cell o) =
      !pp_roi_reads(roi, N, C, b, o) ? -1
      : pp_bin_number(roi, x[b.image], pp_channel_read(roi, o),
          pp_box_rows(roi, pp_box_type(E), H, b), pp_box_columns(roi, pp_box_type(E), W, b),
          pp_py(roi, o.h), pp_px(roi, o.w));

    // Under PP_ROI_MAX those two are a maximum and its place.
    predicate pp_roi_maximal(pp_roi roi, integer E, double x[][][][], integer N, integer C,
                             integer H, integer W, pp_roi_box b, pp_cell o) =
      \let p = roi.policy;
      \let rows = pp_box_rows(roi, pp_box_type(E), H, b); \let py = pp_py(roi, o.h);
      \let columns = pp_box_columns(roi, pp_box_type(E), W, b); \let px = pp_px(roi, o.w);
      roi.method == PP_ROI_MAX && pp_roi_reads(roi, N, C, b, o) ==>
        pp_is_bin_max(p, x[b.image][pp_channel_read(roi, o)], W, pp_bin_lo(p, rows, py),
          pp_bin_hi(p, rows, py), pp_bin_lo(p, columns, px), pp_bin_hi(p, columns, px),
          pp_roi_value(roi, E, x, N, C, H, W, b, o), pp_roi_index(roi, E, x, N, C, H, W, b, o)); */

/* What pp_roi_locate finds: tap i of bin p of a side. */
/*@ predicate pp_tap_is(pp_roi_tap t, integer i, integer count, boolean inside, integer low,
                        integer high, double fraction, double z) =
      \let counted = 0 <= i < count;
      t.count == count && pp_same_f64(t.position, counted ? z : (double)0) &&
      t.reserved[0] == 0 && t.reserved[1] == 0 &&
      (counted && inside
         ? t.inside == 1 && t.low == low && t.high == high && pp_same_f64(t.fraction, fraction)
         : t.inside == 0 && t.low == 0 && t.high == 0 && pp_same_f64(t.fraction, (double)0));
    predicate pp_is_roi_tap(pp_roi_tap t, pp_roi roi, pp_box_side s, integer p, integer i) =
      \let I = s.size; \let lo = pp_bin_lo(roi.policy, s, p);
      pp_has_bins(roi)
        ? pp_tap_is(t, i, pp_bin_hi(roi.policy, s, p) - lo, \true, lo + i, lo + i, (double)0,
                    (double)(lo + i))
      : roi.method == PP_ROI_BILINEAR
        ? (\let z = pp_bilinear_z(roi.policy, s, p, i);
           pp_tap_is(t, i, s.parts, pp_bilinear_inside(I, z), pp_bilinear_low(I, z),
                     pp_bilinear_high(I, z), pp_bilinear_t(I, z), z))
        : (\let z = pp_align_z(roi, s, p, i);
           pp_tap_is(t, i, pp_align_m(roi, s), pp_align_inside(I, z), pp_align_low(I, z),
                     pp_align_high(I, z), pp_align_t(I, z), z));

    // Identity, as in pp_same_f64.
    type pp_exact_tap = pp_Exact_tap(pp_roi_tap);
    predicate pp_same_tap(pp_roi_tap a, pp_roi_tap b) = pp_Exact_tap(a) == pp_Exact_tap(b); */

#endif
