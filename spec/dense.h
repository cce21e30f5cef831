/* The cells of a shape, and the view that holds them without gaps (tensors.md). */
#ifndef POOLPROOF_SPEC_DENSE_H
#define POOLPROOF_SPEC_DENSE_H

/*@ // TENSOR-RANK
    predicate pp_legal_shape(pp_shape *s) =
      0 <= s->rank <= 8 && \forall integer axis; 0 <= axis < s->rank ==> 0 <= s->size[axis];

    // The axis that comes at a position in memory, the slowest being 0.
    logic integer pp_axis_at(integer layout, integer rank, integer position) =
      layout == PP_LAYOUT_ROW_MAJOR || position == 0 ? position
      : position == rank - 1 ? 1 : position + 1;

    // The product of the sizes from that position on.
    logic integer pp_cells_from(pp_shape *s, integer layout, integer position) =
      position >= s->rank ? 1
      : s->size[pp_axis_at(layout, s->rank, position)] * pp_cells_from(s, layout, position + 1);

    // Each axis steps over all the faster ones. A view without cells has strides of 0.
    logic integer pp_dense_stride(pp_shape *s, integer layout, integer position) =
      pp_cells_from(s, layout, 0) == 0 ? 0 : pp_cells_from(s, layout, position + 1);
    predicate pp_is_dense(pp_view v, pp_shape *s, integer layout) =
      v.channel_block == 0 && v.reserved[0] == 0 && v.reserved[1] == 0 && v.reserved[2] == 0 &&
      v.shape == *s && \forall integer position; 0 <= position < s->rank ==>
        v.stride[pp_axis_at(layout, s->rank, position)] == pp_dense_stride(s, layout, position); */

#endif
