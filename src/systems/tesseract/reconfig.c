/* Tesseract's Reconfig and its backward pass: TESS-RECONFIG and TESS-RECONFIG-BACKWARD. */
#ifndef PP_T
#include "systems/tesseract/cells.h"

#define PP_TEMPLATE "systems/tesseract/reconfig.c"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#else

pp_status PP_NAME(pp_tesseract_reconfig)(pp_tesseract_scale scale, const int64_t *sizes,
                                         int64_t size_count, const pp_view *x_view, const PP_T *x,
                                         const pp_view *y_view, PP_T *y)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_RECONFIG, scale, batch, x_view, y_view, false);
    if (plan.status.rule != PP_OK)
        return plan.status;

    PP_NAME(ppi_fill_padding)(y, plan.y, batch, plan.scale, 0);
    /*@ loop assigns at, y[0 .. plan.y.length - 1]; loop variant ppi_cells_left(plan.x, at); */
    for (pp_cell at = {0}; ppi_holds(plan.x, at); at = ppi_next_cell(plan.x, at)) {
        int64_t stacked = ppi_locate_stacked(plan, batch, at);
        if (stacked >= 0)
            y[stacked] = x[ppi_locate(plan.x, at)];
    }
    return plan.status;
}

pp_status PP_NAME(pp_tesseract_reconfig_backward)(pp_tesseract_scale scale, const int64_t *sizes,
                                                  int64_t size_count, const pp_view *dy_view,
                                                  const PP_T *dy, const pp_view *dx_view, PP_T *dx)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_RECONFIG, scale, batch, dx_view, dy_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;

    pp_tesseract_scale unscaled = {1, 1};
    PP_NAME(ppi_fill_padding)(dx, plan.x, batch, unscaled, 0);
    /*@ loop assigns at, dx[0 .. plan.x.length - 1]; loop variant ppi_cells_left(plan.x, at); */
    for (pp_cell at = {0}; ppi_holds(plan.x, at); at = ppi_next_cell(plan.x, at)) {
        int64_t stacked = ppi_locate_stacked(plan, batch, at);
        if (stacked >= 0)
            dx[ppi_locate(plan.x, at)] = dy[stacked];
    }
    return plan.status;
}

#endif
