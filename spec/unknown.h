/* What shape inference finds where sizes are unknown; unknown.md has the rules in words, and
 * unknown-columns.h has im2col and col2im. An unknown size is -1. */
#ifndef POOLPROOF_SPEC_UNKNOWN_H
#define POOLPROOF_SPEC_UNKNOWN_H

/*@ logic boolean pp_is_unknown(integer size) = size == -1;

    // `full` is a size that `partial` may stand for.
    predicate pp_completes(integer full, integer partial) =
      pp_is_unknown(partial) ? 0 <= full : full == partial;

    predicate pp_same_planes(pp_shape y, pp_shape x) =
      y.rank == x.rank && y.size[0] == x.size[0] && y.size[1] == x.size[1]; */

/* Pooling. pp_axis_allowed, pp_axis_size and pp_axis_pads are the claim of pp_pool_shape. */

/*@ // UNKNOWN-REFUSE: of an unknown axis, only the attributes are checked.
    predicate pp_planes_may_pool(pp_pool *pool, pp_shape x) =
      pp_legal_pool(pool, x.rank) && -1 <= x.size[0] && -1 <= x.size[1];
    predicate pp_axis_may_pool(pp_pool *pool, integer axes, integer axis, integer I) =
      pp_is_unknown(I) ? pp_legal_attributes(pool, axis, 1) : pp_axis_allowed(pool, axes, axis, I);
    predicate pp_may_pool(pp_pool *pool, pp_shape x) = pp_planes_may_pool(pool, x) &&
      \forall integer axis; 0 <= axis < x.rank - 2 ==>
        pp_axis_may_pool(pool, x.rank - 2, axis, x.size[2 + axis]);

    // UNKNOWN-KEEP and UNKNOWN-SOUND: O is unknown only if its formula reads an unknown I. If not,
    // it holds for every completion.
    predicate pp_axis_partly_shaped(pp_pool *pool, integer axes, integer axis, integer I, integer O,
                                    integer b, integer e) =
      \let explicit = pool->padding == PP_PADDING_EXPLICIT;
      pp_is_unknown(I) && pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE
        ? pp_is_unknown(O) && b == (explicit ? pool->axis[axis].pad_begin : 0) &&
          e == (explicit ? pool->axis[axis].pad_end : 0)
        : 0 <= O && \forall integer full; pp_completes(full, I) ==>
            pp_axis_size(pool, axes, axis, full, O) && pp_axis_pads(pool, axis, full, b, e);
    predicate pp_axes_partly_shaped(pp_pool *pool, pp_shape x, pp_pool_geometry g, integer axes) =
      \forall integer axis; 0 <= axis < axes ==>
        pp_axis_partly_shaped(pool, x.rank - 2, axis, x.size[2 + axis], g.output.size[2 + axis],
                              g.pad_begin[axis], g.pad_end[axis]);
    predicate pp_rest_is_zero(pp_pool_geometry g, integer axes) =
      pp_zero_from(g.output, 2 + axes) && (\forall integer i; 0 <= i < 4 ==> g.reserved[i] == 0) &&
      \forall integer axis; axes <= axis < 6 ==> g.pad_begin[axis] == 0 && g.pad_end[axis] == 0; */

/* Max-unpool. */

/*@ // UNKNOWN-REFUSE: pp_has_default_size, but for the rules that read an unknown I.
    predicate pp_axis_may_unpool(pp_pool_axis a, integer I) = pp_is_unknown(I)
      ? 1 <= a.kernel && 1 <= a.stride && 0 <= a.pad_begin && 0 <= a.pad_end &&
        a.pad_begin + a.pad_end <= INT64_MAX
      : pp_has_default_size(a, I);
    predicate pp_may_unpool(pp_pool *pool, pp_shape x) = pp_planes_may_pool(pool, x) &&
      \forall integer axis; 0 <= axis < x.rank - 2 ==>
        pp_axis_may_unpool(pool->axis[axis], x.size[2 + axis]);

    predicate pp_axes_partly_unpooled(pp_pool *pool, pp_shape x, pp_shape y, integer axes) =
      \forall integer axis; 0 <= axis < axes ==> \let I = x.size[2 + axis];
        y.size[2 + axis] == (pp_is_unknown(I) ? -1 : pp_default_size(pool->axis[axis], I)); */

/* Regions. */

/*@ // UNKNOWN-REFUSE: pp_roi_has_shape, but for the rules that read an unknown size. A batch that
    // can only be 1 counts as known.
    predicate pp_roi_may_batch(pp_roi_policy p, integer N, integer R) =
      \let one = p.image == PP_ROI_IMAGE_IGNORED || p.image == PP_ROI_IMAGE_SKIPS_BOX;
      -1 <= N && -1 <= R && (one && !pp_is_unknown(N) ==> N == 1) &&
      (p.few_boxes == PP_ROI_FEW_BOXES_REFUSE && !pp_is_unknown(R) ==> (one ? 1 : N) <= R);
    predicate pp_roi_may_have_shape(pp_roi roi, pp_shape x, integer R) =
      pp_roi_legal(roi) && x.rank == 4 && pp_roi_may_batch(roi.policy, x.size[0], R) &&
      -1 <= x.size[1] && pp_roi_grouped(roi, pp_is_unknown(x.size[1]) ? 0 : x.size[1]) &&
      (pp_is_unknown(x.size[2]) || 1 <= x.size[2]) &&
      (pp_is_unknown(x.size[3]) || 1 <= x.size[3]); */

#endif
