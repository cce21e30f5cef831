/* Where a gradient keeps its sums: in dx, or for the 16-bit floats in a workspace of floats. */
#ifndef POOLPROOF_POOL_GRADIENT_STAGING_H
#define POOLPROOF_POOL_GRADIENT_STAGING_H

#include "core/cell_walk.h"
#include "core/cells.h"

/* For templates: the type of the sums, and that an input lies apart from them. */
#define PPI_SUM PP_NAME(ppi_real)
#define PPI_CLEAR_OF_SUMS(input, cells) PP_NAME(ppi_clear_of)(input, cells, sums, to.length)

/*@ // The prover takes buffers of different types to be apart.
    predicate ppi_clear_of_f16(pp_float16 *input, integer cells, float *sums, integer length) = \true;
    predicate ppi_clear_of_bf16(pp_bfloat16 *input, integer cells, float *sums, integer length) = \true; */
#define ppi_clear_of_f32 pp_apart_f32
#define ppi_clear_of_f64 pp_apart_f64

/* The grid of the workspace. Its status is `so_far`, if that is a refusal. */
/*@ assigns \nothing;
    ensures \result.status.rule == PP_OK ==> so_far.rule == PP_OK && ppi_fits(\result.grid) &&
      ppi_distinct(\result.grid) && ppi_congruent(\result.grid, dx) && \result.grid.length <= length;
    ensures accepts: so_far.rule == PP_OK ==> \forall pp_view *view; ppi_grid_is(dx, view) ==>
      (\result.status.rule == PP_OK <==> pp_holds_cells(view, length)); */
ppi_tensor ppi_stage(pp_status so_far, ppi_grid dx, int64_t length);

#endif
