#define VECTOR PP_NAME(ppi_v)
#define WIDTH ((int64_t)PP_NAME(PPI_WIDTH))
#if PP_TYPE & PP_BYTES
#define LIMIT(value) (PP_T) ppi_truncate_f32(value, PP_LOWEST, PP_HIGHEST)
#else
#define LIMIT(value) (value)
#endif

typedef struct {
    const PP_T *from[PPI_RADIX]; /* in scan order; the last may repeat */
} PP_NAME(terms);

/* `few` is a constant, and says that the first three terms are all. */
PPI_INLINE VECTOR PP_NAME(largest)(PP_NAME(terms) f, bool few, int64_t at, int64_t count)
{
    VECTOR best = PP_NAME(ppi_vload_first)(f.from[(few ? 3 : PPI_RADIX) - 1] + at, count);
    PPI_UNROLL
    for (int i = (few ? 3 : PPI_RADIX) - 2; i >= 0; i--)
        best = PP_NAME(ppi_vmax)(best, PP_NAME(ppi_vload_first)(f.from[i] + at, count));
    return best;
}

PPI_INLINE bool PP_NAME(are_few)(PP_NAME(terms) f)
{
    return f.from[2] == f.from[3];
}

/* These two round `count` up to whole vectors. */

PPI_INLINE void PP_NAME(fold)(PP_T *to, PP_NAME(terms) f, int64_t count)
{
    if (PP_NAME(are_few)(f))
        for (int64_t i = 0; i < count; i += WIDTH)
            PP_NAME(ppi_vstore)(to + i, PP_NAME(largest)(f, true, i, WIDTH));
    else
        for (int64_t i = 0; i < count; i += WIDTH)
            PP_NAME(ppi_vstore)(to + i, PP_NAME(largest)(f, false, i, WIDTH));
}

PPI_INLINE void PP_NAME(fill)(PP_T *to, VECTOR value, int64_t count)
{
    for (int64_t i = 0; i < count; i += WIDTH)
        PP_NAME(ppi_vstore)(to + i, value);
}

PPI_INLINE PP_NAME(terms)
    PP_NAME(across)(const PP_T *line, int64_t pixel, int64_t covered, int64_t kernel)
{
    PP_NAME(terms) f;
    PPI_UNROLL
    for (int i = 0; i < PPI_RADIX; i++)
        f.from[i] = line + shift(i, covered, kernel) * pixel;
    return f;
}

typedef struct {
    PP_T *rows;
    int64_t mask; /* one less than their number */
} PP_NAME(ring);

PPI_INLINE PP_NAME(terms)
    PP_NAME(down)(PP_NAME(ring) r, int64_t row, int64_t top, int64_t covered, int64_t kernel)
{
    PP_NAME(terms) f;
    PPI_UNROLL
    for (int i = 0; i < PPI_RADIX; i++)
        f.from[i] = r.rows + ((top + shift(i, covered, kernel)) & r.mask) * row;
    return f;
}

PPI_INLINE ppi_mask PP_NAME(copy_vector)(PP_T *to, const PP_T *from, int64_t count, ppi_mask nans)
{
    VECTOR v = PP_NAME(ppi_vload_first)(from, count);
    PP_NAME(ppi_vstore_first)(to, v, count);
#if PP_TYPE == PP_F32
    nans = ppi_mask_or(nans, ppi_vunordered_f32(v, v));
#endif
    return nans;
}

/* Packs pixels that are `step` apart. False if one holds a NaN. */
static __attribute__((noinline)) bool PP_NAME(pack)(PP_T *to, const PP_T *from, int64_t step,
                                                    int64_t pixels, int64_t channels)
{
    if (step == channels) {
        channels *= pixels;
        pixels = 1;
    }
    int64_t whole = channels - channels % WIDTH;
    ppi_mask nans = ppi_mask_first(0);
    for (int64_t p = 0; p < pixels; p++)
        for (int64_t c = 0; c < whole; c += WIDTH)
            nans = PP_NAME(copy_vector)(to + p * channels + c, from + p * step + c, WIDTH, nans);
    for (int64_t p = 0; whole < channels && p < pixels; p++)
        nans = PP_NAME(copy_vector)(to + p * channels + whole, from + p * step + whole,
                                    channels - whole, nans);
    return !ppi_mask_any(nans);
}

PPI_INLINE void PP_NAME(finish)(PP_T *to, VECTOR best, VECTOR low, VECTOR high, int64_t count)
{
    PP_NAME(ppi_vstore_first)(to, PP_NAME(ppi_vmin)(high, PP_NAME(ppi_vmax)(low, best)), count);
}

/* The last fold, which clamps and writes one row of the output. */
static __attribute__((noinline)) void PP_NAME(unpack)(PP_T *to, const PP_NAME(terms) * terms,
                                                      ppi_offsets step, int64_t pixels,
                                                      int64_t channels, VECTOR low, VECTOR high)
{
    PP_NAME(terms) f = *terms;
    if (step.x == channels && step.y == channels) {
        channels *= pixels;
        pixels = 1;
    }
    int64_t whole = channels - channels % WIDTH;
    bool few = PP_NAME(are_few)(f);
    for (int64_t p = 0; p < pixels; p++) {
        for (int64_t c = 0; c < whole; c += WIDTH) {
            int64_t at = p * step.x + c;
            VECTOR best =
                few ? PP_NAME(largest)(f, true, at, WIDTH) : PP_NAME(largest)(f, false, at, WIDTH);
            PP_NAME(finish)(to + p * step.y + c, best, low, high, WIDTH);
        }
    }
    for (int64_t p = 0; whole < channels && p < pixels; p++) {
        VECTOR best = PP_NAME(largest)(f, false, p * step.x + whole, channels - whole);
        PP_NAME(finish)(to + p * step.y + whole, best, low, high, channels - whole);
    }
}

/* Gives up, with false, at a NaN. */
static bool PP_NAME(pool_tile)(const ppi_blocked_job *job, tile t, const PP_T *x, PP_T *y,
                               PP_T *line)
{
    const ppi_pool_plan plan = job->blocked.plan;
    int64_t row = job->tiling.row;
    PP_T *folded = line + job->tiling.line;
    PP_T *rings = folded + job->tiling.line;
    bool has_start = job->call->pool->policy.start != PP_START_FIRST_TAP;
    VECTOR start = PP_NAME(ppi_vsplat)(LIMIT(has_start ? ppi_lowest_f32 : -INFINITY));
    VECTOR low = PP_NAME(ppi_vmax)(start, PP_NAME(ppi_vsplat)(LIMIT(job->blocked.low)));
    VECTOR high = PP_NAME(ppi_vsplat)(LIMIT(job->blocked.high));

    int64_t padded = t.pixels + plan.w.kernel - 1;
    int64_t first = ppi_clamp(t.left, 0, plan.w.input);
    int64_t inside = ppi_clamp(t.left + padded, 0, plan.w.input) - first;
    int64_t cells = t.pixels * t.channels;
    ppi_offsets step = {t.columns > 1 ? plan.w.stride * t.channels : 0, plan.y.w.stride};
    int64_t first_mask = ppi_ring_rows(1, plan.h.kernel) - 1;
    PP_NAME(fill)(line, start, 2 * job->tiling.line);

    for (int64_t v = 0, output = 0; output < plan.h.output; v++) {
        PP_NAME(ring) ring = {rings, first_mask};
        PP_T *newest = rings + (v & ring.mask) * row;
        int64_t h = v - plan.h.pad_begin;
        if (0 <= h && h < plan.h.input && inside > 0) {
            if (!PP_NAME(pack)(line + (first - t.left) * t.channels,
                               x + h * plan.x.h.stride + first * plan.x.w.stride, plan.x.w.stride,
                               inside, t.channels))
                return false;
            const PP_T *from = line;
            int64_t covered = 1;
            for (; PPI_RADIX * covered < plan.w.kernel; covered *= PPI_RADIX, from = folded)
                PP_NAME(fold)
            (folded, PP_NAME(across)(from, t.channels, covered, plan.w.kernel),
             (padded - PPI_RADIX * covered + 1) * t.channels);
            PP_NAME(fold)(newest, PP_NAME(across)(from, t.channels, covered, plan.w.kernel), cells);
        } else {
            PP_NAME(fill)(newest, start, cells);
        }

        int64_t covered = 1;
        for (; PPI_RADIX * covered < plan.h.kernel; covered *= PPI_RADIX) {
            PP_NAME(ring)
            next = {ring.rows + (ring.mask + 1) * row,
                    ppi_ring_rows(PPI_RADIX * covered, plan.h.kernel) - 1};
            int64_t top = v + 1 - PPI_RADIX * covered;
            if (top >= 0)
                PP_NAME(fold)
            (next.rows + (top & next.mask) * row,
             PP_NAME(down)(ring, row, top, covered, plan.h.kernel), cells);
            ring = next;
        }
        int64_t top = v + 1 - plan.h.kernel;
        if (top == output * plan.h.stride) {
            PP_NAME(terms) last = PP_NAME(down)(ring, row, top, covered, plan.h.kernel);
            PP_NAME(unpack)
            (y + output++ * plan.y.h.stride, &last, step, t.columns, t.channels, low, high);
        }
    }
    return true;
}

void PPI_ISA_NAME(PP_NAME(ppi_blocked_doubling))(const void *shared, int64_t first, int64_t end,
                                                 int32_t part)
{
    const ppi_blocked_job *job = shared;
    const ppi_pool_plan *plan = &job->blocked.plan;
    PP_T *workspace = (PP_T *)job->workspace + part * job->tiling.elements;
    for (int64_t number = first; number < end; number++) {
        tile t = tile_at(job, number);
        const PP_T *x = (const PP_T *)job->x + t.channel;
        PP_T *y = (PP_T *)job->y + t.channel + t.column * plan->y.w.stride;
        if (!PP_NAME(pool_tile)(job, t, x + t.n * plan->x.n.stride, y + t.n * plan->y.n.stride,
                                workspace))
            PPI_ISA_NAME(PP_NAME(ppi_blocked_max))
        (job->call->pool, tile_alone(job->blocked, t),
         (ppi_band){t.n, t.n + 1, 0, 0, plan->h.output}, x, y);
    }
}

#undef VECTOR
#undef WIDTH
#undef LIMIT
