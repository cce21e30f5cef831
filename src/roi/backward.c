/* The gradient's entry points. */
#ifndef PP_T
#include "core/cells.h"
#include "roi/scatter.h"
#include "spec/trusted/float_modes.h"

#define PP_TEMPLATE "roi/backward.c"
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
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &dx_view->shape, box_view, PPI_ROI_BUFFER(boxes),
                                              image_view, images, true);
    const ppi_roi_deltas deltas =
        ppi_roi_deltas_of(plan, dy_view, PPI_ROI_BUFFER(dy), index_view, indices);
    if (deltas.status.rule != PP_OK)
        return deltas.status;
    const ppi_tensor out = ppi_shaped_output(dx_view, PPI_ROI_RANK, plan.input);
    if (out.status.rule != PP_OK)
        return out.status;
#if PP_TYPE & PP_HALVES
    const ppi_grid sums = ppi_dense_grid(plan.input);
    if (sums.length < 0 || sums.length > workspace_length)
        return ppi_refuse(PP_RULE_WORKSPACE, PPI_NO_AXIS, workspace_length, sums.length);

    ppi_roi_scatter_f32(plan, deltas, workspace, sums);
    PP_NAME(ppi_narrow_cells)(workspace, sums, dx, out.grid);
#else
    PP_NAME(ppi_roi_scatter)(plan, deltas, dx, out.grid);
#endif
    return out.status;
}

#undef AND_WORKSPACE

#endif
