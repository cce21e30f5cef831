/* What shape inference for im2col and col2im finds where sizes are unknown, in the terms of
 * columns-shape.h and unknown.h. */
#ifndef POOLPROOF_SPEC_UNKNOWN_COLUMNS_H
#define POOLPROOF_SPEC_UNKNOWN_COLUMNS_H

/*@ // The rows of C channels, the reverse, and the windows on one axis.
    logic integer pp_partial_rows(pp_columns op, integer C, integer axes) =
      pp_is_unknown(C) ? -1 : pp_col_rows(op, C, axes);
    logic integer pp_partial_channels(integer rows, integer taps) =
      pp_is_unknown(rows) ? -1 : rows / taps;
    logic integer pp_partial_along(pp_columns op, pp_shape x, integer first, integer a) =
      pp_is_unknown(x.size[first + a]) ? -1 : pp_col_along(op, a, x.size[first + a]);

    // The windows on the first n axes.
    logic integer pp_partial_product(integer a, integer b) =
      a == 0 || b == 0 ? 0 : pp_is_unknown(a) || pp_is_unknown(b) ? -1 : pp_product(a, b);
    logic integer pp_partial_columns(pp_columns op, pp_shape x, integer first, integer n) =
      \let p1 = pp_partial_product(1, pp_partial_along(op, x, first, 0));
      \let p2 = pp_partial_product(p1, pp_partial_along(op, x, first, 1));
      \let p3 = pp_partial_product(p2, pp_partial_along(op, x, first, 2));
      \let p4 = pp_partial_product(p3, pp_partial_along(op, x, first, 3));
      \let p5 = pp_partial_product(p4, pp_partial_along(op, x, first, 4));
      \let p6 = pp_partial_product(p5, pp_partial_along(op, x, first, 5));
      n < 1 ? 1 : n < 2 ? p1 : n < 3 ? p2 : n < 4 ? p3 : n < 5 ? p4 : n < 6 ? p5 : p6;

    // UNKNOWN-SOUND and UNKNOWN-KEEP, of that number L. It is unknown only if an axis is, and no
    // known axis makes it 0.
    predicate pp_columns_always(pp_columns op, pp_shape x, integer first, integer axes, integer L) =
      \forall pp_shape full;
        (\forall integer a; first <= a < x.rank ==> pp_completes(full.size[a], x.size[a])) ==>
          L == pp_col_columns(op, full, first, axes);
    predicate pp_columns_depend(pp_columns op, pp_shape x, integer first, integer axes) =
      (\exists integer a; 0 <= a < axes && pp_is_unknown(pp_partial_along(op, x, first, a))) &&
      \forall integer a; 0 <= a < axes ==> pp_partial_along(op, x, first, a) != 0;
    predicate pp_partly_counted(pp_columns op, pp_shape x, integer first, integer axes, integer L) =
      pp_is_unknown(L) ? pp_columns_depend(op, x, first, axes)
                       : pp_columns_always(op, x, first, axes, L);

    // UNKNOWN-REFUSE: pp_col_takes, but for the rules that read an unknown size.
    predicate pp_col_may_accept(pp_columns_policy policy, pp_columns_axis g, integer I) =
      pp_is_unknown(I) ? pp_col_measurable(policy, g, 0) : pp_col_accepts(policy, g, I);
    predicate pp_col_axes_may_fit(pp_columns op, integer C, pp_shape x, integer first,
                                  integer axes) =
      \forall integer a; 0 <= a < axes ==>
        pp_col_may_accept(op.policy, op.axis[a], x.size[first + a]) &&
        pp_partial_rows(op, C, a + 1) <= INT64_MAX &&
        pp_partial_columns(op, x, first, a + 1) <= INT64_MAX;
    predicate pp_col_may_take(pp_columns op, integer N, integer C, pp_shape x, integer first) =
      pp_legal_columns(op) && 1 <= x.rank - first <= 6 && -1 <= N && -1 <= C &&
      pp_col_axes_may_fit(op, C, x, first, x.rank - first);

    predicate pp_im2col_may_take(pp_columns op, pp_shape x) =
      pp_col_may_take(op, x.size[0], x.size[1], x, 2);
    predicate pp_col_entries_may_fit(pp_shape y, integer taps, integer L) =
      -1 <= y.size[1] && (pp_is_unknown(y.size[1]) || y.size[1] % taps == 0) &&
      -1 <= y.size[2] && (pp_is_unknown(y.size[2]) || pp_is_unknown(L) || y.size[2] == L);
    predicate pp_col2im_may_take(pp_columns op, pp_shape y, pp_shape plane) =
      y.rank == 3 && pp_col_may_take(op, y.size[0], 1, plane, 0) &&
      pp_col_entries_may_fit(y, pp_col_rows(op, 1, plane.rank),
                             pp_partial_columns(op, plane, 0, plane.rank)); */

/* The fields of a geometry. The pads read no size. */

/*@ predicate pp_col_partial_counts(pp_columns op, pp_shape x, integer first, integer axes,
                                    pp_columns_geometry g) =
      \forall integer a; 0 <= a < 6 ==>
        g.windows[a] == (a < axes ? pp_partial_along(op, x, first, a) : 0);

    predicate pp_im2col_partial_geometry(pp_columns op, pp_shape x, pp_columns_geometry g) =
      \let axes = x.rank - 2; \let L = pp_partial_columns(op, x, 2, axes);
      g.image == x &&
      pp_is_matrices(g.columns, x.size[0], pp_partial_rows(op, x.size[1], axes), L) &&
      pp_zero_from(g.columns, 3) && pp_partly_counted(op, x, 2, axes, L) &&
      pp_col_partial_counts(op, x, 2, axes, g) && pp_col_pads(op, axes, g);

    // Where the columns do not say how many they are, the plane may.
    predicate pp_col2im_partial_geometry(pp_columns op, pp_shape y, pp_shape plane,
                                         pp_columns_geometry g) =
      \let axes = plane.rank; \let L = pp_partial_columns(op, plane, 0, axes);
      \let C = pp_partial_channels(y.size[1], pp_col_rows(op, 1, axes));
      pp_is_image(g.image, y.size[0], C, plane) &&
      pp_is_matrices(g.columns, y.size[0], y.size[1], pp_is_unknown(y.size[2]) ? L : y.size[2]) &&
      pp_zero_from(g.columns, 3) && pp_partly_counted(op, plane, 0, axes, L) &&
      pp_col_partial_counts(op, plane, 0, axes, g) && pp_col_pads(op, axes, g); */

#endif
