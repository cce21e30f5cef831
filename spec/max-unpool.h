/* What max-unpool computes, for each element type PP_T. max-unpool.md has the rules in words,
 * terms.h the cells, and indices.h the numbering. */
#ifndef POOLPROOF_SPEC_MAX_UNPOOL_H
#define POOLPROOF_SPEC_MAX_UNPOOL_H

/*@ // UNPOOL-SHAPE: the size in which indices are read on spatial axis a. y is at least as large.
    logic integer pp_indexed_size(pp_pool *pool, pp_view *x, pp_view *y, integer a) =
      !pp_has(x, a) || pool->policy.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE ? pp_size(y, a)
      : pp_default_size(pool->axis[pp_axis(x, a) - 2], pp_size(x, a));
    predicate pp_unpooled_axis(pp_pool *pool, pp_view *x, pp_view *indices, pp_view *y, integer a) =
      pp_size(indices, a) == pp_size(x, a) &&
      (a < PP_D ? pp_size(y, a) == pp_size(x, a) : pp_size(y, a) >= pp_indexed_size(pool, x, y, a));
    predicate pp_unpooled_shape(pp_pool *pool, pp_view *x, pp_view *indices, pp_view *y) =
      y->shape.rank == x->shape.rank == indices->shape.rank &&
      pp_unpooled_axis(pool, x, indices, y, PP_N) && pp_unpooled_axis(pool, x, indices, y, PP_C) &&
      pp_unpooled_axis(pool, x, indices, y, PP_D) && pp_unpooled_axis(pool, x, indices, y, PP_H) &&
      pp_unpooled_axis(pool, x, indices, y, PP_W);

    // The index of cell `from` of x names cell `to` of y.
    predicate pp_goes_to(pp_pool *pool, pp_view *x, pp_view *index_view, int64_t *indices,
                         pp_view *y, pp_cell from, pp_cell to) =
      pp_sent(pool->policy.index, pp_size(x, PP_N), pp_size(x, PP_C),
              pp_indexed_size(pool, x, y, PP_D), pp_indexed_size(pool, x, y, PP_H),
              pp_indexed_size(pool, x, y, PP_W), index_view, indices, from, to);

    // The calls that are allowed.
    predicate pp_unpools_axis(pp_pool *pool, pp_view *x, integer a) =
      pp_has(x, a) && pool->policy.unpool_shape != PP_UNPOOL_OUTPUT_SHAPE ==>
        pp_has_default_size(pool->axis[pp_axis(x, a) - 2], pp_size(x, a));
    predicate pp_unpool_views(pp_pool *pool, pp_view *x, pp_view *indices, pp_view *y) =
      pp_legal_input(x) && pp_legal_input(indices) && pp_legal_output(y) &&
      pp_legal_pool(pool, x->shape.rank) && pp_unpooled_shape(pool, x, indices, y) &&
      pp_unpools_axis(pool, x, PP_D) && pp_unpools_axis(pool, x, PP_H) &&
      pp_unpools_axis(pool, x, PP_W);
    predicate pp_unpool_allowed(pp_pool *pool, pp_view *x, pp_view *index_view, int64_t *indices,
                                pp_view *y) =
      pp_unpool_views(pool, x, index_view, y) &&
      pp_all_sent(pool->policy.index, pp_size(x, PP_N), pp_size(x, PP_C),
                  pp_indexed_size(pool, x, y, PP_D), pp_indexed_size(pool, x, y, PP_H),
                  pp_indexed_size(pool, x, y, PP_W), index_view, indices, \false); */

#endif

/*@ // UNPOOL-VALUE: cell `to` holds the last value that goes to it, or +0 if none does.
    predicate PP_NAME(pp_unpool_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_view *index_view,
                                       int64_t *indices, pp_view *y_view, pp_cell to, PP_T y) =
      (\exists pp_cell last; pp_goes_to(pool, x_view, index_view, indices, y_view, last, to) &&
         PP_NAME(pp_same)(y, x[pp_offset(x_view, last)]) &&
         \forall pp_cell t; pp_goes_to(pool, x_view, index_view, indices, y_view, t, to) ==>
           !pp_precedes(last, t)) ||
      (PP_NAME(pp_same)(y, (PP_T)0) &&
         \forall pp_cell t; !pp_goes_to(pool, x_view, index_view, indices, y_view, t, to)); */
