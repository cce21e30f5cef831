/* The reference's values for one box in any layout, without a workspace. */
#include <math.h>

#include "fast/roi/call.h"
#include "roi/forward/values.h"

/* BILINEAR-LERP */
static float lerp(const pp_roi *roi, float from, float to, double fraction)
{
    if (roi->nearest)
        return fraction < 0.5 ? from : to;
    const float rise = to - from;
    if (roi->policy.lerp == PP_ROI_LERP_FUSED)
        return fmaf(rise, (float)fraction, from);
    const float part = rise * (float)fraction;
    return from + part;
}

static float along_row(const ppi_roi_job *job, pp_cell at, int64_t row, ppi_roi_sample column)
{
    at.h = row;
    const float *cells = job->x + ppi_address(&job->x_layout, at);
    const int64_t stride = job->x_layout.grid.w.stride;
    return lerp(job->roi, cells[column.low * stride], cells[column.high * stride], column.fraction);
}

/* BILINEAR-PARTS. The parts lie in several blocks, which no grid of the reference's can describe. */
static float mean_of_parts(const ppi_roi_job *job, ppi_roi_site site)
{
    const pp_roi_policy policy = job->roi->policy;
    float sum = 0;
    for (int64_t j = 0; j < site.rows.parts; j++) {
        const ppi_roi_sample row = ppi_roi_bilinear_sample(policy, site.rows, site.row_bin, j);
        for (int64_t i = 0; i < site.columns.parts; i++) {
            const ppi_roi_sample column =
                ppi_roi_bilinear_sample(policy, site.columns, site.column_bin, i);
            if (row.inside && column.inside)
                sum += lerp(job->roi, along_row(job, site.plane, row.low, column),
                            along_row(job, site.plane, row.high, column), row.fraction);
            else
                sum += job->roi->extrapolation;
            site.plane.c += job->y_layout.grid.c.size;
        }
    }
    const float parts = (float)(site.rows.parts * site.columns.parts);
    return sum / parts;
}

static ppi_roi_result output_at(const ppi_roi_call *call, pp_cell at)
{
    const ppi_roi_job *job = &call->job;
    ppi_grid grid = job->x_layout.grid;
    ppi_roi_buffer x = {.type = PP_F32, .f32 = job->x};
    const ppi_roi_site site = ppi_roi_site_of(call->plan, at);
    if (job->x_layout.block != 0 && ppi_holds(grid, site.plane)) {
        if (job->roi->channels == PP_ROI_CHANNELS_PER_PART)
            return (ppi_roi_result){mean_of_parts(job, site), site.plane.c};
        /* The reference cannot step through blocks, so it is shown one channel in place of all. */
        x.f32 += ppi_plane_address(&job->x_layout, 0, site.plane.c);
        grid.c.stride = 0;
    }
    return ppi_roi_output(call->plan, x, grid, at);
}

void ppi_roi_box_by_reference(const ppi_roi_call *call, int64_t box)
{
    const ppi_roi_job *job = &call->job;
    const ppi_grid *y = &job->y_layout.grid;
    for (pp_cell at = {.n = box}; ppi_holds(*y, at) && at.n == box; at = ppi_next_cell(*y, at)) {
        const ppi_roi_result result = output_at(call, at);
        job->y[ppi_address(&job->y_layout, at)] = (float)result.value;
        if (call->indices)
            call->indices[ppi_address(&job->index_layout, at)] = result.index;
    }
}
