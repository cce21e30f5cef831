/* What col2im computes, in the letters of columns.md. terms.h has the cells, and columns-shape.h
 * the pads and counts. `op` is the operation, x the image's view, and a is PP_D, PP_H or PP_W. */
#ifndef POOLPROOF_SPEC_COLUMNS_H
#define POOLPROOF_SPEC_COLUMNS_H

/*@ // k, s, d, b and the count O on axis a. An axis that x lacks has one window of one tap.
    logic pp_columns_axis pp_col_given(pp_columns *op, pp_view *x, integer a) =
      op->axis[pp_axis(x, a) - 2];
    logic integer pp_col_kernel(pp_columns *op, pp_view *x, integer a) =
      pp_has(x, a) ? pp_col_given(op, x, a).kernel : 1;
    logic integer pp_col_stride(pp_columns *op, pp_view *x, integer a) =
      pp_has(x, a) ? pp_col_given(op, x, a).stride : 1;
    logic integer pp_col_dilation(pp_columns *op, pp_view *x, integer a) =
      pp_has(x, a) ? pp_col_given(op, x, a).dilation : 1;
    logic integer pp_col_pad(pp_columns *op, pp_view *x, integer a) =
      pp_has(x, a) ? pp_col_begin(op->policy, pp_col_given(op, x, a)) : 0;
    logic integer pp_col_windows(pp_columns *op, pp_view *x, integer a) =
      \let r = pp_col_room(op->policy, pp_col_given(op, x, a), pp_size(x, a));
      pp_has(x, a) ? pp_col_count(op->policy.count, r, pp_col_stride(op, x, a)) : 1;

    // COL-LAYOUT. Coordinate a of cell number i in a row-major [any, D, H, W]; the first is PP_C.
    logic integer pp_digit(integer a, integer i, integer D, integer H, integer W) =
      a == PP_W ? i % W : a == PP_H ? i / W % H : a == PP_D ? i / W / H % D : i / W / H / D;
    // Row c T + j holds tap j on axis a, and for a = PP_C the channel c.
    logic integer pp_row_tap(pp_columns *op, pp_view *x, integer a, integer row) = pp_digit(a, row,
      pp_col_kernel(op, x, PP_D), pp_col_kernel(op, x, PP_H), pp_col_kernel(op, x, PP_W));

    // The cell under tap j of window o. Then the window that has tap j over cell p, or -1.
    logic integer pp_under(integer o, integer j, integer s, integer d, integer b) =
      o * s - b + j * d;
    logic integer pp_over(integer p, integer j, integer s, integer d, integer b, integer O) =
      \let o = (p + b - j * d) / s; 0 <= o < O && pp_under(o, j, s, d, b) == p ? o : -1;
    logic integer pp_row_window(pp_columns *op, pp_view *x, integer a, integer p, integer row) =
      pp_over(p, pp_row_tap(op, x, a, row), pp_col_stride(op, x, a), pp_col_dilation(op, x, a),
              pp_col_pad(op, x, a), pp_col_windows(op, x, a));
    // The column in which a row has an entry for cell p, or -1.
    logic integer pp_column(pp_columns *op, pp_view *x, pp_cell p, integer row) =
      \let od = pp_row_window(op, x, PP_D, p.d, row);
      \let oh = pp_row_window(op, x, PP_H, p.h, row);
      \let ow = pp_row_window(op, x, PP_W, p.w, row);
      pp_row_tap(op, x, PP_C, row) != p.c || od < 0 || oh < 0 || ow < 0 ? -1
      : (od * pp_col_windows(op, x, PP_H) + oh) * pp_col_windows(op, x, PP_W) + ow;
    logic integer pp_entry(pp_view *col, integer n, integer row, integer column) =
      n * col->stride[0] + row * col->stride[1] + column * col->stride[2]; */

#endif

/* How a sum starts, takes a term, and is stored. */
#if PP_TYPE & (PP_F32 | PP_F64)
#define PP_SUM PP_T
/*@ // COL-SUM
    logic PP_T PP_NAME(pp_col_add)(integer partial_sum, PP_T sum, PP_T term) =
      PP_JOIN(\add, PP_T)(sum, term); */
#elif PP_TYPE & PP_INTEGERS
#define PP_SUM PP_T
/*@ logic PP_T PP_NAME(pp_col_add)(integer partial_sum, PP_T sum, PP_T term) =
      \let values = PP_NAME(pp_highest) - PP_NAME(pp_lowest) + 1;
      (PP_T)((sum + term - PP_NAME(pp_lowest) + values) % values + PP_NAME(pp_lowest)); */
#endif
#if PP_TYPE & PP_HALVES
#define PP_SUM float
/*@ logic float PP_NAME(pp_col_open)(PP_T start) = PP_NAME(pp_widened)(start);
    logic PP_T PP_NAME(pp_col_close)(float sum) = (PP_T)PP_NAME(pp_narrowed)(sum);
    logic float PP_NAME(pp_col_add)(integer partial_sum, float sum, PP_T term) =
      \let next = \add_float(sum, PP_NAME(pp_widened)(term));
      partial_sum == PP_COLUMNS_SUM_IN_ELEMENT ? PP_NAME(pp_widened)(PP_NAME(pp_narrowed)(next))
                                               : next; */
#else
/*@ logic PP_T PP_NAME(pp_col_open)(PP_T start) = start;
    logic PP_T PP_NAME(pp_col_close)(PP_T sum) = sum; */
#endif

/*@ // COL-COL2IM: `start` plus the entries for cell p in the first `rows` rows, in their order.
    logic PP_SUM PP_NAME(pp_col_sum)(pp_columns *op, pp_view *x, pp_view *col_view, PP_T *col,
                                     pp_cell p, PP_SUM start, integer rows) =
      rows <= 0 ? start :
        \let sum = PP_NAME(pp_col_sum)(op, x, col_view, col, p, start, rows - 1);
        \let o = pp_column(op, x, p, rows - 1);
        o < 0 ? sum : PP_NAME(pp_col_add)(op->policy.partial_sum, sum,
                                          col[pp_entry(col_view, p.n, rows - 1, o)]);

    // COL-DESTINATION: y is that sum over all rows, from +0 or from what the cell holds.
    predicate PP_NAME(pp_col2im_value)(pp_columns *op, pp_view *col_view, PP_T *col, pp_view *x,
                                       PP_T *image, pp_cell p, PP_T y) =
      \let start =
        op->policy.destination == PP_COLUMNS_ACCUMULATE ? image[pp_offset(x, p)] : (PP_T)0;
      PP_NAME(pp_same)(y, PP_NAME(pp_col_close)(PP_NAME(pp_col_sum)(op, x, col_view, col, p,
        PP_NAME(pp_col_open)(start), col_view->shape.size[1]))); */

#undef PP_SUM
