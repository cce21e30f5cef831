/* Which views a call takes, and what it leaves of an output's buffer (tensors.md). terms.h has the
 * five axes. */
#ifndef POOLPROOF_SPEC_VIEWS_H
#define POOLPROOF_SPEC_VIEWS_H

/*@ predicate pp_empty(pp_view *v) =
      pp_size(v, PP_N) == 0 || pp_size(v, PP_C) == 0 ||
      pp_size(v, PP_D) == 0 || pp_size(v, PP_H) == 0 || pp_size(v, PP_W) == 0;
    logic integer pp_reach(pp_view *v, integer a) = (pp_size(v, a) - 1) * pp_stride(v, a);
    predicate pp_legal_axis(pp_view *v, integer a) = 0 <= pp_size(v, a) && 0 <= pp_stride(v, a);

    // CALL-CHOICE and TENSOR-RANK. A kernel takes at most five axes.
    predicate pp_legal_fields(pp_view *v) =
      v->channel_block == 0 && v->reserved[0] == 0 && v->reserved[1] == 0 && v->reserved[2] == 0 &&
      0 <= v->shape.rank <= 5 && pp_legal_axis(v, PP_N) && pp_legal_axis(v, PP_C) &&
      pp_legal_axis(v, PP_D) && pp_legal_axis(v, PP_H) && pp_legal_axis(v, PP_W);

    // TENSOR-VIEW: the last cell lies in the buffer.
    predicate pp_in_buffer(pp_view *v) = 0 <= v->length &&
      (pp_empty(v) || pp_reach(v, PP_N) + pp_reach(v, PP_C) +
                      pp_reach(v, PP_D) + pp_reach(v, PP_H) + pp_reach(v, PP_W) < v->length);
    predicate pp_legal_input(pp_view *v) = pp_legal_fields(v) && pp_in_buffer(v);

    // TENSOR-OUTPUT: each axis steps over all the others that have no larger a stride.
    logic integer pp_reach_below(pp_view *v, integer a, integer other) =
      pp_stride(v, other) <= pp_stride(v, a) ? pp_reach(v, other) : 0;
    predicate pp_clears(pp_view *v, integer a, integer p, integer q, integer r, integer s) =
      pp_size(v, a) == 1 || pp_reach_below(v, a, p) + pp_reach_below(v, a, q) +
                            pp_reach_below(v, a, r) + pp_reach_below(v, a, s) < pp_stride(v, a);
    predicate pp_nests(pp_view *v) = pp_empty(v) ||
      (pp_clears(v, PP_N, PP_C, PP_D, PP_H, PP_W) && pp_clears(v, PP_C, PP_N, PP_D, PP_H, PP_W) &&
       pp_clears(v, PP_D, PP_N, PP_C, PP_H, PP_W) && pp_clears(v, PP_H, PP_N, PP_C, PP_D, PP_W) &&
       pp_clears(v, PP_W, PP_N, PP_C, PP_D, PP_H));
    predicate pp_legal_output(pp_view *v) = pp_legal_input(v) && pp_nests(v);

    predicate pp_has_sizes(pp_view *v, integer rank, integer N, integer C, integer D, integer H,
                           integer W) =
      v->shape.rank == rank && pp_size(v, PP_N) == N && pp_size(v, PP_C) == C &&
      pp_size(v, PP_D) == D && pp_size(v, PP_H) == H && pp_size(v, PP_W) == W;
    predicate pp_same_shape(pp_view *v, pp_view *as) =
      pp_has_sizes(v, as->shape.rank, pp_size(as, PP_N), pp_size(as, PP_C), pp_size(as, PP_D),
                   pp_size(as, PP_H), pp_size(as, PP_W));

    // CALL-OVERFLOW: a dense tensor of these sizes, slowest first, has strides and a length that
    // fit 64 bits.
    predicate pp_countable(integer a, integer b, integer c, integer d, integer e) =
      0 <= a && 0 <= b && 0 <= c && 0 <= d && 0 <= e &&
      d * e <= INT64_MAX && c * (d * e) <= INT64_MAX && b * (c * (d * e)) <= INT64_MAX &&
      a * (b * (c * (d * e))) <= INT64_MAX;

    // Row-major order.
    predicate pp_precedes(pp_cell a, pp_cell b) =
      a.n < b.n || (a.n == b.n && (a.c < b.c || (a.c == b.c &&
      (a.d < b.d || (a.d == b.d && (a.h < b.h || (a.h == b.h && a.w < b.w)))))));
    // In that order, `end` comes before every cell, or after every cell, or just after `last`.
    predicate pp_before_cells(pp_view *v, pp_cell end) =
      \forall pp_cell u; pp_inside(v, u) ==> !pp_precedes(u, end);
    predicate pp_after_cells(pp_view *v, pp_cell end) =
      \forall pp_cell u; pp_inside(v, u) ==> pp_precedes(u, end);
    predicate pp_last_cell(pp_view *v, pp_cell last, pp_cell end) =
      pp_inside(v, last) && \forall pp_cell u; pp_inside(v, u) ==>
        (pp_precedes(u, end) <==> pp_precedes(u, last) || u == last);

    // CALL-WORKSPACE: `length` elements hold all the cells.
    predicate pp_holds_cells(pp_view *v, integer length) =
      \let N = pp_size(v, PP_N); \let C = pp_size(v, PP_C); \let D = pp_size(v, PP_D);
      \let H = pp_size(v, PP_H); \let W = pp_size(v, PP_W);
      pp_countable(N, C, D, H, W) && N * (C * (D * (H * W))) <= length;

    // Element i of the buffer is no cell.
    predicate pp_is_gap(pp_view *v, integer i) =
      \forall pp_cell t; pp_inside(v, t) ==> pp_offset(v, t) != i; */

#define PP_TEMPLATE "poolproof/spec/views.h"
#define PP_TYPES PP_ALL_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ // TENSOR-OUTPUT: the gaps are left alone.
    predicate PP_NAME(pp_keeps_gaps){Before, After}(pp_view *v, PP_T *data) =
      \forall integer i; pp_is_gap{Before}(v, i) ==>
        PP_NAME(pp_same)(\at(data[i], Before), \at(data[i], After)); */

#endif
