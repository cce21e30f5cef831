/* What pp_pool_shape returns, in terms that are not public. */
#ifndef POOLPROOF_POOL_SHAPE_SHAPE_H
#define POOLPROOF_POOL_SHAPE_SHAPE_H

#include "pool/shape/shape_logic.h"

/*@ predicate ppi_keeps_planes(pp_shape *input, pp_shape output) = output.rank == input->rank &&
      output.size[0] == input->size[0] && output.size[1] == input->size[1];

    // The first `done` spatial axes of `g` are those of the formulas.
    predicate ppi_axes_shaped(pp_pool *pool, pp_shape *input, pp_pool_geometry g, integer done) =
      \forall integer axis; 0 <= axis < done ==>
        ppi_axis_shape(pool, input->rank - 2, axis, input->size[2 + axis], g.output.size[2 + axis],
                       g.pad_begin[axis], g.pad_end[axis]); */

/* NOLINTBEGIN(readability-redundant-declaration): it adds to the public contract. */

/*@ ensures planes: \result.rule == PP_OK ==> ppi_keeps_planes{Pre}(input, geometry->output);
    ensures shape: \result.rule == PP_OK ==>
      ppi_axes_shaped{Pre}(pool, input, *geometry, \old(input->rank) - 2); */
pp_status pp_pool_shape(const pp_pool *pool, const pp_shape *input, pp_pool_geometry *geometry);

/* NOLINTEND(readability-redundant-declaration) */

#endif
