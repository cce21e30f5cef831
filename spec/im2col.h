/* What im2col computes, and the shape that it shares with col2im, in the terms of columns.h. An
 * entry of the columns is a cell whose c is its row and whose w is its column. */
#ifndef POOLPROOF_SPEC_IM2COL_H
#define POOLPROOF_SPEC_IM2COL_H

/*@ // The columns have the shape that pp_im2col_shape gives.
    predicate pp_columns_shape(pp_columns *op, pp_view *x, pp_view *col) =
      pp_im2col_takes(*op, x->shape) && pp_are_columns(*op, x->shape, col->shape);

    // COL-LAYOUT: the cell under the tap and the window of an entry.
    logic integer pp_source(pp_columns *op, pp_view *x, integer a, pp_cell entry) =
      \let o = pp_digit(a, entry.w, pp_col_windows(op, x, PP_D), pp_col_windows(op, x, PP_H),
                        pp_col_windows(op, x, PP_W));
      pp_under(o, pp_row_tap(op, x, a, entry.c), pp_col_stride(op, x, a), pp_col_dilation(op, x, a),
               pp_col_pad(op, x, a));
    // Where that cell is in the image's buffer, or -1 if the image has no such cell.
    logic integer pp_offset_within(pp_view *x, integer n, integer c, integer d, integer h,
                                   integer w) =
      0 <= d < pp_size(x, PP_D) && 0 <= h < pp_size(x, PP_H) && 0 <= w < pp_size(x, PP_W)
        ? n * pp_stride(x, PP_N) + c * pp_stride(x, PP_C) +
          d * pp_stride(x, PP_D) + h * pp_stride(x, PP_H) + w * pp_stride(x, PP_W)
        : -1;
    logic integer pp_source_offset(pp_columns *op, pp_view *x, pp_cell entry) =
      pp_offset_within(x, entry.n, pp_row_tap(op, x, PP_C, entry.c), pp_source(op, x, PP_D, entry),
                       pp_source(op, x, PP_H, entry), pp_source(op, x, PP_W, entry)); */

#endif

/*@ // COL-IM2COL: y is a copy of the entry's cell, or +0.
    predicate PP_NAME(pp_im2col_value)(pp_columns *op, pp_view *x, PP_T *image, pp_cell entry,
                                       PP_T y) =
      \let i = pp_source_offset(op, x, entry);
      i < 0 ? PP_NAME(pp_same)(y, (PP_T)0) : PP_NAME(pp_same)(y, image[i]); */
