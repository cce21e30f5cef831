/* The entry points of reorders, and every copy but a transpose. */
#ifndef PP_T
#include "fast/reorder/reorder.h"

#include <string.h>

#include "core/arithmetic.h"
#include "fast/common/dispatch.h"
#include "fast/common/layout.h"
#include "fast/common/threads.h"

/* Few enough that what one group of channels leaves in the cache is there for the next. */
#define TILE_PIXELS 256
/* With fewer channels or pixels, most of a transposed square would be thrown away. */
#define NARROWEST_SQUARE 4

/* Its items are runs of TILE_PIXELS along w, with all their channels. */
typedef struct reorder {
    const char *x;
    char *y;
    int64_t element_bytes;
    ppi_addressing from, to;
    int64_t group; /* channels that lie in one block of each tensor */
    int64_t runs;  /* in a row */
    int32_t path, kernel;
} reorder;

/* Joins `outer` to w, if both tensors step over it as they would along a longer w. */
static bool join_to_rows(ppi_grid *x, ppi_axis *x_outer, ppi_grid *y, ppi_axis *y_outer)
{
    if (x->w.size == 1) {
        x->w = *x_outer;
        y->w = *y_outer;
    } else if (ppi_steps_by(*x_outer, ppi_size_product(x->w.size, x->w.stride)) &&
               ppi_steps_by(*y_outer, ppi_size_product(y->w.size, y->w.stride))) {
        x->w.size = y->w.size = x->w.size * x_outer->size;
    } else {
        return false;
    }
    x_outer->size = y_outer->size = 1;
    return true;
}

static bool both_step_by_one(ppi_axis x, ppi_axis y)
{
    return x.size > 1 && x.stride == 1 && y.stride == 1;
}

static int32_t choose_kernel(const reorder *job)
{
    const ppi_grid *x = &job->from.grid;
    const ppi_grid *y = &job->to.grid;
    if (both_step_by_one(x->c, y->c) || both_step_by_one(x->w, y->w))
        return PPI_KERNEL_REORDER_RUNS;
    bool crossed = (x->c.stride == 1 && y->w.stride == 1) || (x->w.stride == 1 && y->c.stride == 1);
    if (crossed && job->element_bytes <= (int64_t)sizeof(float) && x->c.size >= NARROWEST_SQUARE &&
        x->w.size >= NARROWEST_SQUARE)
        return PPI_KERNEL_REORDER_TRANSPOSE;
    return PPI_KERNEL_REORDER_CELLS;
}

/* Returns the count of items. */
static int64_t plan(reorder *job)
{
    ppi_grid *x = &job->from.grid;
    ppi_grid *y = &job->to.grid;
    job->kernel = PPI_KERNEL_REORDER_CELLS;
    if (ppi_empty_grid(*y))
        return 0;
    if (join_to_rows(x, &x->h, y, &y->h))
        join_to_rows(x, &x->d, y, &y->d);
    job->kernel = choose_kernel(job);
    job->group = y->c.size;
    if (job->from.block != 0)
        job->group = job->from.block;
    if (job->to.block != 0 && job->to.block < job->group)
        job->group = job->to.block;
    job->runs = ppi_divide_up(y->w.size, TILE_PIXELS);
    return y->n.size * y->d.size * y->h.size * job->runs;
}

static ppi_tile flipped(ppi_tile t)
{
    return (ppi_tile){t.x,        t.y,     t.element_bytes, t.columns, t.rows,
                      t.x_column, t.x_row, t.y_column,      t.y_row};
}

/* Copies `bytes` from each row. Where that is a constant, no call is made. */
PPI_INLINE void copy_rows(const ppi_tile *t, int64_t column, size_t bytes)
{
    const char *x = (const char *)t->x + column * t->x_column * t->element_bytes;
    char *y = (char *)t->y + column * t->y_column * t->element_bytes;
    int64_t x_step = t->rows > 1 ? t->x_row * t->element_bytes : 0;
    int64_t y_step = t->rows > 1 ? t->y_row * t->element_bytes : 0;
    for (int64_t row = 0, rows = t->rows; row < rows; row++)
        memcpy(y + row * y_step, x + row * x_step, bytes);
}

/* The sizes are those of the element types, and of their blocks. */
static void copy_column(const ppi_tile *t, int64_t column, int64_t bytes)
{
#define COPY_IF(size)                                                                              \
    case size:                                                                                     \
        copy_rows(t, column, size);                                                                \
        return
    switch (bytes) {
        COPY_IF(1);
        COPY_IF(4);
        COPY_IF(8);
        COPY_IF(16);
        COPY_IF(32);
        COPY_IF(64);
    default:
        copy_rows(t, column, (size_t)bytes);
    }
#undef COPY_IF
}

/* The tile's rows are pixels, and its columns channels. */
static void copy_tile(const reorder *job, ppi_tile t)
{
    if (job->kernel == PPI_KERNEL_REORDER_TRANSPOSE) {
        t = t.x_column == 1 && t.y_row == 1 ? t : flipped(t);
        PPI_CALL(job->path, ppi_transpose_tile, &t);
    } else if (job->kernel == PPI_KERNEL_REORDER_RUNS) {
        t = both_step_by_one(job->from.grid.c, job->to.grid.c) ? t : flipped(t);
        if (t.x_row == t.columns && t.y_row == t.columns)
            memcpy(t.y, t.x, (size_t)(t.rows * t.columns * t.element_bytes));
        else
            copy_column(&t, 0, t.columns * t.element_bytes);
    } else {
        t = t.rows >= t.columns ? t : flipped(t);
        for (int64_t column = 0; column < t.columns; column++)
            copy_column(&t, column, t.element_bytes);
    }
}

static void copy_run(const reorder *job, pp_cell at)
{
    const ppi_grid *x = &job->from.grid;
    const ppi_grid *y = &job->to.grid;
    int64_t size = job->element_bytes;
    int64_t pixels = ppi_clamp(y->w.size - at.w, 1, TILE_PIXELS);
    int64_t block = job->to.block;
    if (block != 0 && y->c.size % block != 0) {
        pp_cell last_block = {at.n, y->c.size / block * block, at.d, at.h, at.w};
        memset(job->y + ppi_address(&job->to, last_block) * size, 0,
               (size_t)(pixels * block * size));
    }
    for (; at.c < y->c.size; at.c += job->group)
        copy_tile(job, (ppi_tile){job->x + ppi_address(&job->from, at) * size,
                                  job->y + ppi_address(&job->to, at) * size, size, pixels,
                                  ppi_clamp(y->c.size - at.c, 1, job->group), x->w.stride,
                                  x->c.stride, y->w.stride, y->c.stride});
}

static void copy_runs(const void *work, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const reorder *job = work;
    const ppi_grid *y = &job->to.grid;
    for (int64_t item = first; item < end; item++) {
        int64_t row = item / job->runs;
        int64_t slice = row / y->h.size;
        copy_run(job, (pp_cell){.n = slice / y->d.size,
                                .d = slice % y->d.size,
                                .h = row % y->h.size,
                                .w = item % job->runs * TILE_PIXELS});
    }
}

static pp_status run(pp_fast *fast, const pp_view *x_view, const pp_view *y_view, reorder job)
{
    ppi_layout x_layout = ppi_layout_of(x_view, x_view->channel_block);
    ppi_layout y_layout = ppi_layout_of(y_view, y_view->channel_block);
    pp_status status = ppi_first_refusal(ppi_check_fast(fast),
                                         ppi_first_refusal(x_layout.status, y_layout.status));
    if (status.rule != PP_OK)
        return status;
    ppi_tensor x = ppi_input(&x_layout.logical);
    if (x.status.rule != PP_OK)
        return x.status;
    ppi_tensor y = ppi_shaped_output(&y_layout.logical, x.rank, ppi_sizes(x.grid));
    if (y.status.rule != PP_OK)
        return y.status;
    job.from = ppi_addressing_of(x_view, x.grid);
    job.to = ppi_addressing_of(y_view, y.grid);
    job.path = ppi_choose_path(fast, true); /* the reference has no reorder */
    int64_t items = plan(&job);
    if (ppi_record(fast, job.path, job.kernel, 0))
        ppi_share(fast, items, copy_runs, &job);
    return status;
}

#define PP_TEMPLATE "fast/reorder/reorder.c"
#define PP_TYPES (PP_F32 | PP_BYTES | PP_I64)
#include "poolproof/typed/for_each_type.h"

#else

pp_status PP_NAME(pp_fast_reorder)(pp_fast *fast, const pp_view *x_view, const PP_T *x,
                                   const pp_view *y_view, PP_T *y)
{
    return run(fast, x_view, y_view,
               (reorder){.x = (const char *)x, .y = (char *)y, .element_bytes = sizeof *y});
}

#endif
