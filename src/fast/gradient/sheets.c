/* Vectors turn indices into offsets, and deltas are then added one by one, in the reference's order
 * within each plane. dx is zeroed just ahead of them, so it passes through the cache once. */
#include "fast/common/extents.h"
#include "fast/gradient/gradient.h"

#define PREFETCH_FLOATS 1024
/* Offsets are found for this many deltas at a time, so that adding does not wait for each. */
#define BATCH 128

typedef struct sheet {
    pp_cell corner;
    int64_t piece;
    /* The same in every lane: */
    ppi_v_i32 depth, live; /* its planes, and those that are not spare lanes */
    ppi_v_i32 first_index, index_step, channel_step;
} sheet;

PPI_INLINE sheet sheet_of(const ppi_gradient *job, int64_t item)
{
    const ppi_grid *numbering = &job->numbering;
    int64_t number = item / job->pieces;
    int64_t n = number / job->sheets_per_image;
    int64_t c = number % job->sheets_per_image * job->depth;
    return (sheet){
        .corner = {.n = n, .c = c},
        .piece = item % job->pieces,
        .depth = ppi_vsplat_i32((int32_t)job->depth),
        .live = ppi_vsplat_i32((int32_t)ppi_least(numbering->c.size - c, job->depth)),
        .first_index = ppi_vsplat_i32((int32_t)(n * numbering->n.stride + c * numbering->c.stride)),
        .index_step = ppi_vsplat_i32((int32_t)numbering->c.stride),
        .channel_step = ppi_vsplat_i32(PPI_LANES % (int32_t)job->depth),
    };
}

/* Where a piece starts, in a sheet of planes like those of `g`. */
PPI_INLINE int64_t piece_start(const ppi_gradient *job, const ppi_grid *g, int64_t piece)
{
    return ppi_pixels(g) * piece / job->pieces * job->depth;
}

/* The plane of each lane, in a vector that starts a pixel. */
static ppi_v_i32 first_channels(int64_t depth)
{
    int32_t channels[PPI_LANES];
    for (int32_t lane = 0; lane < PPI_LANES; lane++)
        channels[lane] = lane % (int32_t)depth;
    return ppi_vload_i32(channels);
}

PPI_INLINE ppi_v_i32 next_channels(const sheet *s, ppi_v_i32 channels)
{
    channels = ppi_vadd_i32(channels, s->channel_step);
    return ppi_vselect_i32(ppi_vabove_i32(s->depth, channels), channels,
                           ppi_vsub_i32(channels, s->depth));
}

/* Past the `left` that remain, the lanes hold -1. */
PPI_INLINE ppi_halves read_indices(const int64_t *indices, int64_t left)
{
    int64_t few[PPI_LANES];
    if (__builtin_expect(left < PPI_LANES, 0)) {
        PPI_UNROLL
        for (int lane = 0; lane < PPI_LANES; lane++)
            few[lane] = lane < left ? indices[lane] : -1;
        indices = few;
    }
    ppi_v_i32 words[2];
    memcpy(&words[0], indices, sizeof words[0]);
    memcpy(&words[1], indices + PPI_LANES / 2, sizeof words[1]);
    return ppi_halves_of(words[0], words[1]);
}

/* MAX-INDEX: the pixel that an index names, if it is of the lane's plane. */
PPI_INLINE ppi_v_i32 pixels_of(const sheet *s, ppi_v_i32 channels, ppi_v_i32 indices)
{
    return ppi_vsub_i32(indices,
                        ppi_vadd_i32(s->first_index, ppi_vmul_i32(channels, s->index_step)));
}

/* Whether 0 <= v < count, in one comparison. */
PPI_INLINE ppi_mask is_within(ppi_v_i32 v, int64_t count)
{
    return ppi_vabove_i32(ppi_vsplat_i32((int32_t)(count + INT32_MIN)),
                          ppi_vadd_i32(v, ppi_vsplat_i32(INT32_MIN)));
}

static bool has_strays(const ppi_gradient *job, int64_t item, ppi_v_i32 channels)
{
    const sheet s = sheet_of(job, item);
    const int64_t *indices = job->indices + ppi_address(&job->index, s.corner);
    int64_t pixels = ppi_pixels(&job->to.grid);
    int64_t end = piece_start(job, &job->from.grid, s.piece + 1);
    ppi_v_i32 none = ppi_vsplat_i32(-1);
    ppi_mask strays = ppi_mask_first(0);
    for (int64_t at = piece_start(job, &job->from.grid, s.piece); at < end; at += PPI_LANES) {
        ppi_halves index = read_indices(indices + at, end - at);
        ppi_mask named = ppi_mask_and(ppi_vequal_i32(index.high, ppi_vsplat_i32(0)),
                                      is_within(pixels_of(&s, channels, index.low), pixels));
        ppi_mask others = ppi_mask_and_not(ppi_vabove_i32(s.live, channels), named);
        if (ppi_mask_any(others)) {
            ppi_mask absent =
                ppi_mask_and(ppi_vequal_i32(index.high, none), ppi_vequal_i32(index.low, none));
            strays = ppi_mask_or(strays, ppi_mask_and_not(others, absent));
        }
        channels = next_channels(&s, channels);
    }
    return ppi_mask_any(strays);
}

void PPI_ISA_NAME(ppi_gradient_check)(const void *gradient, int64_t first, int64_t end,
                                      int32_t part)
{
    const ppi_gradient *job = gradient;
    ppi_v_i32 channels = first_channels(job->depth);
    /* Backwards, so that the cache is left holding the indices that are needed first. */
    for (int64_t item = end - 1; item >= first && !job->strays[part]; item--)
        job->strays[part] = has_strays(job, item, channels);
}

/* A piece of dx, of which the first `zeroed` floats are ready for deltas. */
typedef struct target {
    float *dx;
    int64_t size, zeroed;
    int64_t due, pace; /* how far to have zeroed, and how much more for each vector of deltas */
    int64_t last_prefetch;
} target;

PPI_INLINE void keep_pace(target *to)
{
    to->due = ppi_least(to->due + to->pace, to->size);
    const float *later = to->dx + (to->due < to->last_prefetch ? PREFETCH_FLOATS : 0);
    for (; to->zeroed + PPI_LANES <= to->due; to->zeroed += PPI_LANES) {
        __builtin_prefetch(later + to->zeroed, 1);
        ppi_vstore_f32(to->dx + to->zeroed, ppi_vsplat_f32(0));
    }
}

/* Keeping pace is enough for the indices of sliding windows, once this has given it a start. */
PPI_INLINE void zero_past(target *to, ppi_v_i32 offsets)
{
    while (ppi_mask_any(ppi_vabove_i32(offsets, ppi_vsplat_i32((int32_t)to->zeroed - 1)))) {
        int64_t count = ppi_least(to->size - to->zeroed, PPI_LANES);
        ppi_vstore_first_f32(to->dx + to->zeroed, ppi_vsplat_f32(0), count);
        to->due = to->zeroed += count;
    }
}

/* GRAD-MAX. Unless `all` are sent, an offset may be -1, which sends its delta nowhere. */
PPI_INLINE void scatter_batch(bool assigns, bool all, const int32_t *offsets, const float *dy,
                              int64_t count, target *to)
{
    float *dx = to->dx;
    for (int64_t at = 0; at < count; at += PPI_LANES) {
        keep_pace(to);
        PPI_UNROLL
        for (int64_t lane = 0; lane < PPI_LANES; lane++) {
            int64_t offset = offsets[at + lane];
            if (all || offset >= 0)
                dx[offset] = assigns ? dy[at + lane] : dx[offset] + dy[at + lane];
        }
    }
}

/* Where the deltas at `indices` go in a piece that starts at `start`, or -1. */
PPI_INLINE ppi_v_i32 offsets_of(const sheet *s, ppi_v_i32 channels, ppi_v_i32 indices,
                                int64_t start, int64_t size)
{
    ppi_v_i32 none = ppi_vsplat_i32(-1);
    ppi_v_i32 offsets = ppi_vadd_i32(ppi_vmul_i32(pixels_of(s, channels, indices), s->depth),
                                     ppi_vsub_i32(channels, ppi_vsplat_i32((int32_t)start)));
    ppi_mask named = ppi_mask_and(ppi_vabove_i32(indices, none), ppi_vabove_i32(s->live, channels));
    return ppi_vselect_i32(ppi_mask_and(named, is_within(offsets, size)), offsets, none);
}

static void scatter_piece(const ppi_gradient *job, int64_t item, ppi_v_i32 channels)
{
    const sheet s = sheet_of(job, item);
    const int64_t *indices = job->indices + ppi_address(&job->index, s.corner);
    const float *dy = job->dy + ppi_address(&job->from, s.corner);
    int64_t deltas = ppi_pixels(&job->from.grid) * job->depth;
    int64_t start = piece_start(job, &job->to.grid, s.piece);
    int64_t origin = ppi_address(&job->to, s.corner) + start;
    target to = {.dx = job->dx + origin,
                 .size = piece_start(job, &job->to.grid, s.piece + 1) - start,
                 .pace = PPI_LANES * ppi_pixels(&job->to.grid) / ppi_pixels(&job->from.grid),
                 .last_prefetch = job->to.grid.length - origin - PREFETCH_FLOATS};
    if (job->scatter == PP_SCATTER_ACCUMULATE)
        to.zeroed = to.size;
    const ppi_v_i32 none = ppi_vsplat_i32(-1);
    for (int64_t first = 0; first < deltas; first += BATCH) {
        int64_t count = ppi_least(deltas - first, BATCH);
        int32_t offsets[BATCH];
        ppi_v_i32 lowest = ppi_vsplat_i32(0);
        ppi_v_i32 highest = none;
        for (int64_t at = 0; at < count; at += PPI_LANES) {
            ppi_v_i32 index = read_indices(indices + first + at, count - at).low;
            ppi_v_i32 found = offsets_of(&s, channels, index, start, to.size);
            ppi_vstore_i32(offsets + at, found);
            lowest = ppi_vmin_i32(lowest, found);
            highest = ppi_vmax_i32(highest, found);
            channels = next_channels(&s, channels);
        }
        if (!ppi_mask_any(ppi_vabove_i32(highest, none)))
            continue;
        zero_past(&to, highest);
        if (job->scatter == PP_SCATTER_ASSIGN)
            scatter_batch(true, false, offsets, dy + first, count, &to);
        else if (ppi_mask_any(ppi_vequal_i32(lowest, none)))
            scatter_batch(false, false, offsets, dy + first, count, &to);
        else
            scatter_batch(false, true, offsets, dy + first, count, &to);
    }
    memset(to.dx + to.zeroed, 0, (size_t)(to.size - to.zeroed) * sizeof *to.dx);
}

void PPI_ISA_NAME(ppi_gradient_scatter)(const void *gradient, int64_t first, int64_t end,
                                        int32_t part)
{
    (void)part;
    const ppi_gradient *job = gradient;
    ppi_v_i32 channels = first_channels(job->depth);
    for (int64_t item = first; item < end; item++)
        scatter_piece(job, item, channels);
}
