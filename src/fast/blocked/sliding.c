/* Blocked averages of floats, for windows three pixels wide that move by one. Each column is summed
 * once, and stays in a register for the three windows that share it. */
#include "fast/blocked/blocked.h"
#include "fast/vector/vector.h"
#include "pool/average/divisor.h"

/* Vectors that slide side by side, so that wide pixels are read in longer runs. */
#define MOST_VECTORS 4

/* What the output rows of a segment share. */
typedef struct row {
    int64_t height, down; /* the taps of a column, and their distance in x */
    int64_t outputs;
    ppi_offsets step; /* from one pixel to the next */
    bool pads_begin, pads_end, clamps;
    float first, middle, last; /* the reciprocals of those windows' divisors */
    float low, high;
} row;

/* `height` is a constant if it is 3, `count` if it is PPI_LANES, and `vectors` always. */
typedef struct form {
    int64_t height, count;
    int vectors;
} form;

typedef struct column {
    ppi_v_f32 sum[MOST_VECTORS];
} column;

PPI_INLINE column padding(void)
{
    ppi_v_f32 zero = ppi_vsplat_f32(0);
    return (column){{zero, zero, zero, zero}};
}

PPI_INLINE ppi_v_f32 sum_down(form f, int64_t down, const float *x)
{
    if (f.height == 3)
        return ppi_vadd_f32(
            ppi_vadd_f32(ppi_vload_first_f32(x, f.count), ppi_vload_first_f32(x + down, f.count)),
            ppi_vload_first_f32(x + 2 * down, f.count));
    ppi_v_f32 sum = ppi_vsplat_f32(0);
    for (int64_t i = 0; i < f.height; i++)
        sum = ppi_vadd_f32(sum, ppi_vload_first_f32(x + i * down, f.count));
    return sum;
}

PPI_INLINE column column_at(form f, int64_t down, const float *x)
{
    column c = padding();
    PPI_UNROLL
    for (int64_t i = 0; i < f.vectors; i++)
        c.sum[i] = sum_down(f, down, x + i * PPI_LANES);
    return c;
}

PPI_INLINE void store_window(form f, const row *r, float reciprocal, column a, column b, column c,
                             float *y)
{
    PPI_UNROLL
    for (int64_t i = 0; i < f.vectors; i++) {
        ppi_v_f32 sum = ppi_vadd_f32(ppi_vsplat_f32(0), a.sum[i]); /* as the reference, never -0 */
        sum = ppi_vadd_f32(ppi_vadd_f32(sum, b.sum[i]), c.sum[i]);
        ppi_v_f32 mean = ppi_vmul_f32(sum, ppi_vsplat_f32(reciprocal));
        if (ppi_seldom(r->clamps))
            mean =
                ppi_vmin_f32(ppi_vsplat_f32(r->high), ppi_vmax_f32(ppi_vsplat_f32(r->low), mean));
        ppi_vstore_first_f32(y + i * PPI_LANES, mean, f.count);
    }
}

PPI_INLINE void slide(form f, row r, const float *x, float *y)
{
    column a = r.pads_begin ? padding() : column_at(f, r.down, x);
    x += r.pads_begin ? 0 : r.step.x;
    column b = column_at(f, r.down, x);
    float reciprocal = r.first;
    for (int64_t o = 1; o < r.outputs; o++, y += r.step.y) {
        x += r.step.x;
        column c = column_at(f, r.down, x);
        store_window(f, &r, reciprocal, a, b, c, y);
        a = b;
        b = c;
        reciprocal = r.middle;
    }
    store_window(f, &r, r.last, a, b, r.pads_end ? padding() : column_at(f, r.down, x + r.step.x),
                 y);
}

PPI_INLINE void pool_row(int64_t height, row r, int64_t channels, const float *x, float *y)
{
    const int64_t wide = (int64_t)MOST_VECTORS * PPI_LANES;
    int64_t c = 0;
    for (; height == 3 && c + wide <= channels; c += wide)
        slide((form){height, PPI_LANES, MOST_VECTORS}, r, x + c, y + c);
    for (; c + PPI_LANES <= channels; c += PPI_LANES)
        slide((form){height, PPI_LANES, 1}, r, x + c, y + c);
    if (c < channels)
        slide((form){height, channels - c, 1}, r, x + c, y + c);
}

static float reciprocal_at(const ppi_blocked_job *job, int64_t h, int64_t w)
{
    pp_divisor by = ppi_divisor_at(job->call->pool, job->blocked.plan, (pp_cell){.h = h, .w = w});
    return ppi_divide_f32(1, by);
}

static row row_of(const ppi_blocked_job *job, ppi_segment h)
{
    const ppi_pool_plan *plan = &job->blocked.plan;
    int64_t height = h.empty ? 0 : (h.to - h.from) / h.dilation + 1;
    return (row){.height = height,
                 .down = height > 1 ? h.dilation * plan->x.h.stride : 0,
                 .outputs = plan->w.output,
                 .step = {plan->x.w.stride, plan->y.w.stride},
                 .pads_begin = plan->w.pad_begin != 0,
                 .pads_end = plan->w.pad_end != 0,
                 .clamps = job->call->pool->clamp != 0,
                 .first = reciprocal_at(job, h.first, 0),
                 .middle = reciprocal_at(job, h.first, 1),
                 .last = reciprocal_at(job, h.first, plan->w.output - 1),
                 .low = job->blocked.low,
                 .high = job->blocked.high};
}

static void pool_band(const ppi_blocked_job *job, ppi_band band)
{
    const ppi_pool_plan *plan = &job->blocked.plan;
    for (ppi_segment h = {.end = band.h}; h.end < band.h_end;) {
        h = ppi_segment_at(plan->h, h.end, band.h_end);
        row r = row_of(job, h);
        for (int64_t n = band.n; n < band.n_end; n++) {
            for (int64_t o = h.first; o < h.end; o++) {
                int64_t top = h.from + (o - h.first) * h.stride;
                const float *x =
                    (const float *)job->x + n * plan->x.n.stride + top * plan->x.h.stride;
                float *y = (float *)job->y + n * plan->y.n.stride + o * plan->y.h.stride;
                if (r.height == 3)
                    pool_row(3, r, plan->y.c.size, x, y);
                else
                    pool_row(r.height, r, plan->y.c.size, x, y);
            }
        }
    }
}

void PPI_ISA_NAME(ppi_blocked_sliding_sum)(const void *job, int64_t first, int64_t end,
                                           int32_t part)
{
    (void)part;
    for (int64_t band = first; band < end; band++)
        pool_band(job, ppi_band_at(job, band));
}
