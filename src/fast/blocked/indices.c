/* Blocked maxima with indices. Bytes are compared as floats. A lane remembers its tap by how far
 * that tap's index is past the index of the window's first. */
#include <math.h>

#include "core/arithmetic.h"
#include "fast/blocked/blocked.h"
#include "fast/blocked/replaces.h"

#define NO_TAP (-1)

/* One axis of a window, with its step in x and in the numbering. */
typedef struct tap_line {
    int64_t count, step;
    int32_t number_step;
} tap_line;

/* In scan order. */
typedef struct window {
    tap_line outer, middle, inner;
} window;

/* The outputs of one row whose windows have one shape. */
typedef struct run {
    window window;
    bool empty;
    int64_t pixels;
    int64_t x, y, index, number; /* of the first pixel; `number` is that of its first tap */
    int64_t x_step, number_step; /* from one pixel to the next */
    int64_t plane;               /* the number of the first channel's first cell */
} run;

typedef struct choice {
    ppi_v_f32 value;
    ppi_v_i32 tap;
    ppi_v_f32 sum; /* NaN if a tap was */
} choice;

static tap_line tap_line_of(ppi_segment s, ppi_axis x, ppi_axis numbering)
{
    if (s.to - s.from < s.dilation)
        return (tap_line){!s.empty, 0, 0};
    return (tap_line){(s.to - s.from) / s.dilation + 1, s.dilation * x.stride,
                      (int32_t)(s.dilation * numbering.stride)};
}

static run run_of(const ppi_pool_call *call, int64_t n, ppi_segment d, ppi_segment h, ppi_segment w)
{
    const ppi_grid *x = &call->plan.x;
    const ppi_grid *y = &call->plan.y;
    const ppi_grid *to = &call->index.indices;
    const ppi_grid *by = &call->index.numbering;
    tap_line deep = tap_line_of(d, x->d, by->d);
    tap_line across = tap_line_of(w, x->w, by->w);
    bool swap = call->plan.column_major;
    int64_t plane = n / call->blocks * by->n.stride + n % call->blocks * x->c.size * by->c.stride;
    return (run){
        .window = {swap ? across : deep, tap_line_of(h, x->h, by->h), swap ? deep : across},
        .empty = d.empty || h.empty || w.empty,
        .pixels = w.end - w.first,
        .x = n * x->n.stride + d.from * x->d.stride + h.from * x->h.stride + w.from * x->w.stride,
        .y =
            n * y->n.stride + d.first * y->d.stride + h.first * y->h.stride + w.first * y->w.stride,
        .index = n * to->n.stride + d.first * to->d.stride + h.first * to->h.stride +
                 w.first * to->w.stride,
        .number = plane + d.from * by->d.stride + h.from * by->h.stride + w.from * by->w.stride,
        .x_step = w.stride * x->w.stride,
        .number_step = w.stride * by->w.stride,
        .plane = plane};
}

/* For lanes that chose no tap (MAX-NO-INDEX), and for indices that a vector cannot hold or store. */
static void store_by_lane(const ppi_index_plan *index, ppi_v_i32 chosen, int64_t count,
                          int64_t plane, int64_t number, int64_t *to)
{
    int32_t taps[PPI_LANES];
    ppi_vstore_i32(taps, chosen);
    for (int64_t i = 0; i < count; i++) {
        int64_t channel = i * index->numbering.c.stride;
        int64_t none = index->none_is_minus_one ? -1 : plane + channel;
        to[i * index->indices.c.stride] = taps[i] == NO_TAP ? none : number + channel + taps[i];
    }
}

#define PP_TEMPLATE "fast/blocked/indices.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
