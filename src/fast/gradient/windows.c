/* GRAD-MAX in gather form, where each index names a cell of its own window. A cell takes the delta
 * of each window over it whose index is its own, in the order of the windows (GRAD-ORDER), and is
 * stored once. Lanes are adjacent channels or, in NCHW, neighbouring windows of a row. */
#include "fast/gradient/windows.h"
#include "fast/common/arrays.h"

#define MOST_KERNEL 3

/* All of it is constant. */
typedef struct form {
    int stride, kernel;
} form;

/* How many windows along a line cover some of a tile. */
PPI_INLINE int reach(form f)
{
    return (f.kernel + f.stride - 1) / f.stride;
}

/* A vector of windows. Where there is none, the index is -1. */
typedef struct windows {
    ppi_v_i32 index;
    ppi_v_f32 delta;
} windows;

PPI_INLINE windows no_windows(void)
{
    return (windows){ppi_vsplat_i32(-1), ppi_vsplat_f32(0)};
}

PPI_INLINE windows read_windows(const ppi_sheet *s, int64_t at, int64_t count)
{
    ppi_v_i32 index = ppi_read_indices(s->indices + at, count).low;
    if (count == PPI_LANES)
        return (windows){index, ppi_vload_f32(s->dy + at)};
    return (windows){ppi_vselect_i32(ppi_mask_first(count), index, ppi_vsplat_i32(-1)),
                     ppi_vload_first_f32(s->dy + at, count)};
}

/* The windows over a tile: back[i][j] starts i tiles above it and j to its left. */
typedef struct cover {
    windows back[MOST_KERNEL][MOST_KERNEL];
    ppi_v_i32 corner; /* the index of the tile's first cell */
} cover;

PPI_INLINE ppi_v_f32 sum_at(form f, const ppi_sheet *s, const cover *over, int row, int column)
{
    ppi_v_i32 cell = ppi_plus(over->corner, row * s->w.input + column);
    ppi_v_f32 sum = ppi_vsplat_f32(0);
    PPI_UNROLL
    for (int i = (f.kernel - 1 - row) / f.stride; i >= 0; i--) {
        PPI_UNROLL
        for (int j = (f.kernel - 1 - column) / f.stride; j >= 0; j--)
            sum = ppi_vselect_f32(ppi_vequal_i32(over->back[i][j].index, cell),
                                  ppi_vadd_f32(sum, over->back[i][j].delta), sum);
    }
    return sum;
}

PPI_INLINE bool is_below(int64_t position, int64_t count)
{
    return (uint64_t)position < (uint64_t)count;
}

/* Tiles first to end - 1 have all their cells, and all their windows. */
typedef struct inner_tiles {
    int64_t first, end;
} inner_tiles;

PPI_INLINE inner_tiles inner_of(form f, const ppi_line *line)
{
    return (inner_tiles){ppi_most(reach(f) - 1, (line->pad_begin + f.stride - 1) / f.stride),
                         ppi_least(line->output, (line->pad_begin + line->input) / f.stride)};
}

/* A vector of channels, from `c` on, of tile (p, q). If it is `inner`, nothing is missing. Spare
 * lanes are summed like the others: no address depends on an index. */
PPI_INLINE void gather_tile(form f, bool inner, const ppi_sheet *s, int64_t p, int64_t q, int64_t c)
{
    const int64_t top = p * f.stride - s->h.pad_begin, left = q * f.stride - s->w.pad_begin;
    const int64_t count = inner ? PPI_LANES : ppi_least(s->depth - c, PPI_LANES);
    const int64_t pixel = top * s->w.input + left;
    const int64_t from = ppi_held((p * s->w.output + q) * s->depth + c);
    const int64_t to = ppi_held(pixel * s->depth + c);
    cover over;
    over.corner =
        ppi_plus(ppi_multiples_of(s->index_step), s->first_index + c * s->index_step + pixel);
    PPI_UNROLL
    for (int i = 0; i < reach(f); i++) {
        PPI_UNROLL
        for (int j = 0; j < reach(f); j++)
            over.back[i][j] =
                inner || (is_below(p - i, s->h.output) && is_below(q - j, s->w.output))
                    ? read_windows(s, from - (i * s->w.output + j) * s->depth, count)
                    : no_windows();
    }
    PPI_UNROLL
    for (int i = 0; i < f.stride; i++) {
        PPI_UNROLL
        for (int j = 0; j < f.stride; j++)
            if (inner || (is_below(top + i, s->h.input) && is_below(left + j, s->w.input)))
                ppi_vstore_first_f32(s->dx + (to + (i * s->w.input + j) * s->depth),
                                     sum_at(f, s, &over, i, j), count);
    }
}

/* The last vector of a pixel may overlap the one before. */
PPI_INLINE void gather_inner(form f, ppi_sheet s, int64_t depth, int64_t p, inner_tiles across)
{
    s.depth = depth;
    for (int64_t q = across.first; q < across.end; q++)
        for (int64_t c = 0; c < depth; c += PPI_LANES)
            gather_tile(f, true, &s, p, q, ppi_least(c, depth - PPI_LANES));
}

PPI_INLINE void gather_row(form f, const ppi_sheet *s, int64_t p, int64_t tiles)
{
    const inner_tiles down = inner_of(f, &s->h), across = inner_of(f, &s->w);
    const bool has_inner =
        down.first <= p && p < down.end && across.first < across.end && s->depth >= PPI_LANES;
    for (int64_t q = 0; q < tiles; q++) {
        if (!has_inner || q != across.first) {
            for (int64_t c = 0; c < s->depth; c += PPI_LANES)
                gather_tile(f, false, s, p, q, c);
            continue;
        }
        if (s->depth == PPI_LANES)
            gather_inner(f, *s, PPI_LANES, p, across);
        else
            gather_inner(f, *s, s->depth, p, across);
        q = across.end - 1;
    }
}

/* With a stride of 2, the 2 PPI_LANES cells of a row from an even column on lie under two vectors
 * of windows, one a window later than the other. */
typedef struct window_pair {
    windows early, late;
} window_pair;

/* The late ones start at window `q`. */
PPI_INLINE window_pair read_pair(const ppi_sheet *s, int64_t row, int64_t q)
{
    const int64_t left = s->w.output - q, at = row * s->w.output + q;
    window_pair pair = {no_windows(), no_windows()};
    if (!is_below(row, s->h.output) || left < 0)
        return pair;
    pair.late = read_windows(s, at, ppi_least(left, PPI_LANES));
    if (q > 0) {
        pair.early = read_windows(s, at - 1, ppi_least(left + 1, PPI_LANES));
        return pair;
    }
    ppi_v_f32 index = ppi_vslide_f32(ppi_vfrom_bits_i32(pair.early.index),
                                     ppi_vfrom_bits_i32(pair.late.index), PPI_LANES - 1);
    pair.early = (windows){ppi_vbits_f32(index),
                           ppi_vslide_f32(pair.early.delta, pair.late.delta, PPI_LANES - 1)};
    return pair;
}

/* Rows of tiles `first` to `end` - 1, from `column` on. `odd` is the pad's parity, and constant. If
 * it is set, an even cell ends an early window's tile, and an odd cell starts a late one's. */
PPI_INLINE void gather_strip(form f, bool odd, const ppi_sheet *s, int64_t column, int64_t first,
                             int64_t end)
{
    const int64_t q = (column + s->w.pad_begin + 1) / 2, room = s->w.input - column;
    const ppi_v_i32 evens = ppi_plus(ppi_multiples_of(2), s->first_index + column);
    const bool prefetches = q < s->w.output && ppi_has_next_band(s, end);
    window_pair above = read_pair(s, first - 1, q);
    for (int64_t p = first; p < end; p++) {
        const window_pair level = read_pair(s, p, q);
        const int64_t top = 2 * p - s->h.pad_begin;
        const cover late = {{{level.late, level.early}, {above.late, above.early}},
                            ppi_plus(evens, top * s->w.input + odd)};
        const cover early = {{{level.early}, {above.early}}, ppi_plus(late.corner, -2)};
        above = level;
        if (prefetches) {
            const int64_t later = (p + PPI_BAND_ROWS) * s->w.output + q;
            ppi_prefetch_pair(s->indices + later);
            __builtin_prefetch(s->dy + later, 0, 2);
        }
        PPI_UNROLL
        for (int i = 0; i < 2; i++) {
            if (!is_below(top + i, s->h.input))
                continue;
            ppi_v_f32 even_cells = odd ? sum_at(f, s, &early, i, 1) : sum_at(f, s, &late, i, 0);
            ppi_v_f32 odd_cells = sum_at(f, s, &late, i, !odd);
            float *cells = s->dx + (top + i) * s->w.input + column;
            if (prefetches)
                ppi_prefetch_pair(cells + 2 * PPI_BAND_ROWS * s->w.input);
            ppi_store_up_to(cells, 0, room, ppi_vzip_low_f32(even_cells, odd_cells));
            ppi_store_up_to(cells, PPI_LANES, room, ppi_vzip_high_f32(even_cells, odd_cells));
        }
    }
}

PPI_INLINE void gather_plane(form f, const ppi_sheet *s, int64_t first, int64_t end)
{
    for (int64_t column = 0; column < s->w.input; column += INT64_C(2) * PPI_LANES)
        if (s->w.pad_begin % 2 != 0)
            gather_strip(f, true, s, column, first, end);
        else
            gather_strip(f, false, s, column, first, end);
}

PPI_INLINE void gather_rows(form f, const ppi_gradient *job, int64_t first, int64_t end)
{
    const int64_t height = ppi_tiles(&job->h), tiles = ppi_tiles(&job->w);
    for (int64_t number = first / height; number * height < end; number++) {
        const ppi_sheet s = ppi_sheet_of(job, number);
        const int64_t top = ppi_most(first - number * height, 0);
        const int64_t bottom = ppi_least(end - number * height, height);
        if (f.stride == 2 && s.depth == 1)
            for (int64_t p = top; p < bottom; p += PPI_BAND_ROWS)
                gather_plane(f, &s, p, ppi_least(p + PPI_BAND_ROWS, bottom));
        else
            for (int64_t p = top; p < bottom; p++)
                gather_row(f, &s, p, tiles);
    }
}

/* A function for each form: in one, they would compete for registers. */
#define DEFINE_FORM(s, k)                                                                          \
    static __attribute__((noinline)) void gather_##s##_##k(const ppi_gradient *job, int64_t first, \
                                                           int64_t end)                            \
    {                                                                                              \
        gather_rows((form){s, k}, job, first, end);                                                \
    }
PPI_GATHERED_WINDOWS(DEFINE_FORM)

void PPI_ISA_NAME(ppi_gradient_gather)(const void *gradient, int64_t first, int64_t end,
                                       int32_t part)
{
    (void)part;
    const ppi_gradient *job = gradient;
#define RUN_FORM(s, k)                                                                             \
    if (job->w.stride == (s) && job->w.kernel == (k))                                              \
        gather_##s##_##k(job, first, end);
    PPI_GATHERED_WINDOWS(RUN_FORM)
}
