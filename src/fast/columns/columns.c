/* The fast path's entry points for col2im and im2col. */
#include <stddef.h>

#include "columns/plan.h"
#include "core/arithmetic.h"
#include "fast/columns/columns.h"
#include "fast/common/dispatch.h"
#include "fast/common/layout.h"
#include "fast/common/threads.h"
#include "poolproof/fast_regions.h"
#include "spec/trusted/float_modes.h"

/* Enough channels to use whole cache lines of a tensor whose channels are adjacent. */
#define STAGED_CHANNELS 16

/* The image or the columns. A plane of the columns is `rows` of their rows. */
typedef struct side {
    ppi_addressing layout;
    int64_t rows, floats; /* of one plane */
    bool staged;          /* it has gaps or another order, and passes through the workspace */
} side;

typedef struct columns_call {
    bool to_image;
    int32_t path;
    ppi_columns_shape shape;
    side image, col;
    const float *in;
    float *out;
    /* Each item of work is a group of channels of one image. */
    int64_t group, groups;
    float *scratch;
    int64_t worker_floats;
} columns_call;

static bool fits_kernels(ppi_slide a)
{
    const int64_t most = PPI_COLUMNS_MAX_SIZE;
    return a.kernel <= PPI_COLUMNS_MAX_KERNEL && a.stride <= PPI_COLUMNS_MAX_KERNEL &&
           a.size <= most && a.windows <= most && a.dilation <= most && a.pad <= most &&
           a.pad >= -most;
}

static bool is_dense(const ppi_grid *g)
{
    const ppi_axis axes[] = {g->w, g->h, g->d, g->c};
    int64_t cells = 1;
    for (size_t i = 0; i < sizeof axes / sizeof axes[0]; i++) {
        if (axes[i].size > 1 && axes[i].stride != cells)
            return false;
        cells = ppi_size_product(cells, axes[i].size);
    }
    return true;
}

/* The bytes of workspace, or -1 if the kernels do not cover the call. */
static int64_t size_call(columns_call *call, const pp_fast *fast)
{
    ppi_columns_shape *s = &call->shape;
    const ppi_grid *image = &call->image.layout.grid, *col = &call->col.layout.grid;
    if (ppi_empty_grid(*image) || ppi_empty_grid(*col) || !fits_kernels(s->d) ||
        !fits_kernels(s->h) || !fits_kernels(s->w))
        return -1;
    s->cells = ppi_size_product(s->d.size * s->h.size, s->w.size);
    s->taps = s->d.kernel * s->h.kernel * s->w.kernel;
    s->windows = col->w.size;
    call->image.rows = 1;
    call->image.floats = s->cells;
    call->image.staged = call->image.layout.block != 0 || !is_dense(image);
    call->col.rows = s->taps;
    call->col.floats = ppi_size_product(s->taps, s->windows);
    call->col.staged = !is_dense(col);

    const bool staged = call->image.staged || call->col.staged;
    call->group = staged ? ppi_least(image->c.size, STAGED_CHANNELS) : 1;
    call->groups = ppi_divide_up(image->c.size, call->group);
    call->worker_floats =
        ppi_size_product(call->group, ppi_size_sum(call->image.staged ? s->cells : 0,
                                                   call->col.staged ? call->col.floats : 0));
    const int64_t workers = ppi_parts(fast, image->n.size * call->groups);
    return ppi_size_product(call->worker_floats, workers * (int64_t)sizeof(float));
}

/* Some planes of one image. */
typedef struct planes {
    int64_t image, channel, count;
} planes;

static int64_t offset_of(const side *s, planes p)
{
    return ppi_plane_address(&s->layout, p.image, p.channel * s->rows);
}

/* Copies `from` the tensor `to` the workspace if it `reads`, and else the other way. */
static void stage(int32_t path, const side *s, planes p, bool reads, const float *from, float *to)
{
    const ppi_grid *g = &s->layout.grid;
    const int64_t slab = g->h.size * g->w.size;
    const ppi_pitch pitch = {g->d.size * slab, g->w.size, 1};
    ppi_patch patch = {p.image, p.channel * s->rows,         1, p.count * s->rows,
                       0,       {0, g->h.size, 0, g->w.size}};
    for (; patch.depth < g->d.size; patch.depth++)
        if (reads)
            PPI_CALL(path, ppi_read_patch, to + patch.depth * slab, pitch, from, &s->layout,
                     &patch);
        else
            PPI_CALL(path, ppi_write_patch, from + patch.depth * slab, pitch, to, &s->layout,
                     &patch);
}

static void compute(const columns_call *call, planes p, float *scratch)
{
    const side *in = call->to_image ? &call->col : &call->image;
    const side *out = call->to_image ? &call->image : &call->col;
    const float *from = in->staged ? scratch : call->in + offset_of(in, p);
    if (in->staged) {
        stage(call->path, in, p, true, call->in, scratch);
        scratch += p.count * in->floats;
    }
    float *to = out->staged ? scratch : call->out + offset_of(out, p);
    if (out->staged && call->shape.accumulates)
        stage(call->path, out, p, true, call->out, to);
    if (call->to_image)
        PPI_CALL(call->path, ppi_col2im_planes, &call->shape, from, to, p.count);
    else
        PPI_CALL(call->path, ppi_im2col_planes, &call->shape, from, to, p.count);
    if (out->staged)
        stage(call->path, out, p, false, to, call->out);
}

/* Where nothing is staged, all of a worker's planes of one image go to the kernel together. */
static void work(const void *job, int64_t first, int64_t end, int32_t part)
{
    const columns_call *call = job;
    const int64_t channels = call->image.layout.grid.c.size;
    while (first < end) {
        const int64_t group = first % call->groups, channel = group * call->group;
        const int64_t items = call->scratch ? 1 : ppi_least(end - first, call->groups - group);
        const planes p = {first / call->groups, channel,
                          ppi_least(items * call->group, channels - channel)};
        compute(call, p, call->scratch ? call->scratch + part * call->worker_floats : NULL);
        first += items;
    }
}

/* The reference takes a blocked image one block at a time, as a strided one. */
static pp_status by_reference(const columns_call *call, const pp_columns *columns, pp_view image,
                              pp_view col)
{
    const int64_t block = image.channel_block, channels = image.shape.size[1];
    const bool has_entries = !ppi_empty_grid(call->col.layout.grid);
    const bool has_cells = !ppi_empty_grid(call->image.layout.grid);
    const bool splits = block != 0 && has_cells;
    const int64_t taps = splits ? col.shape.size[1] / channels : 0;
    const int64_t image_length = image.length, col_length = col.length;
    image.channel_block = 0;
    pp_status status;
    int64_t first = 0;
    do {
        int64_t image_at = 0, col_at = 0;
        if (splits) {
            image_at = ppi_plane_address(&call->image.layout, 0, first);
            col_at = has_entries ? first * taps * col.stride[1] : 0;
            image.stride[1] = 1;
            image.shape.size[1] = ppi_least(block, channels - first);
            col.shape.size[1] = image.shape.size[1] * taps;
        }
        image.length = image_length - image_at;
        col.length = col_length - col_at;
        status =
            call->to_image
                ? pp_col2im_f32(columns, &col, call->in + col_at, &image, call->out + image_at)
                : pp_im2col_f32(columns, &image, call->in + image_at, &col, call->out + col_at);
        first += block;
    } while (splits && first < channels && status.rule == PP_OK);
    return status;
}

static pp_status run(columns_call *call, pp_fast *fast, const pp_columns *columns,
                     const pp_view *image_view, const pp_view *col_view)
{
    const ppi_layout layout = ppi_layout_of(image_view, image_view->channel_block);
    const pp_status status = ppi_first_refusal(ppi_check_fast(fast), layout.status);
    if (status.rule != PP_OK)
        return status;
    const ppi_columns_plan plan =
        ppi_plan_columns(columns, &layout.logical, col_view, call->to_image);
    if (plan.status.rule != PP_OK)
        return plan.status;
    call->path = ppi_choose_path(fast, image_view->channel_block != 0);
    call->image.layout = ppi_addressing_of(image_view, plan.image);
    call->col.layout = ppi_addressing_of(col_view, plan.col);
    call->shape = (ppi_columns_shape){
        .d = plan.d,
        .h = plan.h,
        .w = plan.w,
        .accumulates = call->to_image && columns->policy.destination == PP_COLUMNS_ACCUMULATE};

    const int64_t bytes = call->path == PP_PATH_REFERENCE ? -1 : size_call(call, fast);
    call->scratch = ppi_workspace(fast, bytes);
    int32_t kernel = PPI_KERNEL_REFERENCE;
    if (bytes == 0)
        kernel = call->to_image ? PPI_KERNEL_COL2IM : PPI_KERNEL_IM2COL;
    else if (call->scratch)
        kernel = call->to_image ? PPI_KERNEL_COL2IM_STAGED : PPI_KERNEL_IM2COL_STAGED;
    if (!ppi_record(fast, call->path, kernel, ppi_workspace_needed(bytes)))
        return status;
    if (kernel == PPI_KERNEL_REFERENCE)
        return by_reference(call, columns, *image_view, *col_view);
    ppi_share(fast, plan.image.n.size * call->groups, work, call);
    return status;
}

pp_status pp_fast_im2col_f32(pp_fast *fast, const pp_columns *columns, const pp_view *image_view,
                             const float *image, const pp_view *col_view, float *col)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    columns_call call = {.to_image = false, .in = image};
    call.out = col;
    return run(&call, fast, columns, image_view, col_view);
}

pp_status pp_fast_col2im_f32(pp_fast *fast, const pp_columns *columns, const pp_view *col_view,
                             const float *col, const pp_view *image_view, float *image)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    columns_call call = {.to_image = true, .in = col};
    call.out = image;
    return run(&call, fast, columns, image_view, col_view);
}
