/* What shape inference finds where sizes are unknown; unknown.md has the rules in words. Each claim
 * has two halves: a known size is what the formula of full inference gives for every completion of
 * the input (UNKNOWN-SOUND), and a size is unknown only if its formula reads an unknown one
 * (UNKNOWN-KEEP). */
#ifndef POOLPROOF_SPEC_UNKNOWN_H
#define POOLPROOF_SPEC_UNKNOWN_H

/*@ logic boolean pp_is_unknown(integer size) = size == PP_SIZE_UNKNOWN;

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

    // The product L of the numbers of windows on the first `axes` spatial axes, which w holds in
    // place of an image's sizes.
    logic integer pp_col_blocks(pp_shape w, integer axes) =
      pp_times_first(1, axes, w.size[2], w.size[3], w.size[4], w.size[5], w.size[6], w.size[7]);

    // A known L holds whatever number of windows each unknown axis has. It is unknown only if an
    // axis is, and no known axis makes it 0.
    predicate pp_may_count(pp_columns op, pp_shape x, pp_shape w) =
      \forall integer a; 2 <= a < x.rank && !pp_is_unknown(x.size[a]) ==>
        w.size[a] == pp_col_along(op, a - 2, x.size[a]);
    predicate pp_blocks_always(pp_columns op, pp_shape x, integer axes, integer L) =
      \forall pp_shape w; pp_may_count(op, x, w) ==> L == pp_col_blocks(w, axes);
    predicate pp_blocks_depend(pp_columns op, pp_shape x, integer axes) =
      (\exists integer a; 2 <= a < 2 + axes && pp_is_unknown(x.size[a])) &&
      \forall integer a; 2 <= a < 2 + axes && !pp_is_unknown(x.size[a]) ==>
        pp_col_along(op, a - 2, x.size[a]) != 0;
    predicate pp_blocks_partly_counted(pp_columns op, pp_shape x, integer L) = pp_is_unknown(L)
      ? pp_blocks_depend(op, x, x.rank - 2) : pp_blocks_always(op, x, x.rank - 2, L);

    // The rows of C channels, and the reverse.
    logic integer pp_partial_rows(pp_columns op, integer C, integer axes) =
      pp_is_unknown(C) ? PP_SIZE_UNKNOWN : pp_col_rows(op, C, axes);
    logic integer pp_partial_channels(integer rows, integer taps) =
      pp_is_unknown(rows) ? PP_SIZE_UNKNOWN : rows / taps; */

#endif
