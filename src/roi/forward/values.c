#include "roi/forward/values.h"

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g) && roi.method != PP_ROI_MAX;
    requires depth == pp_roi_divided(roi.channels, roi.group[0], roi.group[1], g.c.size);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(\result,
      pp_bin_value(roi, x.type, X[site.plane.n], g.c.size, site.plane.c, PPI_SIDES)); */
static double value_of(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site, int64_t depth)
{
    if (roi.method == PP_ROI_AVERAGE)
        return ppi_roi_bin_average(roi.policy, x, g, site);
    if (roi.method == PP_ROI_BILINEAR)
        return ppi_roi_bilinear(roi, x, g, site, depth);
    if (roi.method == PP_ROI_ALIGN_MAX)
        return ppi_roi_align_max(roi, x, g, site);
    if (x.type == PP_I8 || x.type == PP_U8)
        return ppi_roi_align_quanta(roi, x, g, site);
    return ppi_roi_align_average(roi, x, g, site);
}

ppi_roi_result ppi_roi_output(ppi_roi_plan plan, ppi_roi_buffer x, ppi_grid g, pp_cell at)
{
    const ppi_roi_site site = ppi_roi_site_of(plan, at);
    if (!ppi_holds(g, site.plane))
        return (ppi_roi_result){0.0, -1};
    if (plan.roi.method == PP_ROI_MAX)
        return ppi_roi_bin_maximum(plan.roi.policy, x, g, site);
    return (ppi_roi_result){value_of(plan.roi, x, g, site, plan.output.c), site.plane.c};
}
