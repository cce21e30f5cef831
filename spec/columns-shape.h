/* Which attributes and shapes im2col and col2im take, and what shape inference finds, in the
 * letters of columns.md. `op` is the operation and g one of its axes. ACSL's / rounds toward 0. */
#ifndef POOLPROOF_SPEC_COLUMNS_SHAPE_H
#define POOLPROOF_SPEC_COLUMNS_SHAPE_H

/*@ // CALL-CHOICE
    predicate pp_legal_columns(pp_columns op) =
      PP_COLUMNS_COUNT_NOT_NEGATIVE <= op.policy.count <= PP_COLUMNS_COUNT_TRUNCATED &&
      PP_COLUMNS_PAD_CELLS <= op.policy.pad <= PP_COLUMNS_PAD_FLAG &&
      PP_COLUMNS_OVERWRITE <= op.policy.destination <= PP_COLUMNS_ACCUMULATE &&
      PP_COLUMNS_SUM_IN_FLOAT <= op.policy.partial_sum <= PP_COLUMNS_SUM_IN_ELEMENT &&
      \forall integer i; 0 <= i < 4 ==> op.reserved[i] == 0 && op.policy.reserved[i] == 0; */

/* One spatial axis, of size I. */

/*@ // COL-PADS: b and e.
    logic integer pp_col_begin(pp_columns_policy policy, pp_columns_axis g) =
      policy.pad != PP_COLUMNS_PAD_FLAG ? g.pad_begin
      : g.pad_begin != 0 ? ((g.kernel - 1) * g.dilation + 1) / 2 : 0;
    logic integer pp_col_end(pp_columns_policy policy, pp_columns_axis g) =
      policy.pad != PP_COLUMNS_PAD_FLAG ? g.pad_end
      : g.pad_begin != 0 ? (g.kernel - 1) * g.dilation / 2 : 0;
    logic integer pp_col_room(pp_columns_policy policy, pp_columns_axis g, integer I) =
      I + pp_col_begin(policy, g) + pp_col_end(policy, g) - (g.kernel - 1) * g.dilation - 1;

    // COL-COUNT: the number of windows, and the counts that are accepted.
    logic integer pp_col_count(integer count, integer r, integer s) =
      r < 0 && count != PP_COLUMNS_COUNT_TRUNCATED ? 0 : \max(r / s + 1, 0);
    predicate pp_col_has_room(integer count, integer r, integer s) =
      count == PP_COLUMNS_COUNT_POSITIVE ? 0 <= r : count == PP_COLUMNS_COUNT_TRUNCATED || -s <= r;

    // COL-ATTRIBUTES, the pads that are accepted, and the extent that must fit 64 bits.
    predicate pp_col_attributes(integer pad, pp_columns_axis g, integer I) =
      1 <= g.kernel && 1 <= g.stride && 1 <= g.dilation && 0 <= I &&
      (pad == PP_COLUMNS_PAD_CELLS ==> 0 <= g.pad_begin && 0 <= g.pad_end);
    predicate pp_col_measurable(pp_columns_policy policy, pp_columns_axis g, integer I) =
      pp_col_attributes(policy.pad, g, I) &&
      I + \abs(pp_col_begin(policy, g)) + \abs(pp_col_end(policy, g)) +
        (g.kernel - 1) * g.dilation < INT64_MAX;
    predicate pp_col_accepts(pp_columns_policy policy, pp_columns_axis g, integer I) =
      pp_col_measurable(policy, g, I) &&
      pp_col_has_room(policy.count, pp_col_room(policy, g, I), g.stride);

    logic integer pp_col_along(pp_columns op, integer a, integer I) =
      pp_col_count(op.policy.count, pp_col_room(op.policy, op.axis[a], I), op.axis[a].stride); */

/* All of them. Spatial axis a has the size x.size[first + a], so `first` is 2 where x is an image,
 * and 0 where it is a plane. */

/*@ // a b. Its first case keeps it from being inlined: the solvers do not compare bare products.
    logic integer pp_product(integer a, integer b) = a == 0 || b == 0 ? 0 : a * b;
    // p times the first n of six factors.
    logic integer pp_times_first(integer p, integer n, integer a, integer b, integer c, integer d,
                                 integer e, integer f) =
      \let p1 = pp_product(p, a); \let p2 = pp_product(p1, b); \let p3 = pp_product(p2, c);
      \let p4 = pp_product(p3, d); \let p5 = pp_product(p4, e); \let p6 = pp_product(p5, f);
      n < 1 ? p : n < 2 ? p1 : n < 3 ? p2 : n < 4 ? p3 : n < 5 ? p4 : n < 6 ? p5 : p6;

    // Over the first `axes` spatial axes: the rows C T, and the windows.
    logic integer pp_col_rows(pp_columns op, integer C, integer axes) =
      pp_times_first(C, axes, op.axis[0].kernel, op.axis[1].kernel, op.axis[2].kernel,
                     op.axis[3].kernel, op.axis[4].kernel, op.axis[5].kernel);
    logic integer pp_col_columns(pp_columns op, pp_shape x, integer first, integer axes) =
      pp_times_first(1, axes,
        pp_col_along(op, 0, x.size[first]), pp_col_along(op, 1, x.size[first + 1]),
        pp_col_along(op, 2, x.size[first + 2]), pp_col_along(op, 3, x.size[first + 3]),
        pp_col_along(op, 4, x.size[first + 4]), pp_col_along(op, 5, x.size[first + 5]));

    // Each of those axes is accepted, and both products fit 64 bits at every step.
    predicate pp_col_axes_accepted(pp_columns op, pp_shape x, integer first, integer axes) =
      \forall integer a; 0 <= a < axes ==> pp_col_accepts(op.policy, op.axis[a], x.size[first + a]);
    predicate pp_col_countable(pp_columns op, integer C, pp_shape x, integer first, integer axes) =
      \forall integer n; 1 <= n <= axes ==>
        pp_col_rows(op, C, n) <= INT64_MAX && pp_col_columns(op, x, first, n) <= INT64_MAX;
    predicate pp_col_takes(pp_columns op, integer N, integer C, pp_shape x, integer first) =
      \let axes = x.rank - first;
      pp_legal_columns(op) && 1 <= axes <= 6 && 0 <= N && 0 <= C &&
      pp_col_axes_accepted(op, x, first, axes) && pp_col_countable(op, C, x, first, axes);

    // COL-SHAPE: im2col takes the image x, whose columns are y.
    predicate pp_im2col_takes(pp_columns op, pp_shape x) =
      pp_col_takes(op, x.size[0], x.size[1], x, 2);
    predicate pp_is_matrices(pp_shape y, integer N, integer rows, integer columns) =
      y.rank == 3 && y.size[0] == N && y.size[1] == rows && y.size[2] == columns;
    predicate pp_are_columns(pp_columns op, pp_shape x, pp_shape y) = pp_is_matrices(y, x.size[0],
      pp_col_rows(op, x.size[1], x.rank - 2), pp_col_columns(op, x, 2, x.rank - 2));

    // COL-SHAPE: col2im takes the columns y. One channel has a row for each tap.
    predicate pp_col2im_takes(pp_columns op, pp_shape y, pp_shape plane) =
      y.rank == 3 && pp_col_takes(op, y.size[0], 1, plane, 0) &&
      0 <= y.size[1] && y.size[1] % pp_col_rows(op, 1, plane.rank) == 0 &&
      y.size[2] == pp_col_columns(op, plane, 0, plane.rank); */

/* The fields of a geometry. What no axis has is 0. */

/*@ predicate pp_zero_from(pp_shape s, integer rank) =
      \forall integer a; rank <= a < 8 ==> s.size[a] == 0;
    predicate pp_is_image(pp_shape x, integer N, integer C, pp_shape plane) =
      x.rank == plane.rank + 2 && x.size[0] == N && x.size[1] == C && pp_zero_from(x, x.rank) &&
      \forall integer a; 2 <= a < x.rank ==> x.size[a] == plane.size[a - 2];

    predicate pp_col_pads(pp_columns op, integer axes, pp_columns_geometry g) =
      (\forall integer i; 0 <= i < 4 ==> g.reserved[i] == 0) &&
      \forall integer a; 0 <= a < 6 ==>
        g.pad_begin[a] == (a < axes ? pp_col_begin(op.policy, op.axis[a]) : 0) &&
        g.pad_end[a] == (a < axes ? pp_col_end(op.policy, op.axis[a]) : 0);
    predicate pp_col_counts(pp_columns op, pp_shape x, integer first, integer axes,
                            pp_columns_geometry g) =
      \forall integer a; 0 <= a < 6 ==>
        g.windows[a] == (a < axes ? pp_col_along(op, a, x.size[first + a]) : 0);

    predicate pp_im2col_geometry(pp_columns op, pp_shape x, pp_columns_geometry g) =
      g.image == x && pp_are_columns(op, x, g.columns) && pp_zero_from(g.columns, 3) &&
      pp_col_counts(op, x, 2, x.rank - 2, g) && pp_col_pads(op, x.rank - 2, g);
    predicate pp_col2im_geometry(pp_columns op, pp_shape y, pp_shape plane, pp_columns_geometry g) =
      pp_is_image(g.image, y.size[0], y.size[1] / pp_col_rows(op, 1, plane.rank), plane) &&
      pp_is_matrices(g.columns, y.size[0], y.size[1], y.size[2]) && pp_zero_from(g.columns, 3) &&
      pp_col_counts(op, plane, 0, plane.rank, g) && pp_col_pads(op, plane.rank, g); */

#endif
