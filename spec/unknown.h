/* What shape inference finds where sizes are unknown; unknown.md has the rules in words. Each claim
 * has two halves: a known size is what the formula of full inference gives for every completion of
 * the input (UNKNOWN-SOUND), and a size is unknown only if its formula reads an unknown one
 * (UNKNOWN-KEEP). */
#ifndef POOLPROOF_SPEC_UNKNOWN_H
#define POOLPROOF_SPEC_UNKNOWN_H

/*@ predicate pp_is_unknown(integer size) = size == PP_SIZE_UNKNOWN;

    // `full` is a size that `partial` may stand for.
    predicate pp_completes(integer full, integer partial) =
      pp_is_unknown(partial) ? 0 <= full : full == partial;

    predicate pp_same_planes(pp_shape y, pp_shape x) =
      y.rank == x.rank && y.size[0] == x.size[0] && y.size[1] == x.size[1];

    // Pooling. pp_axis_size and pp_axis_pads are the claim of pp_pool_shape.
    predicate pp_axis_partly_shaped(pp_pool *pool, integer axes, integer axis, integer I, integer O,
                                    integer b, integer e) =
      (pp_is_unknown(O) <==> pp_is_unknown(I) && pool->windows != PP_WINDOWS_GLOBAL &&
                             pool->windows != PP_WINDOWS_ADAPTIVE) &&
      (!pp_is_unknown(O) ==> \forall integer full; pp_completes(full, I) ==>
        pp_axis_size(pool, axes, axis, full, O) && pp_axis_pads(pool, axis, full, b, e));
    predicate pp_axes_partly_shaped(pp_pool *pool, pp_shape x, pp_pool_geometry g, integer axes) =
      \forall integer axis; 0 <= axis < axes ==>
        pp_axis_partly_shaped(pool, x.rank - 2, axis, x.size[2 + axis], g.output.size[2 + axis],
                              g.pad_begin[axis], g.pad_end[axis]);

    // UNPOOL-SIZE
    predicate pp_axes_partly_unpooled(pp_pool *pool, pp_shape x, pp_shape y, integer axes) =
      \forall integer axis; 0 <= axis < axes ==> y.size[2 + axis] ==
        (pp_is_unknown(x.size[2 + axis]) ? PP_SIZE_UNKNOWN
                                         : pp_default_size(pool->axis[axis], x.size[2 + axis]));

    // ROI-SHAPE, for C channels and R boxes. The input's other sizes play no part.
    logic integer pp_roi_depth(pp_roi roi, integer C) =
      roi.channels == PP_ROI_CHANNELS_SAME ? C : C / (roi.group[0] * roi.group[1]);
    predicate pp_roi_partly_shaped(pp_roi roi, integer C, integer R, pp_shape y) =
      y.rank == 4 && y.size[0] == R &&
      y.size[1] == (pp_is_unknown(C) ? PP_SIZE_UNKNOWN : pp_roi_depth(roi, C)) &&
      y.size[2] == roi.pooled[0] + 2 * roi.margin[0] &&
      y.size[3] == roi.pooled[1] + 2 * roi.margin[1];

    // COL-SHAPE: the taps and the windows on the first `axes` axes of an image x.
    logic integer pp_taps_on(pp_columns op, integer axes, integer a) =
      a < axes ? op.axis[a].kernel : 1;
    logic integer pp_col_taps(pp_columns op, integer axes) =
      pp_taps_on(op, axes, 0) * pp_taps_on(op, axes, 1) * pp_taps_on(op, axes, 2) *
      pp_taps_on(op, axes, 3) * pp_taps_on(op, axes, 4) * pp_taps_on(op, axes, 5);
    logic integer pp_col_along(pp_columns op, integer a, integer I) =
      pp_col_count(op.policy.count, pp_col_room(op.policy, op.axis[a], I), op.axis[a].stride);
    logic integer pp_windows_on(pp_columns op, pp_shape x, integer axes, integer a) =
      a < axes ? pp_col_along(op, a, x.size[2 + a]) : 1;
    logic integer pp_col_blocks(pp_columns op, pp_shape x, integer axes) =
      pp_windows_on(op, x, axes, 0) * pp_windows_on(op, x, axes, 1) *
      pp_windows_on(op, x, axes, 2) * pp_windows_on(op, x, axes, 3) *
      pp_windows_on(op, x, axes, 4) * pp_windows_on(op, x, axes, 5);

    // L is known unless an axis is unknown. An axis without a window makes it 0 all the same.
    predicate pp_plane_completes(pp_shape full, pp_shape x) =
      \forall integer a; 2 <= a < x.rank ==> pp_completes(full.size[a], x.size[a]);
    predicate pp_blocks_partly_counted(pp_columns op, pp_shape x, integer axes, integer L) =
      pp_is_unknown(L)
        ? (\exists integer a; 0 <= a < axes && pp_is_unknown(x.size[2 + a])) &&
          (\forall integer a; 0 <= a < axes && !pp_is_unknown(x.size[2 + a]) ==>
            pp_col_along(op, a, x.size[2 + a]) != 0)
        : \forall pp_shape full; pp_plane_completes(full, x) ==> L == pp_col_blocks(op, full, axes);

    predicate pp_im2col_partly_shaped(pp_columns op, pp_shape x, pp_shape y) =
      y.rank == 3 && y.size[0] == x.size[0] &&
      y.size[1] ==
        (pp_is_unknown(x.size[1]) ? PP_SIZE_UNKNOWN : x.size[1] * pp_col_taps(op, x.rank - 2)) &&
      pp_blocks_partly_counted(op, x, x.rank - 2, y.size[2]);
    predicate pp_col2im_partly_shaped(pp_columns op, pp_shape y, pp_shape plane, pp_shape x) =
      x.rank == plane.rank + 2 && x.size[0] == y.size[0] &&
      x.size[1] ==
        (pp_is_unknown(y.size[1]) ? PP_SIZE_UNKNOWN : y.size[1] / pp_col_taps(op, plane.rank)) &&
      \forall integer a; 0 <= a < plane.rank ==> x.size[2 + a] == plane.size[a]; */

#endif
