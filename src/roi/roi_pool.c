/* The forward pass's entry points. */
#include "core/arithmetic.h"
#include "core/cells.h"
#include "core/numeric.h"
#include "poolproof/pool.h"
#include "roi/frame.h"
#include "spec/trusted/float_modes.h"

typedef struct grids {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_grid x, y, indices;
} grids;

/*@ predicate grids_for(grids g, ppi_roi_plan p, pp_view *x_view, pp_view *y_view,
                        pp_view *index_view) = PPI_GOAL_ONLY(
      ppi_grid_is(g.x, x_view) && ppi_has_sizes(g.x, p.input) && ppi_grid_is(g.y, y_view) &&
      (index_view != \null ==> ppi_grid_is(g.indices, index_view))); */

/* Passes on a refusal of the plan's. */
/*@ requires \valid_read(x_view) && \valid_read(y_view);
    requires index_view == \null || \valid_read(index_view);
    assigns \nothing;
    ensures plan: \result.status.rule == PP_OK ==> plan.status.rule == PP_OK;
    ensures x: \result.status.rule == PP_OK ==> ppi_fits(\result.x) &&
      \result.x.length == x_view->length && ppi_has_sizes(\result.x, plan.input);
    ensures y: \result.status.rule == PP_OK ==>
      ppi_fits(\result.y) && \result.y.length == y_view->length;
    ensures indices: \result.status.rule == PP_OK ==>
      \result.indices.length == pp_length(index_view) &&
      (index_view != \null ==> ppi_fits(\result.indices) && ppi_congruent(\result.indices, \result.y));
    ensures exact: \result.status.rule == PP_OK ==>
      grids_for(\result, plan, x_view, y_view, index_view);
    ensures distinct: \result.status.rule == PP_OK ==>
      ppi_distinct(\result.y) && (index_view != \null ==> ppi_distinct(\result.indices)); */
static grids check_tensors(ppi_roi_plan plan, const pp_view *x_view, const pp_view *y_view,
                           const pp_view *index_view)
{
    if (plan.status.rule != PP_OK)
        return (grids){.status = plan.status};
    const ppi_tensor x = ppi_shaped_input(x_view, PPI_ROI_RANK, plan.input);
    if (x.status.rule != PP_OK)
        return (grids){.status = x.status};
    const ppi_tensor y = ppi_shaped_output(y_view, PPI_ROI_RANK, plan.output);
    if (y.status.rule != PP_OK || !index_view)
        return (grids){.status = y.status, .x = x.grid, .y = y.grid};
    const ppi_tensor indices = ppi_shaped_output(index_view, PPI_ROI_RANK, plan.output);
    return (grids){indices.status, x.grid, y.grid, indices.grid};
}

/*@ predicate takes_indices(grids g, int64_t *indices) =
      ppi_fits(g.indices) && ppi_distinct(g.indices) && ppi_congruent(g.indices, g.y) &&
      \valid(indices + (0 .. g.indices.length - 1)); */

/*@ requires ppi_inside(g.y, at) && (indexed ==> takes_indices(g, indices));
    assigns indices[0 .. g.indices.length - 1];
    ensures stored: indexed ==> indices[ppi_offset(g.indices, at)] == index;
    ensures others_kept: \forall pp_cell u; ppi_inside(g.y, u) && u != at ==>
      indices[ppi_offset(g.indices, u)] == \old(indices[ppi_offset(g.indices, u)]); */
static void store_index(grids g, bool indexed, int64_t *indices, pp_cell at, int64_t index)
{
    if (indexed)
        indices[ppi_locate(g.indices, at)] = index;
}

#define PP_TEMPLATE "roi/roi_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

/*@ assigns \nothing; */
static pp_status check_quantisation(pp_roi roi, int64_t lowest, int64_t highest)
{
    if (roi.method != PP_ROI_ALIGN_AVERAGE)
        return ppi_refuse(PP_RULE_ROI_INTEGER_METHOD, PPI_NO_AXIS, roi.method,
                          PP_ROI_ALIGN_AVERAGE);
    if (!(roi.quantum >= 0x1p-126f && roi.quantum <= -ppi_lowest_f32))
        return ppi_refuse(PP_RULE_ROI_QUANTUM, PPI_NO_AXIS, 0, 0);
    if (roi.zero_point < lowest || roi.zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, roi.zero_point,
                          roi.zero_point < lowest ? lowest : highest);
    return ppi_ok();
}

#define PP_TEMPLATE "roi/quantised.inc"
#define PP_TYPES PP_INTEGERS
#include "poolproof/typed/for_each_type.h"
