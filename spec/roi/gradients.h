/* The gradients of ROI operators, summed in the type PP_T: float or double. roi-gradients.md has
 * the rules in words, and calls.h says how tensors become arrays. dx is [N, C, H, W], E is the
 * type of the tensors, and each function follows the sum of one cell t of dx. */
#ifndef POOLPROOF_SPEC_ROI_GRADIENTS_H
#define POOLPROOF_SPEC_ROI_GRADIENTS_H

/*@ // The methods that have a gradient. A maximum's needs the indices.
    predicate pp_has_gradient(integer method, boolean indexed) =
      method != PP_ROI_BILINEAR && method != PP_ROI_ALIGN_MAX && (method == PP_ROI_MAX ==> indexed);

    // ROIGRAD-INDEX: each index is -1, or names one of `count` cells or channels.
    logic integer pp_index_count(integer method, integer C, integer H, integer W) =
      method == PP_ROI_MAX ? H * W : C;
    predicate pp_indices_below(pp_view *v, int64_t *indices, integer count) =
      \forall pp_cell o; pp_inside(v, o) ==> -1 <= indices[pp_offset(v, o)] < count;

    predicate pp_deltas_allowed(pp_roi *roi, pp_view *dy_view, pp_view *box_view,
                                pp_view *index_view, int64_t *indices, pp_view *dx_view) =
      pp_has_gradient(roi->method, index_view != \null) &&
      pp_legal_input(dy_view) && pp_is_roi_output(dy_view, roi, dx_view, box_view) &&
      (index_view != \null ==>
        pp_legal_input(index_view) && pp_is_roi_output(index_view, roi, dx_view, box_view) &&
        pp_indices_below(index_view, indices, pp_index_count(roi->method, dx_view->shape.size[1],
          dx_view->shape.size[2], dx_view->shape.size[3])));

    // The workspace of a 16-bit type has a float for each cell of dx.
    predicate pp_roi_has_room(integer N, integer C, integer H, integer W, integer length) =
      pp_countable(N, C, 1, H, W) && N * (C * (H * W)) <= length;

    predicate pp_tabulates_indices(int64_t table[][][][], pp_view *v, int64_t *indices) =
      v != \null ==> \forall pp_cell o; pp_inside(v, o) ==>
        table[o.n][o.c][o.h][o.w] == indices[pp_offset(v, o)]; */

#endif

/*@ // The sum, once a share has gone to row h and column w of t's plane.
    logic PP_T PP_NAME(pp_sent)(pp_cell t, PP_T sum, integer h, integer w, PP_T share) =
      t.h == h && t.w == w ? PP_JOIN(\add, PP_T)(sum, share) : sum;

    // ROIGRAD-AVERAGE
    logic PP_T PP_NAME(pp_sent_to_bin)(pp_cell t, PP_T sum, integer h0, integer h1, integer w0,
                                       integer w1, PP_T delta) =
      h0 <= t.h < h1 && w0 <= t.w < w1
        ? PP_JOIN(\add, PP_T)(sum, PP_JOIN(\div, PP_T)(delta, (PP_T)pp_bin_area(h0, h1, w0, w1)))
        : sum;

    // ROIGRAD-ALIGN: one cell's share; the sum after a sample; after those before sample (j, i).
    logic PP_T PP_NAME(pp_share)(PP_T delta, PP_T divisor, double ty, double tx, integer down,
                                 integer right) = PP_JOIN(\div, PP_T)(
      PP_JOIN(\mul, PP_T)(delta, (PP_T)pp_align_weight(PP_TYPE, ty, tx, down, right)), divisor);
    logic PP_T PP_NAME(pp_sent_to_sample)(pp_cell t, PP_T sum, integer H, integer W, double zy,
                                          double zx, PP_T delta, PP_T divisor) =
      \let top = pp_align_low(H, zy); \let bottom = pp_align_high(H, zy);
      \let left = pp_align_low(W, zx); \let right = pp_align_high(W, zx);
      \let ty = pp_align_t(H, zy); \let tx = pp_align_t(W, zx);
      \let a = PP_NAME(pp_sent)(t, sum, top, left, PP_NAME(pp_share)(delta, divisor, ty, tx, 0, 0));
      \let b = PP_NAME(pp_sent)(t, a, top, right, PP_NAME(pp_share)(delta, divisor, ty, tx, 0, 1));
      \let c =
        PP_NAME(pp_sent)(t, b, bottom, left, PP_NAME(pp_share)(delta, divisor, ty, tx, 1, 0));
      PP_NAME(pp_sent)(t, c, bottom, right, PP_NAME(pp_share)(delta, divisor, ty, tx, 1, 1));
    logic PP_T PP_NAME(pp_sent_to_grid)(pp_cell t, PP_T sum, pp_roi roi, pp_box_side rows,
        pp_box_side columns, integer py, integer px, PP_T delta, integer j, integer i) =
      i > 0
        ? (\let s = PP_NAME(pp_sent_to_grid)(t, sum, roi, rows, columns, py, px, delta, j, i - 1);
           \let zy = pp_align_z(roi, rows, py, j); \let zx = pp_align_z(roi, columns, px, i - 1);
           \let samples = pp_align_samples(roi, rows, columns);
           pp_align_inside(rows.size, zy) && pp_align_inside(columns.size, zx)
             ? PP_NAME(pp_sent_to_sample)(t, s, rows.size, columns.size, zy, zx, delta,
                                          (PP_T)pp_align_divisor(roi.policy.empty_grid, samples))
             : s)
      : j > 0 ? PP_NAME(pp_sent_to_grid)(t, sum, roi, rows, columns, py, px, delta, j - 1,
                                         pp_align_row(roi, rows, columns, py, j - 1))
      : sum;

    // The sum after a delta of bin (py, px) of t's plane. A maximum's goes to row h and column w.
    logic PP_T PP_NAME(pp_sent_to_plane)(pp_cell t, PP_T sum, pp_roi roi, pp_box_side rows,
        pp_box_side columns, integer py, integer px, integer h, integer w, PP_T delta) =
      \let p = roi.policy;
      roi.method == PP_ROI_MAX ? PP_NAME(pp_sent)(t, sum, h, w, delta)
      : roi.method == PP_ROI_AVERAGE
        ? PP_NAME(pp_sent_to_bin)(t, sum, pp_bin_lo(p, rows, py), pp_bin_hi(p, rows, py),
                                  pp_bin_lo(p, columns, px), pp_bin_hi(p, columns, px), delta)
      : PP_NAME(pp_sent_to_grid)(t, sum, roi, rows, columns, py, px, delta,
                                 \max(pp_align_m(roi, rows), 0), 0);

    // ROIGRAD-MAX and ROIGRAD-INDEX: the sum after the delta of box b at (c, h, w).
    logic PP_T PP_NAME(pp_delta_sent)(pp_cell t, PP_T sum, pp_roi roi, integer E, integer H,
        integer W, pp_roi_box b, integer c, integer h, integer w, PP_T delta, boolean indexed,
        integer index) =
      \let py = pp_py(roi, h); \let px = pp_px(roi, w);
      \let names_cell = roi.method == PP_ROI_MAX && 0 <= index;
      \let channel = indexed && !names_cell ? index : pp_roi_channel(roi, c, py, px);
      pp_in_margin(roi, h, w) || t.n != b.image || t.c != channel ? sum
      : PP_NAME(pp_sent_to_plane)(t, sum, roi, pp_box_rows(roi, E, H, b),
                                  pp_box_columns(roi, E, W, b), py, px,
                                  names_cell ? index / W : 0, names_cell ? index % W : 0, delta);

    // ROIGRAD-ORDER: the sum of the deltas before (r, c, h, w), in a dy of [R, depth, Oh, Ow].
    logic PP_T PP_NAME(pp_roi_gradient)(pp_cell t, pp_roi roi, integer E, integer H, integer W,
        pp_roi_box list[], double dy[][][][], boolean indexed, int64_t index[][][][], integer depth,
        integer Oh, integer Ow, integer r, integer c, integer h, integer w) =
      w > 0 ? PP_NAME(pp_delta_sent)(t, PP_NAME(pp_roi_gradient)(t, roi, E, H, W, list, dy, indexed,
                                          index, depth, Oh, Ow, r, c, h, w - 1),
                roi, E, H, W, list[r], c, h, w - 1, (PP_T)dy[r][c][h][w - 1], indexed,
                index[r][c][h][w - 1])
      : h > 0 ? PP_NAME(pp_roi_gradient)(t, roi, E, H, W, list, dy, indexed, index, depth, Oh, Ow,
                                         r, c, h - 1, Ow)
      : c > 0 ? PP_NAME(pp_roi_gradient)(t, roi, E, H, W, list, dy, indexed, index, depth, Oh, Ow,
                                         r, c - 1, Oh, 0)
      : r > 0 ? PP_NAME(pp_roi_gradient)(t, roi, E, H, W, list, dy, indexed, index, depth, Oh, Ow,
                                         r - 1, depth, 0, 0)
      : (PP_T)0;

    // Cell t of a call's dx.
    logic PP_T PP_NAME(pp_roi_dx)(pp_cell t, pp_roi *roi, integer E, pp_view *dx_view,
        pp_view *box_view, pp_roi_box list[], double dy[][][][], boolean indexed,
        int64_t index[][][][]) =
      PP_NAME(pp_roi_gradient)(t, *roi, E, dx_view->shape.size[2], dx_view->shape.size[3], list, dy,
        indexed, index, pp_roi_depth(roi, dx_view->shape.size[1]), pp_roi_side(roi, 0),
        pp_roi_side(roi, 1), pp_box_count(box_view), 0, 0, 0); */
