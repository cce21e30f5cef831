#include "roi/forward/views.h"

#include "core/shown.h"

ppi_roi_views ppi_roi_views_of(ppi_roi_plan plan, const pp_view *x_view, const pp_view *y_view,
                               const pp_view *index_view)
/*@ ghost (const pp_roi *roi, const pp_view *box_view) */
{
    if (plan.status.rule != PP_OK)
        return (ppi_roi_views){.status = plan.status};
    const ppi_tensor x = ppi_shaped_input(x_view, PPI_ROI_RANK, plan.input);
    if (x.status.rule != PP_OK)
        return (ppi_roi_views){.status = x.status};
    const ppi_tensor y = ppi_shaped_output(y_view, PPI_ROI_RANK, plan.output);
    if (y.status.rule != PP_OK || !index_view)
        return (ppi_roi_views){.status = y.status, .x = x.grid, .y = y.grid};
    const ppi_tensor indices = ppi_shaped_output(index_view, PPI_ROI_RANK, plan.output);
    return (ppi_roi_views){indices.status, x.grid, y.grid, indices.grid};
}
