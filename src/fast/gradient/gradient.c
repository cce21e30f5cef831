/* The entry point of the gradient of max pooling. */
#include "fast/gradient/gradient.h"

#include "core/arithmetic.h"
#include "fast/common/dispatch.h"
#include "fast/common/layout.h"
#include "fast/common/threads.h"
#include "pool/gradient/max_gradient.h"
#include "pool/shape/plan.h"
#include "spec/trusted/float_modes.h"

/* With fewer adjacent channels, so many lanes idle that scattering is faster. */
#define FEWEST_GATHERED_CHANNELS 8

/* The reference's checks, in its order, but for that of each index. */
static pp_status plan(ppi_gradient *job, const pp_pool *pool, const pp_view *dy_view,
                      const pp_view *index_view, const pp_view *dx_view)
{
    int64_t block = dx_view->channel_block;
    ppi_layout dx = ppi_layout_of(dx_view, block);
    ppi_layout dy = ppi_layout_of(dy_view, block);
    ppi_layout indices = ppi_layout_of(index_view, block);
    pp_status status = ppi_first_refusal(dx.status, ppi_first_refusal(dy.status, indices.status));
    if (status.rule != PP_OK)
        return status;
    ppi_pool_plan windows = ppi_plan_backward(pool, &dx.logical, &dy.logical);
    if (windows.status.rule != PP_OK)
        return windows.status;
    ppi_tensor index = ppi_shaped_input(&indices.logical, windows.rank, ppi_sizes(windows.y));
    ppi_tensor numbering = ppi_numbering(pool->policy.index, windows.rank, ppi_sizes(windows.x));
    status = ppi_first_refusal(index.status, numbering.status);
    if (status.rule != PP_OK)
        return status;
    job->from = ppi_addressing_of(dy_view, windows.y);
    job->index = ppi_addressing_of(index_view, index.grid);
    job->to = ppi_addressing_of(dx_view, windows.x);
    job->numbering = numbering.grid;
    job->d = windows.d;
    job->h = windows.h;
    job->w = windows.w;
    job->scatter = pool->policy.scatter;
    /* Given no cells, this checks the convention alone. */
    return ppi_check_indices(pool->policy.index, numbering.grid, job->indices, (ppi_grid){0}, true);
}

static bool has_sheets(const ppi_grid *g, int64_t depth)
{
    int64_t cells = ppi_size_product(ppi_size_product(g->d.size, g->h.size),
                                     ppi_size_product(g->w.size, depth));
    return 0 < cells && cells <= INT32_MAX && ppi_has_pitch(g, depth) &&
           (depth == 1 || g->c.stride == 1);
}

static bool is_made_of_sheets(const ppi_gradient *job, int64_t depth)
{
    return has_sheets(&job->to.grid, depth) && has_sheets(&job->from.grid, depth) &&
           has_sheets(&job->index.grid, depth);
}

/* Cuts the job into sheets and returns their count, or 0 if the kernels cannot take it. */
static int64_t cut_into_sheets(ppi_gradient *job, const pp_fast *fast)
{
    const ppi_grid *numbering = &job->numbering;
    if (ppi_empty_grid(job->from.grid) || ppi_empty_grid(job->to.grid))
        return 0;
    pp_cell sizes = ppi_sizes(*numbering);
    pp_cell last = {sizes.n - 1, sizes.c - 1, sizes.d - 1, sizes.h - 1, sizes.w - 1};
    if (ppi_locate(*numbering, last) >= INT32_MAX || !ppi_has_pitch(numbering, 1))
        return 0;
    job->depth = job->to.block != 0 ? job->to.block : is_made_of_sheets(job, 1) ? 1 : sizes.c;
    if (!is_made_of_sheets(job, job->depth))
        return 0;
    job->sheets_per_image = ppi_divide_up(sizes.c, job->depth);
    int64_t sheets = sizes.n * job->sheets_per_image;
    job->pieces = ppi_divide_up(ppi_parts(fast, ppi_pixels(&job->to.grid)), sheets);
    return sheets;
}

static bool has_strays(const ppi_gradient *job, const pp_fast *fast, int64_t items, ppi_work *find)
{
    bool strays[PP_MAX_THREADS] = {false};
    ppi_gradient check = *job;
    check.strays = strays;
    ppi_share(fast, items, find, &check);
    for (int32_t part = 0; part < ppi_parts(fast, items); part++)
        if (strays[part])
            return true;
    return false;
}

/* Whether the windows are those of `model`, and each holds some of the input. */
static bool slides_like(const ppi_line *line, const ppi_line *model)
{
    return !line->adaptive && line->dilation == 1 && line->kernel == model->kernel &&
           line->stride == model->stride && 0 <= line->pad_begin &&
           line->pad_begin < line->kernel && line->output <= ppi_tiles(line);
}

static bool can_gather(const ppi_gradient *job)
{
    const ppi_line *w = &job->w;
#define IS(s, k) (w->stride == (s) && w->kernel == (k)) ||
    return (PPI_GATHERED_WINDOWS(IS) false) && slides_like(w, w) && slides_like(&job->h, w) &&
           job->d.input == 1 && job->d.output == 1 && job->scatter == PP_SCATTER_ADD &&
           (job->depth == 1 ? w->stride == 2 : job->depth >= FEWEST_GATHERED_CHANNELS);
#undef IS
}

/* Records and computes the call, or declines it. */
static bool offer_sheets(pp_fast *fast, int32_t path, ppi_gradient *job)
{
    int64_t sheets = cut_into_sheets(job, fast);
    if (sheets == 0)
        return false;
    if (can_gather(job) && !has_strays(job, fast, sheets * job->h.output,
                                       PPI_PICK(path, ppi_gradient_check_windows))) {
        if (ppi_record(fast, path, PPI_KERNEL_GRADIENT_WINDOWS, 0))
            ppi_share(fast, sheets * ppi_tiles(&job->h), PPI_PICK(path, ppi_gradient_gather), job);
        return true;
    }
    if (has_strays(job, fast, sheets * job->pieces, PPI_PICK(path, ppi_gradient_check)))
        return false;
    if (ppi_record(fast, path, PPI_KERNEL_GRADIENT_SHEETS, 0))
        ppi_share(fast, sheets * job->pieces, PPI_PICK(path, ppi_gradient_scatter), job);
    return true;
}

/* The next two do what the reference does, for the blocked tensors that it cannot address. */

static pp_status check_cells(const ppi_gradient *job)
{
    const ppi_grid g = job->from.grid;
    for (pp_cell o = {0}; ppi_holds(g, o); o = ppi_next_cell(g, o)) {
        int64_t index = job->indices[ppi_address(&job->index, o)];
        if (index != -1 && ppi_numbered_cell(job->numbering, index, o).n < 0)
            return ppi_refuse(PP_RULE_INDEX, PPI_NO_AXIS, index, 0);
    }
    return ppi_ok();
}

static void scatter_cells(const ppi_gradient *job)
{
    const ppi_grid from = job->from.grid;
    const ppi_grid to = job->to.grid;
    if (job->scatter != PP_SCATTER_ACCUMULATE)
        for (pp_cell at = {0}; ppi_holds(to, at); at = ppi_next_cell(to, at))
            job->dx[ppi_address(&job->to, at)] = 0;
    for (pp_cell o = {0}; ppi_holds(from, o); o = ppi_next_cell(from, o)) {
        int64_t index = job->indices[ppi_address(&job->index, o)];
        if (index == -1)
            continue;
        float *cell = &job->dx[ppi_address(&job->to, ppi_numbered_cell(job->numbering, index, o))];
        float delta = job->dy[ppi_address(&job->from, o)];
        *cell = job->scatter == PP_SCATTER_ASSIGN ? delta : *cell + delta;
    }
}

pp_status pp_fast_max_pool_backward_f32(pp_fast *fast, const pp_pool *pool, const pp_view *dy_view,
                                        const float *dy, const pp_view *index_view,
                                        const int64_t *indices, const pp_view *dx_view, float *dx)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    pp_status status = ppi_check_fast(fast);
    if (status.rule != PP_OK)
        return status;
    bool blocked = dx_view->channel_block != 0;
    int32_t path = ppi_choose_path(fast, blocked);
    ppi_gradient job = {.dy = dy, .indices = indices, .dx = dx};
    status = plan(&job, pool, dy_view, index_view, dx_view);
    if (status.rule == PP_OK && path != PP_PATH_REFERENCE && offer_sheets(fast, path, &job))
        return status;
    if (blocked) {
        if (status.rule == PP_OK)
            status = check_cells(&job);
        if (status.rule == PP_OK && ppi_record(fast, path, PPI_KERNEL_GRADIENT_CELLS, 0))
            scatter_cells(&job);
        return status;
    }
    ppi_scatter_plan reference = ppi_plan_max_backward(pool, dy_view, index_view, indices, dx_view);
    if (reference.status.rule == PP_OK && ppi_record(fast, path, PPI_KERNEL_REFERENCE, 0))
        ppi_max_gradient_f32(pool, reference, dy, indices, dx, reference.to);
    return reference.status;
}
