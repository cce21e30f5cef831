/* What im2col computes, and the shape that it shares with col2im, in the terms of columns.h. An
 * entry of the columns is a cell whose c is its row and whose w is its column. */
#ifndef POOLPROOF_SPEC_IM2COL_H
#define POOLPROOF_SPEC_IM2COL_H

/*@ // COL-ATTRIBUTES, and the counts that COL-COUNT accepts.
    predicate pp_col_accepts(pp_columns_policy policy, pp_columns_axis g, integer I) =
      \let r = pp_col_room(policy, g, I);
      1 <= g.kernel && 1 <= g.stride && 1 <= g.dilation &&
      (policy.count == PP_COLUMNS_COUNT_POSITIVE ? 0 <= r
       : policy.count == PP_COLUMNS_COUNT_TRUNCATED || -g.stride <= r);
    predicate pp_col_axis_ok(pp_columns *op, pp_view *x, integer a) =
      pp_has(x, a) ==> pp_col_accepts(op->policy, pp_col_given(op, x, a), pp_size(x, a));

    // COL-SHAPE: [N, C T, windows].
    logic integer pp_all_taps(pp_columns *op, pp_view *x) =
      pp_col_kernel(op, x, PP_D) * pp_col_kernel(op, x, PP_H) * pp_col_kernel(op, x, PP_W);
    logic integer pp_all_windows(pp_columns *op, pp_view *x) =
      pp_col_windows(op, x, PP_D) * pp_col_windows(op, x, PP_H) * pp_col_windows(op, x, PP_W);
    predicate pp_columns_shape(pp_columns *op, pp_view *x, pp_view *col) =
      pp_col_axis_ok(op, x, PP_D) && pp_col_axis_ok(op, x, PP_H) && pp_col_axis_ok(op, x, PP_W) &&
      col->shape.rank == 3 && col->shape.size[0] == pp_size(x, PP_N) &&
      col->shape.size[1] == pp_size(x, PP_C) * pp_all_taps(op, x) &&
      col->shape.size[2] == pp_all_windows(op, x);

    // COL-LAYOUT: the cell under the tap and the window of an entry.
    logic integer pp_source(pp_columns *op, pp_view *x, integer a, pp_cell entry) =
      \let o = pp_digit(a, entry.w, pp_col_windows(op, x, PP_D), pp_col_windows(op, x, PP_H),
                        pp_col_windows(op, x, PP_W));
      pp_under(o, pp_row_tap(op, x, a, entry.c), pp_col_stride(op, x, a), pp_col_dilation(op, x, a),
               pp_col_pad(op, x, a));
    predicate pp_is_source(pp_columns *op, pp_view *x, pp_cell entry, pp_cell p) =
      pp_inside(x, p) && p.n == entry.n && p.c == pp_row_tap(op, x, PP_C, entry.c) &&
      p.d == pp_source(op, x, PP_D, entry) && p.h == pp_source(op, x, PP_H, entry) &&
      p.w == pp_source(op, x, PP_W, entry); */

#endif

/*@ // COL-IM2COL: y is a copy of the entry's cell, or +0 if the image has no such cell.
    predicate PP_NAME(pp_im2col_value)(pp_columns *op, pp_view *x, PP_T *image, pp_cell entry,
                                       PP_T y) =
      (\exists pp_cell p; pp_is_source(op, x, entry, p) &&
                          PP_NAME(pp_same)(y, image[pp_offset(x, p)])) ||
      (PP_NAME(pp_same)(y, (PP_T)0) && \forall pp_cell p; !pp_is_source(op, x, entry, p)); */
