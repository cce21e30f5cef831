/* The gradient's entry points. */
#ifndef PP_T
#include "core/shown.h"
#include "roi/gradient/scatter.h"
#include "roi/plan.h"
#include "spec/trusted/float_modes.h"

/* The sums of a 16-bit float, in a workspace of `length` floats. */
/*@ requires input.d == 1;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_roi_has_room(input.n, input.c, input.h, input.w, length);
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) && ppi_distinct(\result.grid) &&
      ppi_has_sizes(\result.grid, input) && \result.grid.length <= length; */
static ppi_tensor sums_of(pp_cell input, int64_t length)
{
    const ppi_grid sums = ppi_dense_grid(input);
    if (sums.length < 0)
        return (ppi_tensor){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
    if (sums.length > length)
        return (ppi_tensor){.status =
                                ppi_refuse(PP_RULE_WORKSPACE, PPI_NO_AXIS, length, sums.length)};
    return (ppi_tensor){.status = ppi_ok(), .grid = sums};
}

#define PP_TEMPLATE "roi/gradient/backward.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/* A 16-bit float is summed in floats, for which the caller gives room. */
#if PP_TYPE & PP_HALVES
#define AND_WORKSPACE , float *workspace, int64_t workspace_length
#else
#define AND_WORKSPACE
#endif

pp_status PP_NAME(pp_roi_pool_backward)(const pp_roi *roi, const pp_view *dy_view, const PP_T *dy,
                                        const pp_view *box_view, const PP_T *boxes,
                                        const pp_view *image_view, const int64_t *images,
                                        const pp_view *index_view, const int64_t *indices,
                                        const pp_view *dx_view, PP_T *dx AND_WORKSPACE)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const ppi_roi_buffer input = PPI_ROI_BUFFER(dy);
    const ppi_roi_plan plan =
        PP_NAME(ppi_roi_plan_of)(roi, &dx_view->shape, box_view, boxes, image_view, images, true);
    const ppi_roi_deltas deltas = ppi_roi_deltas_of(plan, dy_view, input, index_view, indices)
        /*@ ghost (roi, box_view, dx_view) */;
    if (deltas.status.rule != PP_OK)
        return deltas.status;
    /*@ assert inputs: \forall double DY[][][][], pp_roi_box list[];
          PP_NAME(pp_roi_holds)(DY, list, roi, dy_view, dy, box_view, boxes, image_view, images) ==>
            ppi_roi_inputs(DY, list, plan, deltas.dy, deltas.grid); */
    const ppi_tensor out = ppi_shaped_output(dx_view, PPI_ROI_RANK, plan.input);
    if (out.status.rule != PP_OK)
        return out.status;
#if PP_TYPE & PP_HALVES
    const ppi_tensor sums = sums_of(plan.input, workspace_length);
    if (sums.status.rule != PP_OK)
        return sums.status;

    ppi_roi_scatter_f32(plan, deltas, workspace, sums.grid);
    PP_NAME(ppi_narrow_cells)(workspace, sums.grid, dx, out.grid);
#else
    PP_NAME(ppi_roi_scatter)(plan, deltas, dx, out.grid);
#endif
    return out.status;
}

#undef AND_WORKSPACE

#endif
