/* Which planar kernel takes a call, and what they all do lane by lane. */
#include "fast/planar/planar.h"

#include "core/maximum.h"
#include "core/numeric.h"
#include "fast/common/layout.h"
#include "fast/planar/rows.h"

/* Below this, no product of a kernel's spans and strides overflows. */
#define LONGEST_STEP (1 << 20)
/* Sums of this many bytes, and half a divisor more, are exact in a float. */
#define MOST_BYTE_TAPS 32768
/* A separable strip is kept short, so that reading the next one overlaps with folding it. */
#define SEPARABLE_FLOATS 2048
#define FEWEST_STRIP_ROWS 4

/* Makes a line slide, and says whether each of its windows holds some input. */
static bool simplify_line(ppi_line *line)
{
    if (line->adaptive) {
        if (line->input % line->output != 0)
            return false;
        int64_t kernel = line->input / line->output;
        *line = (ppi_line){line->input, line->output, kernel, kernel, 1, kernel, 0, 0, false};
    }
    if (line->output == 1)
        line->stride = 1;
    if (line->kernel == 1)
        line->dilation = 1;
    int64_t last_start = (line->output - 1) * line->stride - line->pad_begin;
    return 0 <= line->pad_begin && line->pad_begin < line->span && line->dilation <= line->input &&
           last_start < line->input + ppi_least(line->pad_end, 0);
}

static bool is_one_window(const ppi_line *line)
{
    return line->output == 1 && line->pad_begin == 0 && line->kernel == line->input &&
           line->dilation == 1;
}

static bool is_global(const ppi_pool_plan *plan)
{
    return is_one_window(&plan->d) && is_one_window(&plan->h) && is_one_window(&plan->w) &&
           ppi_has_pitch(&plan->x, 1);
}

static void swap_channels_and_rows(ppi_grid *g)
{
    ppi_axis channels = g->c;
    g->c = g->h;
    g->h = channels;
}

static void make_channels_rows(ppi_planar_job *job)
{
    int64_t channels = job->plan.x.c.size;
    job->channels_are_rows = true;
    job->plan.h = (ppi_line){channels, channels, 1, 1, 1, 1, 0, 0, false};
    swap_channels_and_rows(&job->plan.x);
    swap_channels_and_rows(&job->plan.y);
    swap_channels_and_rows(&job->index.indices);
    swap_channels_and_rows(&job->index.numbering);
}

static ppi_strip_plan strip_of_width(const ppi_line *w, int64_t columns)
{
    ppi_strip_plan strip = {.columns = columns};
    strip.lead = ppi_round_up((w->pad_begin + w->stride - 1) / w->stride, PPI_MOST_LANES);
    strip.phase = strip.lead + ppi_round_up(columns + (w->span - 1) / w->stride, PPI_MOST_LANES);
    strip.pitch = strip.phase * w->stride;
    return strip;
}

/* The widest strip that holds a few rows of outputs. One row of the buffer is kept spare. */
static ppi_strip_plan plan_strip(const ppi_pool_plan *plan, bool separable)
{
    int64_t columns = ppi_least(ppi_round_up(plan->w.output, PPI_MOST_LANES), PPI_MOST_COLUMNS);
    for (;; columns = ppi_round_up(columns / 2, PPI_MOST_LANES)) {
        ppi_strip_plan strip = strip_of_width(&plan->w, columns);
        int64_t room = PPI_STRIP_FLOATS / strip.pitch - 1;
        if (separable)
            strip.rows = ppi_least(room, ppi_most(SEPARABLE_FLOATS / strip.pitch, 2));
        else if (room / plan->d.kernel >= plan->h.span)
            strip.rows = (room / plan->d.kernel - plan->h.span) / plan->h.stride + 1;
        strip.rows = ppi_least(ppi_most(strip.rows, 0), plan->h.output);
        strip.height = separable ? strip.rows : (strip.rows - 1) * plan->h.stride + plan->h.span;
        int64_t enough = ppi_least(plan->h.output, separable ? 2 : FEWEST_STRIP_ROWS);
        if (strip.rows >= enough || columns == PPI_MOST_LANES)
            return strip;
    }
}

/* Whether the indices under a vector of windows differ by less than an int32_t can hold. */
static bool has_near_indices(const ppi_planar_job *job)
{
    const ppi_grid *numbering = &job->index.numbering;
    const ppi_pool_plan *plan = &job->plan;
    double across = (double)(plan->w.span + PPI_MOST_LANES * plan->w.stride);
    return (double)(plan->d.span - 1) * (double)numbering->d.stride +
               (double)(plan->h.span - 1) * (double)numbering->h.stride +
               across * (double)numbering->w.stride <
           INT32_MAX;
}

static void plan_strips(ppi_planar_job *job)
{
    const ppi_pool_plan *plan = &job->plan;
    int64_t rows = plan->d.kernel * plan->h.kernel;
    if (rows <= PPI_MOST_ROWS && plan->w.kernel <= PPI_MOST_TAPS)
        job->separable = plan_strip(plan, true);
    if (rows * plan->w.kernel <= PPI_MOST_TAPS && has_near_indices(job))
        job->ordered = plan_strip(plan, false);
}

static bool is_small(const ppi_planar_job *job)
{
    const ppi_line *w = &job->plan.w;
#define IS(s, k, p) (w->stride == (s) && w->kernel == (k) && w->pad_begin == (p)) ||
    return (PPI_SMALL_WINDOWS(IS) false) && w->dilation == 1 && job->type == PP_F32 &&
           (!job->average || w->output <= PPI_MOST_COLUMNS);
#undef IS
}

/* Rows come before columns there, which keeps the first of equal maxima in row-major order. */
static bool can_double(const ppi_planar_job *job)
{
    const ppi_pool_plan *plan = &job->plan;
    int64_t lanes = ppi_lanes_of(job->call->path);
    int64_t covered = 1;
    for (int step = 0; step < PPI_MOST_DOUBLINGS; step++)
        covered += ppi_doubling_shift(covered, plan->w.kernel, lanes);
    return job->type == PP_F32 && !job->average && covered == plan->w.kernel &&
           plan->w.stride == 1 && plan->w.dilation == 1 && plan->h.dilation == 1 &&
           plan->d.kernel == 1 && plan->h.kernel <= PPI_DOUBLING_ROWS / 2 &&
           (plan->w.kernel > 3 || plan->h.kernel > 3) && !plan->column_major &&
           job->call->pool->policy.tie == PP_TIE_FIRST;
}

static bool has_exact_byte_sums(const ppi_planar_job *job)
{
    const ppi_pool_plan *plan = &job->plan;
    int64_t override = job->call->pool->divisor_override;
    /* The call's check has bounded this product. */
    return plan->d.kernel * plan->h.kernel * plan->w.kernel <= MOST_BYTE_TAPS &&
           -MOST_BYTE_TAPS <= override && override <= MOST_BYTE_TAPS;
}

static int32_t choose_global(const ppi_planar_job *job, bool in_order)
{
    if (!in_order)
        return job->average && job->type == PP_F32 ? PPI_KERNEL_PLANAR_GLOBAL_SUM
                                                   : PPI_KERNEL_PLANAR_GLOBAL;
    const ppi_grid *x = &job->plan.x;
    if (job->plan.column_major || ppi_pixels(x) > INT32_MAX)
        return PPI_KERNEL_REFERENCE;
    return PPI_KERNEL_PLANAR_GLOBAL_ORDERED;
}

static int32_t choose_sliding(ppi_planar_job *job, bool in_order)
{
    const ppi_line *lines[] = {&job->plan.d, &job->plan.h, &job->plan.w};
    for (int axis = 0; axis < PP_MAX_KERNEL_AXES; axis++)
        if (lines[axis]->span > LONGEST_STEP || lines[axis]->stride > LONGEST_STEP)
            return PPI_KERNEL_REFERENCE;
    if (job->call->plan.rank == 3)
        make_channels_rows(job);
    plan_strips(job);
    if (in_order)
        return job->ordered.rows > 0 ? PPI_KERNEL_PLANAR_ORDERED : PPI_KERNEL_REFERENCE;
    if (job->separable.rows == 0)
        return PPI_KERNEL_REFERENCE;
    if (can_double(job))
        return PPI_KERNEL_PLANAR_DOUBLING;
    if (is_small(job))
        return job->average ? PPI_KERNEL_PLANAR_SMALL_SUM : PPI_KERNEL_PLANAR_SMALL_MAX;
    if (job->type != PP_F32 && !job->average && job->plan.w.stride <= 2 &&
        job->plan.w.span <= PPI_BYTE_SPAN)
        return PPI_KERNEL_PLANAR_BYTE_MAX;
    return job->average && job->type == PP_F32 ? PPI_KERNEL_PLANAR_SEPARABLE_SUM
                                               : PPI_KERNEL_PLANAR_SEPARABLE;
}

static int32_t choose_kernel(ppi_planar_job *job, bool exact)
{
    ppi_pool_plan *plan = &job->plan;
    const ppi_grid *y = &plan->y;
    if (ppi_empty_grid(*y))
        return PPI_KERNEL_REFERENCE;
    if (!ppi_steps_by(plan->x.w, 1) || !ppi_steps_by(y->w, 1) ||
        (job->index.wanted && !ppi_steps_by(job->index.indices.w, 1)))
        return PPI_KERNEL_REFERENCE;
    if (!simplify_line(&plan->d) || !simplify_line(&plan->h) || !simplify_line(&plan->w))
        return PPI_KERNEL_REFERENCE;
    if (job->average && job->type != PP_F32 && !has_exact_byte_sums(job))
        return PPI_KERNEL_REFERENCE;
    bool in_order = job->average ? exact && job->type == PP_F32 : job->index.wanted;
    return is_global(plan) ? choose_global(job, in_order) : choose_sliding(job, in_order);
}

static ppi_work *work_of(int32_t kernel, int32_t path)
{
    switch (kernel) {
    case PPI_KERNEL_PLANAR_SMALL_MAX:
    case PPI_KERNEL_PLANAR_SMALL_SUM:
        return PPI_PICK(path, ppi_planar_small);
    case PPI_KERNEL_PLANAR_DOUBLING:
        return PPI_PICK(path, ppi_planar_doubling);
    case PPI_KERNEL_PLANAR_BYTE_MAX:
        return PPI_PICK(path, ppi_planar_bytes);
    case PPI_KERNEL_PLANAR_ORDERED:
        return PPI_PICK(path, ppi_planar_ordered);
    case PPI_KERNEL_PLANAR_GLOBAL:
    case PPI_KERNEL_PLANAR_GLOBAL_SUM:
        return PPI_PICK(path, ppi_planar_global);
    case PPI_KERNEL_PLANAR_GLOBAL_ORDERED:
        return PPI_PICK(path, ppi_planar_global_ordered);
    default:
        return PPI_PICK(path, ppi_planar_separable);
    }
}

/* MAX-START, AVG-SUM. */
static float start_of(const ppi_planar_job *job)
{
    if (job->average)
        return 0;
    return job->call->pool->policy.start == PP_START_FIRST_TAP ? ppi_bottom_f32 : job->lowest;
}

static bool offer(pp_fast *fast, ppi_planar_job *job)
{
    const ppi_pool_call *call = job->call;
    if (call->plan.x.c.stride == 1 && call->plan.x.c.size > 1)
        return false; /* vectors are better laid along adjacent channels */
    job->plan = call->plan;
    job->index = call->index;
    job->start = start_of(job);
    int32_t kernel = choose_kernel(job, fast->exact);
    if (kernel == PPI_KERNEL_REFERENCE)
        return false;
    const ppi_grid *y = &job->plan.y;
    if (ppi_record(fast, call->path, kernel, 0))
        ppi_share(fast, y->n.size * y->c.size * y->d.size * y->h.size, work_of(kernel, call->path),
                  job);
    return true;
}

void ppi_column_divisors(const ppi_planar_job *job, int64_t first, int64_t count, float *divisors)
{
    const pp_pool *pool = job->call->pool;
    /* AVG-OVERRIDE, rounded as the reference rounds it. */
    float factor = pool->divisor_override != 0 ? (float)(double)pool->divisor_override : 1;
    for (int64_t i = 0; i < ppi_round_up(count, PPI_MOST_LANES); i++)
        divisors[i] = i < count ? factor * ppi_counted_taps(pool, &job->plan.w, first + i) : 1;
}

#define PP_TEMPLATE "fast/planar/planar.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
