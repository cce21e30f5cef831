/* What shape inference finds where sizes are unknown; unknown.md has the rules in words. Each claim
 * has two halves: a known size is what the formula of full inference gives for every completion of
 * the input (UNKNOWN-SOUND), and a size is unknown only if its formula reads an unknown one
 * (UNKNOWN-KEEP). */
#ifndef POOLPROOF_SPEC_UNKNOWN_H
#define POOLPROOF_SPEC_UNKNOWN_H

/*@ logic boolean pp_is_unknown(integer size) = size == -1;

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
        (pp_is_unknown(x.size[2 + axis]) ? -1
          : pp_default_size(pool->axis[axis], x.size[2 + axis])); */

#endif
