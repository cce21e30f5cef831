/* The strides of a grid without gaps. */
#ifndef POOLPROOF_CORE_DENSE_H
#define POOLPROOF_CORE_DENSE_H

#include "core/view.h"

/*@ // The stride of `outer` is the size of `inner` times its stride.
    predicate ppi_steps_over(ppi_axis outer, ppi_axis inner) =
      outer.stride == ppi_reach(inner) + inner.stride;
    // From the slowest axis to the fastest.
    predicate ppi_dense(ppi_axis a, ppi_axis b, ppi_axis c, ppi_axis d, ppi_axis e) =
      ppi_steps_over(a, b) && ppi_steps_over(b, c) && ppi_steps_over(c, d) &&
      ppi_steps_over(d, e) && e.stride == 1; */

/* This adds to the contract in core/view.h. */
/*@ ensures dense: \result.length >= 0 ==>
      ppi_dense(\result.n, \result.c, \result.d, \result.h, \result.w); */
ppi_grid ppi_dense_grid(ppi_cell sizes); /* NOLINT(readability-redundant-declaration) */

#endif
