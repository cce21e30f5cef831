#include "core/arithmetic.h"
#include "fast/planar/lanes.h"

/* What stands for a value beyond `limit`. */
static float replacement(const ppi_planar_job *job, float limit)
{
    if (job->type == PP_F32)
        return limit;
    return (float)ppi_truncate_f32(limit, (int64_t)job->lowest, (int64_t)job->lowest + UINT8_MAX);
}

void PPI_ISA_NAME(ppi_planar_clamp)(const ppi_planar_job *job, int64_t first, int64_t end)
{
    const pp_pool *pool = job->call->pool;
    if (!pool->clamp)
        return;
    const ppi_grid *y = &job->plan.y;
    ppi_sink to = ppi_sink_of(job);
    ppi_source from = {job->y, job->type != PP_F32, job->type == PP_I8, 0, ppi_vsplat_f32(0)};
    ppi_v_f32 low = ppi_vsplat_f32(pool->clamp_low);
    ppi_v_f32 high = ppi_vsplat_f32(pool->clamp_high);
    ppi_v_f32 if_low = ppi_vsplat_f32(replacement(job, pool->clamp_low));
    ppi_v_f32 if_high = ppi_vsplat_f32(replacement(job, pool->clamp_high));
    for (ppi_band band = ppi_first_band(y, first, end); band.left > 0;
         band = ppi_next_band(y, band))
        for (int64_t row = band.first; row < band.end; row++)
            for (int64_t o = 0; o < y->w.size; o += PPI_LANES) {
                int64_t at = ppi_slice(y, &band, band.d) + row * y->h.stride + o;
                int64_t count = ppi_least(y->w.size - o, PPI_LANES);
                ppi_v_f32 v = ppi_read(from, at, count);
                ppi_v_f32 capped = ppi_vselect_f32(ppi_vabove_f32(v, high), if_high, v);
                ppi_write(to, at, ppi_vselect_f32(ppi_vabove_f32(low, v), if_low, capped), count);
            }
}
