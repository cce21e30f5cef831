/* GRAD-MAX in gather form, where each index names a cell of its own window. A cell takes the delta
 * of each window over it whose index is its own, in the order of the windows (GRAD-ORDER), and is
 * stored once. Lanes are adjacent channels. */
#include "fast/tested/extents.h"
#include "fast/tested/gradient_lanes.h"
#include "fast/vector/hold.h"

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

typedef struct sheet {
    const int64_t *indices;
    const float *dy;
    float *dx;
    ppi_line h, w;
    int64_t depth, live;             /* its planes, and those that are not spare lanes */
    int64_t first_index, index_step; /* of its first plane, and from one to the next */
} sheet;

PPI_INLINE sheet sheet_of(const ppi_gradient *job, int64_t number)
{
    const ppi_grid *numbering = &job->numbering;
    ppi_cell corner = {.n = number / job->sheets_per_image,
                       .c = number % job->sheets_per_image * job->depth};
    return (sheet){
        .indices = job->indices + ppi_address(&job->index, corner),
        .dy = job->dy + ppi_address(&job->from, corner),
        .dx = job->dx + ppi_address(&job->to, corner),
        .h = job->h,
        .w = job->w,
        .depth = job->depth,
        .live = ppi_least(numbering->c.size - corner.c, job->depth),
        .first_index = corner.n * numbering->n.stride + corner.c * numbering->c.stride,
        .index_step = numbering->c.stride,
    };
}

/* Only the lanes of cells that exist need to fit; the others may wrap. */
PPI_INLINE ppi_v_i32 plus(ppi_v_i32 v, int64_t term)
{
    return ppi_vadd_i32(v, ppi_vsplat_i32((int32_t)term));
}

PPI_INLINE ppi_v_i32 multiples_of(int64_t step)
{
    return ppi_vmul_i32(ppi_viota_i32(), ppi_vsplat_i32((int32_t)step));
}

/* 0 <= count <= PPI_LANES. */
PPI_INLINE ppi_halves read_indices(const int64_t *indices, int64_t count)
{
    const int32_t *words = (const void *)indices;
    if (count == PPI_LANES)
        return ppi_halves_of(ppi_vload_i32(words), ppi_vload_i32(words + PPI_LANES));
    int64_t first = ppi_least(2 * count, PPI_LANES);
    return ppi_halves_of(ppi_vload_first_i32(words, first),
                         ppi_vload_first_i32(words + first, 2 * count - first));
}

/* The input rows of a row of windows, as indices. If there are fewer, the last is repeated. */
typedef struct window_rows {
    int64_t first;
    ppi_v_i32 to_second, to_third;
} window_rows;

PPI_INLINE window_rows rows_of(const sheet *s, int64_t row)
{
    int64_t start = row * s->h.stride - s->h.pad_begin;
    int64_t top = ppi_most(start, 0);
    int64_t below = ppi_least(start + s->h.kernel, s->h.input) - 1 - top;
    return (window_rows){s->first_index + top * s->w.input,
                         ppi_vsplat_i32((int32_t)(ppi_least(below, 1) * s->w.input)),
                         ppi_vsplat_i32((int32_t)(below * s->w.input))};
}

/* Of `count` indices, those that are not among the `width` from `corner` on, in any of the rows.
 * Both are given plus INT32_MIN, which makes a signed comparison an unsigned one. */
PPI_INLINE ppi_mask strays_of(const int64_t *indices, int64_t count, window_rows rows,
                              ppi_v_i32 corner, ppi_v_i32 width)
{
    ppi_halves index = read_indices(indices, count);
    ppi_v_i32 past = ppi_vsub_i32(index.low, corner);
    ppi_v_i32 column = ppi_vmin_i32(
        past, ppi_vmin_i32(ppi_vsub_i32(past, rows.to_second), ppi_vsub_i32(past, rows.to_third)));
    return ppi_mask_and_not(
        ppi_mask_first(count),
        ppi_mask_and(ppi_vequal_i32(index.high, ppi_vsplat_i32(0)), ppi_vabove_i32(width, column)));
}

PPI_INLINE ppi_mask strays_in_row(const sheet *s, const int64_t *indices, window_rows rows)
{
    ppi_mask strays = ppi_mask_first(0);
    const ppi_v_i32 planes = plus(multiples_of(s->index_step), rows.first + INT32_MIN);
    const int64_t rest = s->live % PPI_LANES;
    for (int64_t q = 0; q < s->w.output; q++, indices += s->depth) {
        int64_t start = q * s->w.stride - s->w.pad_begin;
        int64_t left = ppi_most(start, 0);
        int64_t end = ppi_least(start + s->w.kernel, s->w.input);
        ppi_v_i32 width = ppi_vsplat_i32((int32_t)(end - left + INT32_MIN));
        ppi_v_i32 corner = plus(planes, left);
        for (int64_t c = 0; c < s->live - rest; c += PPI_LANES) {
            strays = ppi_mask_or(strays, strays_of(indices + c, PPI_LANES, rows, corner, width));
            corner = plus(corner, PPI_LANES * s->index_step);
        }
        if (rest > 0)
            strays =
                ppi_mask_or(strays, strays_of(indices + s->live - rest, rest, rows, corner, width));
    }
    return strays;
}

void PPI_ISA_NAME(ppi_gradient_check_windows)(const void *gradient, int64_t first, int64_t end,
                                              int32_t part)
{
    const ppi_gradient *job = gradient;
    const int64_t height = job->h.output;
    /* The last sheet first, so that the cache is left holding the indices that are needed first. */
    for (int64_t number = (end - 1) / height; number >= first / height; number--) {
        const sheet s = sheet_of(job, number);
        const int64_t end_row = ppi_least(end - number * height, height);
        for (int64_t row = ppi_most(first - number * height, 0); row < end_row; row++) {
            const int64_t *indices = s.indices + row * s.w.output * s.depth;
            if (ppi_mask_any(strays_in_row(&s, indices, rows_of(&s, row)))) {
                job->strays[part] = true;
                return;
            }
        }
    }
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

PPI_INLINE windows read_windows(const sheet *s, int64_t at, int64_t count)
{
    ppi_v_i32 index = read_indices(s->indices + at, count).low;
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

PPI_INLINE ppi_v_f32 sum_at(form f, const sheet *s, const cover *over, int row, int column)
{
    ppi_v_i32 cell = plus(over->corner, row * s->w.input + column);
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

/* A vector of channels, from `c` on, of tile (p, q). If it is `inner`, nothing is missing. */
PPI_INLINE void gather_tile(form f, bool inner, const sheet *s, int64_t p, int64_t q, int64_t c)
{
    const int64_t top = p * f.stride - s->h.pad_begin, left = q * f.stride - s->w.pad_begin;
    const int64_t count = inner ? PPI_LANES : ppi_least(ppi_most(s->live - c, 0), PPI_LANES);
    const int64_t room = inner ? PPI_LANES : ppi_least(s->depth - c, PPI_LANES);
    const int64_t pixel = top * s->w.input + left;
    const int64_t from = ppi_hold((p * s->w.output + q) * s->depth + c);
    const int64_t to = ppi_hold(pixel * s->depth + c);
    cover over;
    over.corner = plus(multiples_of(s->index_step), s->first_index + c * s->index_step + pixel);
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
                ppi_vstore_first_f32(s->dx + to + (i * s->w.input + j) * s->depth,
                                     sum_at(f, s, &over, i, j), room);
    }
}

/* The last vector of a pixel may overlap the one before. */
PPI_INLINE void gather_inner(form f, sheet s, int64_t depth, int64_t p, inner_tiles across)
{
    s.depth = depth;
    for (int64_t q = across.first; q < across.end; q++)
        for (int64_t c = 0; c < depth; c += PPI_LANES)
            gather_tile(f, true, &s, p, q, ppi_least(c, depth - PPI_LANES));
}

PPI_INLINE void gather_row(form f, const sheet *s, int64_t p, int64_t tiles)
{
    const inner_tiles down = inner_of(f, &s->h), across = inner_of(f, &s->w);
    const bool has_inner = down.first <= p && p < down.end && across.first < across.end &&
                           s->live == s->depth && s->depth >= PPI_LANES;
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

PPI_INLINE void gather_rows(form f, const ppi_gradient *job, int64_t first, int64_t end)
{
    const int64_t height = ppi_tiles(&job->h), tiles = ppi_tiles(&job->w);
    for (int64_t number = first / height; number * height < end; number++) {
        const sheet s = sheet_of(job, number);
        const int64_t end_row = ppi_least(end - number * height, height);
        for (int64_t p = ppi_most(first - number * height, 0); p < end_row; p++)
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
