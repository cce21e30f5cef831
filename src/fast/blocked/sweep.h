/* Blocked pooling, as offsets. Outputs whose windows have one shape form a box, and a sweep visits
 * a box a vector at a time, or four side by side. All of its multiplying is done here, whatever the
 * element type and the instruction set: a kernel only adds. */
#ifndef POOLPROOF_FAST_BLOCKED_SWEEP_H
#define POOLPROOF_FAST_BLOCKED_SWEEP_H

#include "fast/vector/isa.h"
#include "pool/shape/plan.h"

/* 2^59 elements: no sum of a few offsets into such a buffer overflows. */
#define PPI_LONGEST 0x800000000000000

/* Outputs `first` to `end` - 1 of one axis, whose windows differ only in where they start. */
typedef struct ppi_segment {
    int64_t first, end;
    int64_t from, to, dilation; /* the first window's taps: from, from + dilation, ... up to `to` */
    int64_t stride, travel;     /* how far the second window is from the first, and the last */
    bool empty;                 /* the windows hold only padding */
} ppi_segment;

/* Whole rows of the output at one depth, few enough that their input stays in the cache. */
typedef struct ppi_band {
    int64_t n, n_end, d, h, h_end;
} ppi_band;

/* Into x and into y. */
typedef struct ppi_offsets {
    int64_t x, y;
} ppi_offsets;

/* Offsets 0, step, 2 step, ... and `last`. A short last step computes some outputs twice. */
typedef struct ppi_march {
    ppi_offsets step, last;
} ppi_march;

/* Offsets 0, step, 2 step, ... up to `reach`. */
typedef struct ppi_tap_line {
    int64_t step, reach;
} ppi_tap_line;

/* A window, with its axes in scan order. */
typedef struct ppi_taps {
    ppi_tap_line outer, middle, inner;
    bool empty;
} ppi_taps;

/* Four vectors that are reduced side by side: the first, and three more at these offsets. */
typedef struct ppi_group {
    ppi_offsets second, third, fourth;
    ppi_taps taps;
    int64_t count; /* the channels in each */
} ppi_group;

typedef struct ppi_sweep {
    ppi_offsets origin;
    ppi_march images, rows, columns, channels;
    ppi_group group;
} ppi_sweep;

/* The sweep of one box of a band, and the corner of the next. */
typedef struct ppi_stage {
    ppi_sweep sweep;
    pp_cell next;
} ppi_stage;

/*@ predicate ppi_sweepable(ppi_grid g) = g.length <= PPI_LONGEST && g.c.stride == 1;
    predicate ppi_plan_sweepable(ppi_pool_plan p) =
      ppi_plan_ok(p) && ppi_sweepable(p.x) && ppi_sweepable(p.y) && !ppi_empty(p.y);
    predicate ppi_band_in(ppi_band b, ppi_grid y) =
      0 <= b.n < b.n_end <= y.n.size && 0 <= b.d < y.d.size && 0 <= b.h <= b.h_end <= y.h.size;
    predicate ppi_corner_in(pp_cell o, ppi_band b, ppi_grid y) =
      o.n == b.n && o.c == 0 && o.d == b.d && 0 <= o.h && 0 <= o.w < y.w.size;

    predicate ppi_segment_in(ppi_segment s, integer input, integer output) =
      0 <= s.first < s.end <= output && 0 <= s.from <= s.to && 1 <= s.dilation &&
      0 <= s.stride <= s.travel && s.to + s.travel < input;

    predicate ppi_march_ok(ppi_march m) =
      0 <= m.step.x <= 4 * PPI_LONGEST && 0 <= m.last.x <= PPI_LONGEST &&
      1 <= m.step.y <= 4 * PPI_LONGEST && 0 <= m.last.y <= PPI_LONGEST;
    predicate ppi_marching(ppi_march m, ppi_offsets at) =
      0 <= at.x <= m.last.x && 0 <= at.y <= m.last.y + 1;

    predicate ppi_tap_line_ok(ppi_tap_line l) =
      1 <= l.step <= PPI_LONGEST && 0 <= l.reach <= PPI_LONGEST;
    predicate ppi_taps_ok(ppi_taps t) =
      ppi_tap_line_ok(t.outer) && ppi_tap_line_ok(t.middle) && ppi_tap_line_ok(t.inner);
    predicate ppi_unrollable(ppi_taps t) =
      t.middle.step <= t.middle.reach && t.inner.step <= t.inner.reach;
    logic integer ppi_last_tap(ppi_taps t) = t.outer.reach + t.middle.reach + t.inner.reach;

    predicate ppi_group_ok(ppi_group g, integer lanes) =
      ppi_taps_ok(g.taps) && 1 <= g.count <= lanes &&
      0 <= g.second.x <= g.third.x <= g.fourth.x <= PPI_LONGEST &&
      0 <= g.second.y <= g.third.y <= g.fourth.y <= PPI_LONGEST;
    // How far from a group's start its last load is.
    logic integer ppi_last_load(ppi_group g) = g.fourth.x + ppi_last_tap(g.taps);

    predicate ppi_ungrouped(ppi_group g) = g.fourth.x == 0 && g.fourth.y == 0;

    predicate ppi_sweep_ok(ppi_sweep s) =
      ppi_group_ok(s.group, s.group.count) && 0 <= s.origin.x && 0 <= s.origin.y &&
      ppi_march_ok(s.images) && ppi_march_ok(s.rows) &&
      ppi_march_ok(s.columns) && ppi_march_ok(s.channels);
    logic integer ppi_x_end(ppi_sweep s) =
      s.origin.x + s.images.last.x + s.rows.last.x + s.columns.last.x + s.channels.last.x +
      ppi_last_load(s.group) + s.group.count;
    logic integer ppi_y_end(ppi_sweep s) =
      s.origin.y + s.images.last.y + s.rows.last.y + s.columns.last.y + s.channels.last.y +
      s.group.fourth.y + s.group.count;
    predicate ppi_same_reach(ppi_sweep s, ppi_sweep was) =
      ppi_sweep_ok(s) && s.group.count == was.group.count &&
      ppi_x_end(s) == ppi_x_end(was) && ppi_y_end(s) == ppi_y_end(was);

    // The sweep stays in buffers of these lengths.
    predicate ppi_sweep_in(ppi_sweep s, integer lanes, integer x_length, integer y_length) =
      ppi_sweep_ok(s) && s.group.count <= lanes &&
      ppi_x_end(s) <= x_length <= PPI_LONGEST && ppi_y_end(s) <= y_length <= PPI_LONGEST; */

/* The longest segment that starts at output `first` and ends by `limit`. Its averages have one
 * divisor. */
/*@ requires ppi_line_ok(line) && 0 <= first < limit <= line.output;
    assigns \nothing;
    ensures ppi_segment_in(\result, line.input, limit) && \result.first == first; */
ppi_segment ppi_segment_at(ppi_line line, int64_t first, int64_t limit);

/* The box of a band whose first output is `o`, for vectors of `lanes` channels. */
/*@ requires ppi_plan_sweepable(plan) && ppi_band_in(band, plan.y);
    requires ppi_corner_in(o, band, plan.y) && o.h < band.h_end && 1 <= lanes <= 4 * PPI_MOST_LANES;
    assigns \nothing;
    ensures ppi_sweep_in(\result.sweep, lanes, plan.x.length, plan.y.length);
    ensures ppi_ungrouped(\result.sweep.group) && ppi_corner_in(\result.next, band, plan.y);
    ensures ends: 0 <= ppi_rest(band.h_end - o.h, plan.y.w.size, o.w) &&
      ppi_rest(band.h_end - \result.next.h, plan.y.w.size, \result.next.w) <
      ppi_rest(band.h_end - o.h, plan.y.w.size, o.w); */
ppi_stage ppi_stage_at(ppi_pool_plan plan, ppi_band band, pp_cell o, int64_t lanes);

/* The same outputs, with the innermost march that is long taken four positions at a time. */
/*@ requires ppi_sweep_ok(s) && ppi_ungrouped(s.group);
    assigns \nothing;
    ensures ppi_same_reach(\result, s); */
ppi_sweep ppi_in_groups(ppi_sweep s);

/* 2 or 3 if a window is that many taps square, and 0 if not. */
/*@ requires ppi_taps_ok(t);
    assigns \nothing;
    ensures \result != 0 ==> ppi_unrollable(t); */
int64_t ppi_square_side(ppi_taps t);

/* The next position of a march, or its last again. */
/*@ requires ppi_march_ok(m) && 0 <= at.x <= m.last.x && 0 <= at.y <= m.last.y;
    assigns \nothing;
    ensures at.x <= \result.x <= m.last.x && at.y <= \result.y <= m.last.y;
    ensures at.y < m.last.y ==> at.y < \result.y; */
PPI_INLINE ppi_offsets ppi_following(ppi_march m, ppi_offsets at)
{
    ppi_offsets next = {at.x + m.step.x, at.y + m.step.y};
    return (ppi_offsets){next.x < m.last.x ? next.x : m.last.x,
                         next.y < m.last.y ? next.y : m.last.y};
}

/* The walk along a march:
 *
 *     loop invariant ppi_marching(m, at); loop variant m.last.y - at.y;
 *     for (ppi_offsets at = {0}; at.y <= m.last.y; at = ppi_advance(m, at))
 */
/*@ requires ppi_march_ok(m) && ppi_marching(m, at) && at.y <= m.last.y;
    assigns \nothing;
    ensures ppi_marching(m, \result) && at.y < \result.y; */
PPI_INLINE ppi_offsets ppi_advance(ppi_march m, ppi_offsets at)
{
    if (at.y + m.step.y < m.last.y && at.x + m.step.x <= m.last.x)
        return (ppi_offsets){at.x + m.step.x, at.y + m.step.y};
    return (ppi_offsets){m.last.x, at.y == m.last.y ? at.y + 1 : m.last.y};
}

#endif
