/* How an index numbers the cells of a tensor (max-pool.md), and which cell it names. */
#ifndef POOLPROOF_SPEC_INDICES_H
#define POOLPROOF_SPEC_INDICES_H

/*@ // The place of (a, b, c, d, e) in a dense tensor of sizes [any, B, C, D, E].
    logic integer pp_flat(integer a, integer b, integer B, integer c, integer C, integer d,
                          integer D, integer e, integer E) = (((a * B + b) * C + c) * D + d) * E + e;

    // MAX-INDEX. Axes before this one count as 0.
    logic integer pp_first_counted(integer index) =
      index == PP_INDEX_SAMPLE || index == PP_INDEX_SAMPLE_CHANNELS_LAST ? 1
      : index == PP_INDEX_PLANE ? 2 : index == PP_INDEX_FROM_AXIS_3 ? 3
      : index == PP_INDEX_FROM_AXIS_4 ? 4 : 0;

    // The number of the cell of x at (n, c, d, h, w).
    logic integer pp_number(integer index, pp_view *x, integer n, integer c, integer d, integer h,
                            integer w) =
      \let first = pp_first_counted(index);
      \let n = first <= PP_N ? n : 0;             \let N = pp_size(x, PP_N);
      \let c = first <= PP_C ? c : 0;             \let C = pp_size(x, PP_C);
      \let d = first <= pp_axis(x, PP_D) ? d : 0; \let D = pp_size(x, PP_D);
      \let h = first <= pp_axis(x, PP_H) ? h : 0; \let H = pp_size(x, PP_H);
      \let w = first <= pp_axis(x, PP_W) ? w : 0; \let W = pp_size(x, PP_W);
      index == PP_INDEX_COLUMN_MAJOR ? pp_flat(n, c, C, w, W, h, H, d, D)
      : index == PP_INDEX_TIME_STEP ? pp_flat(0, n, N, d, D, h, H, w, W)
      : index == PP_INDEX_CHANNELS_LAST || index == PP_INDEX_SAMPLE_CHANNELS_LAST
        ? pp_flat(n, d, D, h, H, w, W, c, C)
      : pp_flat(n, c, C, d, D, h, H, w, W);

    // CALL-OVERFLOW: the convention's order numbers every cell of [N, C, D, H, W] within 64 bits.
    predicate pp_can_number(integer index, integer N, integer C, integer D, integer H, integer W) =
      index == PP_INDEX_COLUMN_MAJOR ? pp_countable(N, C, W, H, D)
      : index == PP_INDEX_TIME_STEP ? pp_countable(C, N, D, H, W)
      : index == PP_INDEX_CHANNELS_LAST || index == PP_INDEX_SAMPLE_CHANNELS_LAST
        ? pp_countable(N, D, H, W, C)
      : pp_countable(N, C, D, H, W);
    predicate pp_can_number_view(integer index, pp_view *x) = pp_can_number(index,
      pp_size(x, PP_N), pp_size(x, PP_C), pp_size(x, PP_D), pp_size(x, PP_H), pp_size(x, PP_W));

    // MAX-INDEX, read backwards: `number` names cell `to` of the shape [N, C, D, H, W]. An image or
    // a channel that it leaves out is that of `from`. UNPOOL-INDEX refuses to leave out more.
    predicate pp_names(integer index, integer rank, integer N, integer C, integer D, integer H,
                       integer W, integer number, pp_cell from, pp_cell to) =
      \let first = pp_first_counted(index);
      \let n = first <= PP_N ? to.n : 0; \let c = first <= PP_C ? to.c : 0;
      0 <= to.n < N && 0 <= to.c < C && 0 <= to.d < D && 0 <= to.h < H && 0 <= to.w < W &&
      (first > PP_N ==> to.n == from.n) &&
      (first > PP_C || index == PP_INDEX_TIME_STEP ==> to.c == from.c) &&
      (first > rank - 3 ==> to.d == 0) && (first > rank - 2 ==> to.h == 0) &&
      (first > rank - 1 ==> to.w == 0) &&
      number == (index == PP_INDEX_COLUMN_MAJOR ? pp_flat(n, c, C, to.w, W, to.h, H, to.d, D)
                 : index == PP_INDEX_TIME_STEP ? pp_flat(0, n, N, to.d, D, to.h, H, to.w, W)
                 : index == PP_INDEX_CHANNELS_LAST || index == PP_INDEX_SAMPLE_CHANNELS_LAST
                   ? pp_flat(n, to.d, D, to.h, H, to.w, W, c, C)
                 : pp_flat(n, c, C, to.d, D, to.h, H, to.w, W));

    // The index at cell `from` names cell `to` of that shape.
    predicate pp_sent(integer index, integer N, integer C, integer D, integer H, integer W,
                      pp_view *index_view, int64_t *indices, pp_cell from, pp_cell to) =
      pp_inside(index_view, from) && pp_names(index, index_view->shape.rank, N, C, D, H, W,
                                              indices[pp_offset(index_view, from)], from, to);

    // UNPOOL-INDEX: the convention identifies cells, and each index names one or, if it may, is -1.
    predicate pp_all_sent(integer index, integer N, integer C, integer D, integer H, integer W,
                          pp_view *index_view, int64_t *indices, boolean may_be_none) =
      pp_first_counted(index) <= PP_D && pp_can_number(index, N, C, D, H, W) &&
      \forall pp_cell from; pp_inside(index_view, from) ==>
        (may_be_none && indices[pp_offset(index_view, from)] == -1) ||
        \exists pp_cell to; pp_sent(index, N, C, D, H, W, index_view, indices, from, to); */

#endif
