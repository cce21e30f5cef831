/* Chooses a blocked kernel, and cuts its work into items. */
#include "fast/blocked/blocked.h"

#include <math.h>
#include <stddef.h>

#include "core/arithmetic.h"
#include "fast/common/layout.h"
#include "fast/common/threads.h"
#include "pool/clamp.h"

/* The borders of a band are swept apart from its middle, and should find it in a cache. */
#define BAND_BYTES (2048 * INT64_C(1024))

/* Doubling costs about as much, for each padded input cell, as this many taps. */
#define DOUBLING_TAPS 14
#define TILE_BYTES 128
#define STRIP_PIXELS 64

static int64_t extent_of(ppi_grid g)
{
    pp_cell last = {g.n.size - 1, g.c.size - 1, g.d.size - 1, g.h.size - 1, g.w.size - 1};
    return ppi_locate(g, last) + 1;
}

static bool has_gaps(ppi_grid g)
{
    const ppi_axis outward[] = {g.w, g.h, g.d, g.n};
    int64_t cells = g.c.size;
    for (size_t i = 0; i < sizeof outward / sizeof outward[0]; i++) {
        if (outward[i].size > 1 && outward[i].stride != cells)
            return true;
        cells *= outward[i].size;
    }
    return false;
}

/* Taps are told apart by their offsets, which a stride of 0 would confuse. */
static bool repeats_cells(ppi_axis a)
{
    return a.size > 1 && a.stride == 0;
}

/* Limits that are NaN or out of order are left to the reference's clamp. */
static bool clamps_afterwards(const pp_pool *pool)
{
    return pool->clamp && !(pool->clamp_low <= pool->clamp_high);
}

/* Establishes ppi_blocked_ok, or returns false. */
static bool prepare(ppi_blocked_job *job)
{
    const pp_pool *pool = job->call->pool;
    ppi_pool_plan plan = job->call->plan;
    if (ppi_empty_grid(plan.y) || plan.x.c.stride != 1 || plan.y.c.stride != 1 ||
        repeats_cells(plan.x.d) || repeats_cells(plan.x.h) || repeats_cells(plan.x.w))
        return false;
    plan.x.length = extent_of(plan.x);
    plan.y.length = extent_of(plan.y);
    if (plan.x.length > PPI_LONGEST || plan.y.length > PPI_LONGEST)
        return false;
    bool clamps = pool->clamp && !clamps_afterwards(pool);
    job->blocked =
        (ppi_blocked){plan, has_gaps(plan.x) ? 0 : plan.x.length,
                      clamps ? pool->clamp_low : -INFINITY, clamps ? pool->clamp_high : INFINITY};
    return true;
}

/* Sizes the bands, so that every thread has one if it can, and counts them. */
static int64_t cut_bands(ppi_blocked_job *job, const pp_fast *fast, int64_t element_bytes)
{
    ppi_grid x = job->blocked.plan.x;
    ppi_grid y = job->blocked.plan.y;
    int64_t image = ppi_size_product(ppi_size_product(x.h.size, x.w.size), x.c.size);
    int64_t row = ppi_divide_up(image < 0 ? INT64_MAX : image, y.h.size);
    int64_t fair = ppi_divide_up(y.n.size * y.d.size * y.h.size, ppi_parts(fast, INT64_MAX));
    int64_t rows = ppi_clamp(BAND_BYTES / element_bytes / row, 1, fair);
    job->images = ppi_clamp(rows / y.h.size / x.d.size, 1, y.n.size);
    job->rows = ppi_divide_up(y.h.size, ppi_divide_up(y.h.size, rows));
    return ppi_divide_up(y.n.size, job->images) * y.d.size * ppi_divide_up(y.h.size, job->rows);
}

ppi_band ppi_band_at(const ppi_blocked_job *job, int64_t number)
{
    const ppi_grid *y = &job->blocked.plan.y;
    int64_t down = ppi_divide_up(y->h.size, job->rows);
    int64_t n = number / down / y->d.size * job->images;
    int64_t h = number % down * job->rows;
    return (ppi_band){n, ppi_clamp(n + job->images, 0, y->n.size), number / down % y->d.size, h,
                      ppi_clamp(h + job->rows, 0, y->h.size)};
}

static bool can_double(ppi_line line)
{
    return !line.adaptive && line.dilation == 1 && line.kernel <= PPI_LONGEST_DOUBLED;
}

/* The taps of a line's windows, for each cell of the padded input that they cover. */
static double overlap(ppi_line line)
{
    double taps = (double)ppi_clamp(line.kernel, 1, line.input) * (double)line.output;
    return taps / (double)((line.output - 1) * line.stride + line.kernel);
}

static bool is_flat(const ppi_pool_plan *plan)
{
    return plan->d.input == 1 && plan->d.output == 1 && plan->d.span == 1 && plan->d.pad_begin == 0;
}

static bool doubling_pays(const ppi_pool_plan *plan)
{
    return is_flat(plan) && can_double(plan->h) && can_double(plan->w) &&
           overlap(plan->h) * overlap(plan->w) >= DOUBLING_TAPS;
}

/* Only the first window and the last may meet a pad. */
static bool slides_by_one(const ppi_pool_plan *plan)
{
    const ppi_line *w = &plan->w;
    return is_flat(plan) && !w->adaptive && w->kernel == 3 && w->stride == 1 && w->dilation == 1 &&
           0 <= w->pad_begin && w->pad_begin <= 1 && 0 <= w->pad_end && w->pad_end <= 1 &&
           w->output >= 3 && w->output == w->input + w->pad_begin + w->pad_end - 2;
}

static bool is_one_window(const ppi_line *line)
{
    return line->output == 1 && line->input > 0 && ppi_line_span(*line, 0).count == line->input;
}

/* If the window is the plane and its pixels are evenly spaced, how far apart they are. Else 0. */
static int64_t global_pixel_step(const ppi_pool_plan *plan)
{
    if (!is_one_window(&plan->w) || !is_one_window(&plan->h) || !is_one_window(&plan->d))
        return 0;
    const ppi_axis outward[] = {plan->x.w, plan->x.h, plan->x.d};
    int64_t step = 0, pixels = 1;
    for (size_t i = 0; i < sizeof outward / sizeof outward[0]; i++) {
        if (outward[i].size == 1)
            continue;
        step = pixels == 1 ? outward[i].stride : step;
        if (outward[i].stride != pixels * step)
            return 0;
        pixels *= outward[i].size;
    }
    return step;
}

/* Maxima taken across and then down keep the first of equal zeros, in row-major order. */
static bool doubling_keeps_ties(const pp_pool *pool)
{
    return pool->policy.tie == PP_TIE_FIRST && pool->policy.scan == PP_SCAN_ROW_MAJOR;
}

static ppi_tiling cut_tiles(const ppi_pool_plan *plan, int64_t element_bytes)
{
    int64_t vector = INT64_C(4) * PPI_MOST_LANES / element_bytes;
    ppi_tiling t = {.channels = ppi_clamp(plan->x.c.size, 1, TILE_BYTES / element_bytes)};
    t.tiles = ppi_divide_up(plan->x.c.size, t.channels);
    int64_t most_columns = ppi_divide_up(STRIP_PIXELS, plan->w.stride);
    t.columns = ppi_divide_up(plan->w.output, ppi_divide_up(plan->w.output, most_columns));
    t.strips = ppi_divide_up(plan->w.output, t.columns);
    int64_t pixels = (t.columns - 1) * plan->w.stride + 1;
    t.row = ppi_divide_up(pixels * t.channels, vector) * vector;
    t.line = t.row + (ppi_divide_up(plan->w.kernel * t.channels, vector) + 1) * vector;
    t.elements = 2 * t.line + ppi_ring_rows(1, plan->h.kernel) * t.row;
    for (int64_t covered = PPI_RADIX; covered < plan->h.kernel; covered *= PPI_RADIX)
        t.elements += ppi_ring_rows(covered, plan->h.kernel) * t.row;
    return t;
}

#define PP_TEMPLATE "fast/blocked/blocked.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
