/* Blocked averages of whole planes of floats. Pixels are added four at a time, so that a few
 * channels do not wait for each addition in turn. */
#include "fast/blocked/blocked.h"
#include "fast/vector/vector.h"
#include "pool/average/divisor.h"

/* Wide pixels are read in passes, which sum into y: a prefetcher follows only a few streams. */
#define PASS_PIXELS INT64_C(4)
#define WIDE_PIXEL 256

typedef struct pass {
    int64_t pixels, step;
    bool is_first, is_last;
    ppi_v_f32 reciprocal, low, high;
} pass;

PPI_INLINE void add_vector(pass p, int64_t count, const float *x, float *y)
{
    ppi_v_f32 sum = p.is_first ? ppi_vsplat_f32(0) : ppi_vload_first_f32(y, count);
    int64_t at = 0;
    for (int64_t fours = p.pixels / 4; fours > 0; fours--, at += 4 * p.step) {
        const float *from = x + at;
        ppi_v_f32 pair = ppi_vadd_f32(ppi_vload_first_f32(from, count),
                                      ppi_vload_first_f32(from + p.step, count));
        ppi_v_f32 next = ppi_vadd_f32(ppi_vload_first_f32(from + 2 * p.step, count),
                                      ppi_vload_first_f32(from + 3 * p.step, count));
        sum = ppi_vadd_f32(sum, ppi_vadd_f32(pair, next));
    }
    for (; at < p.pixels * p.step; at += p.step)
        sum = ppi_vadd_f32(sum, ppi_vload_first_f32(x + at, count));
    if (p.is_last)
        sum = ppi_vmin_f32(p.high, ppi_vmax_f32(p.low, ppi_vmul_f32(sum, p.reciprocal)));
    ppi_vstore_first_f32(y, sum, count);
}

PPI_INLINE void add_pass(pass p, int64_t channels, const float *x, float *y)
{
    int64_t c = 0;
    for (; c + PPI_LANES <= channels; c += PPI_LANES)
        add_vector(p, PPI_LANES, x + c, y + c);
    if (c < channels)
        add_vector(p, channels - c, x + c, y + c);
}

PPI_INLINE void average_plane(pass whole, int64_t channels, const float *x, float *y)
{
    pass rest = whole;
    for (; channels >= WIDE_PIXEL && rest.pixels >= 2 * PASS_PIXELS; rest.pixels -= PASS_PIXELS) {
        add_pass((pass){.pixels = PASS_PIXELS, rest.step, rest.is_first}, channels, x, y);
        rest.is_first = false;
        x += PASS_PIXELS * rest.step;
    }
    add_pass(rest, channels, x, y);
}

void PPI_ISA_NAME(ppi_blocked_global_sum)(const void *shared, int64_t first, int64_t end,
                                          int32_t part)
{
    (void)part;
    const ppi_blocked_job *job = shared;
    const ppi_pool_plan *plan = &job->blocked.plan;
    pp_divisor by = ppi_divisor_at(job->call->pool, *plan, (pp_cell){0});
    pass whole = {.pixels = ppi_plane_cells(job->call),
                  .step = job->pixel_step,
                  .is_first = true,
                  .is_last = true,
                  .reciprocal = ppi_vsplat_f32(ppi_divide_f32(1, by)),
                  .low = ppi_vsplat_f32(job->blocked.low),
                  .high = ppi_vsplat_f32(job->blocked.high)};
    int64_t channels = plan->y.c.size;
    int64_t pieces = (channels - 1) / PPI_GLOBAL_CHANNELS + 1;
    int64_t n = first / pieces, c = first % pieces * PPI_GLOBAL_CHANNELS;
    for (int64_t item = first; item < end; item++) {
        int64_t count = channels - c < PPI_GLOBAL_CHANNELS ? channels - c : PPI_GLOBAL_CHANNELS;
        average_plane(whole, count, (const float *)job->x + n * plan->x.n.stride + c,
                      (float *)job->y + n * plan->y.n.stride + c);
        c = c + count < channels ? c + count : 0;
        n += c == 0;
    }
}
