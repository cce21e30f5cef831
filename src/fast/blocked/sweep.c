#include "fast/blocked/sweep.h"

#include "core/arithmetic.h"

/*@ lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a);
    lemma ppi_rest_positive: \forall integer outer, size, i;
      1 <= outer && 0 <= i < size ==> 1 <= ppi_rest(outer, size, i);
    lemma ppi_rest_falls: \forall integer a, b, size, i, j;
      b < a && 0 <= i < size && 0 <= j ==> ppi_rest(b, size, j) < ppi_rest(a, size, i); */

/* How many more windows of `stride` fit into `room`, up to `most`. */
/*@ requires 0 <= room && 1 <= stride && 0 <= most;
    assigns \nothing;
    ensures 0 <= \result <= most && \result * stride <= room; */
static int64_t moves_within(int64_t room, int64_t stride, int64_t most)
{
    return ppi_clamp(ppi_divide_down(room, stride), 0, most);
}

ppi_segment ppi_segment_at(ppi_line line, int64_t first, int64_t limit)
{
    ppi_range taps = ppi_line_range(line, first);
    if (taps.end <= taps.first)
        return (ppi_segment){first, first + 1, 0, 0, 1, 0, 0, true};
    int64_t span = taps.end - taps.first;
    int64_t stride = line.adaptive ? span : line.stride;
    /* A window that passes a negative end pad has a divisor of its own. */
    int64_t room = line.input + (line.pad_end < 0 ? line.pad_end : 0) - taps.end;
    bool repeats = line.adaptive ? line.input % line.output == 0 : span == line.span;
    int64_t moves = repeats && room >= 0 ? moves_within(room, stride, limit - first - 1) : 0;
    int64_t travel = ppi_scale(moves, stride, moves);
    return (ppi_segment){first,      first + moves + 1,
                         taps.first, taps.end - 1,
                         taps.step,  stride < travel ? stride : travel,
                         travel,     false};
}

/*@ predicate ppi_axis_short(ppi_axis a) = 0 <= a.stride && ppi_reach(a) < PPI_LONGEST; */

/*@ requires ppi_axis_short(a) && 0 <= from <= to < a.size;
    assigns \nothing;
    ensures 0 <= \result == ppi_place(a, to) - ppi_place(a, from);
    ensures 0 <= ppi_place(a, from) && ppi_place(a, to) <= ppi_reach(a); */
static int64_t between(ppi_axis a, int64_t from, int64_t to)
{
    return ppi_scale(to, a.stride, a.size - 1) - ppi_scale(from, a.stride, to);
}

/* What one axis of a box adds to a sweep. */
typedef struct share {
    ppi_offsets origin;
    ppi_march march;
    ppi_tap_line taps;
} share;

/*@ requires ppi_axis_short(x) && ppi_axis_short(y) && ppi_segment_in(s, x.size, y.size);
    assigns \nothing;
    ensures ppi_march_ok(\result.march) && ppi_tap_line_ok(\result.taps);
    ensures 0 <= \result.origin.x &&
      \result.origin.x + \result.march.last.x + \result.taps.reach <= ppi_reach(x);
    ensures 0 <= \result.origin.y && \result.origin.y + \result.march.last.y <= ppi_reach(y); */
static share share_of(ppi_segment s, ppi_axis x, ppi_axis y)
{
    int64_t reach = between(x, s.from, s.to);
    int64_t step = s.dilation <= s.to - s.from ? between(x, 0, s.dilation) : reach + 1;
    return (share){{between(x, 0, s.from), between(y, 0, s.first)},
                   {{between(x, 0, s.stride), ppi_clamp(y.stride, 1, PPI_LONGEST)},
                    {between(x, s.to, s.to + s.travel), between(y, s.first, s.end - 1)}},
                   {ppi_clamp(step, 1, PPI_LONGEST), reach}};
}

/* A march, in groups of four positions. */
typedef struct grouping {
    ppi_offsets second, third, fourth;
    ppi_march march;
} grouping;

/*@ requires ppi_march_ok(m);
    assigns \nothing;
    ensures ppi_march_ok(\result.march);
    ensures 0 <= \result.second.x <= \result.third.x <= \result.fourth.x &&
      \result.fourth.x + \result.march.last.x == m.last.x;
    ensures 0 <= \result.second.y <= \result.third.y <= \result.fourth.y &&
      \result.fourth.y + \result.march.last.y == m.last.y; */
static grouping in_fours(ppi_march m)
{
    ppi_offsets second = ppi_following(m, (ppi_offsets){0, 0});
    ppi_offsets third = ppi_following(m, second);
    ppi_offsets fourth = ppi_following(m, third);
    ppi_offsets step = {4 * ppi_clamp(m.step.x, 0, PPI_LONGEST),
                        4 * ppi_clamp(m.step.y, 1, PPI_LONGEST)};
    return (grouping){second, third, fourth, {step, {m.last.x - fourth.x, m.last.y - fourth.y}}};
}

/* Whether a march has the three positions that make it worth grouping. */
/*@ requires ppi_march_ok(m);
    assigns \nothing; */
static bool is_long(ppi_march m)
{
    return m.step.y < m.last.y;
}

/* An innermost loop that runs once is cheaper as the outermost. */
/*@ requires ppi_sweep_ok(s);
    assigns \nothing;
    ensures ppi_same_reach(\result, s) && \result.group == s.group; */
static ppi_sweep rotated(ppi_sweep s)
{
    if (s.channels.last.y > 0)
        return s;
    return (ppi_sweep){s.origin, s.channels, s.images, s.rows, s.columns, s.group};
}

/*@ assigns \nothing;
    ensures \result.second == g.second && \result.third == g.third && \result.fourth == g.fourth;
    ensures \result.taps == alone.taps && \result.count == alone.count; */
static ppi_group spread(ppi_group alone, grouping g)
{
    return (ppi_group){g.second, g.third, g.fourth, alone.taps, alone.count};
}

ppi_sweep ppi_in_groups(ppi_sweep s)
{
    ppi_march n = s.images, h = s.rows, w = s.columns, c = s.channels;
    if (!is_long(c) && is_long(w)) {
        grouping g = in_fours(w);
        return rotated((ppi_sweep){s.origin, n, h, g.march, c, spread(s.group, g)});
    }
    if (!is_long(c) && is_long(h)) {
        grouping g = in_fours(h);
        return rotated((ppi_sweep){s.origin, n, g.march, w, c, spread(s.group, g)});
    }
    if (!is_long(c) && is_long(n)) {
        grouping g = in_fours(n);
        return rotated((ppi_sweep){s.origin, g.march, h, w, c, spread(s.group, g)});
    }
    grouping g = in_fours(c);
    return rotated((ppi_sweep){s.origin, n, h, w, g.march, spread(s.group, g)});
}

/* The columns of a box, and the channels of each. */
typedef struct row {
    ppi_march columns, channels;
    int64_t count;
} row;

/* Where neither side has a gap from one pixel to the next, a row is one long pixel. */
/*@ requires ppi_march_ok(columns) && 1 <= channels && 1 <= lanes <= 4 * PPI_MOST_LANES;
    requires columns.last.y + channels <= PPI_LONGEST;
    assigns \nothing;
    ensures ppi_march_ok(\result.columns) && ppi_march_ok(\result.channels) &&
      1 <= \result.count <= lanes;
    ensures \result.columns.last.x + \result.channels.last.x + \result.count ==
      columns.last.x + channels;
    ensures \result.columns.last.y + \result.channels.last.y + \result.count ==
      columns.last.y + channels; */
static row row_of(ppi_march columns, int64_t channels, int64_t lanes)
{
    if (columns.step.y == channels && columns.last.x == columns.last.y) {
        channels += columns.last.y;
        columns.last = (ppi_offsets){0, 0};
    }
    int64_t count = ppi_clamp(channels, 1, lanes);
    return (row){columns, {{lanes, lanes}, {channels - count, channels - count}}, count};
}

int64_t ppi_square_side(ppi_taps t)
{
    if (t.empty || t.outer.reach != 0)
        return 0;
    if (t.middle.reach == t.middle.step && t.inner.reach == t.inner.step)
        return 2;
    return t.middle.reach == 2 * t.middle.step && t.inner.reach == 2 * t.inner.step ? 3 : 0;
}

/* One output deep. */
typedef struct ppi_box {
    ppi_segment n, d, h, w;
} ppi_box;

/*@ requires ppi_fits(x) && ppi_fits(y) && ppi_sweepable(x) && ppi_sweepable(y);
    requires 1 <= x.c.size == y.c.size && 1 <= lanes <= 4 * PPI_MOST_LANES;
    requires ppi_segment_in(box.n, x.n.size, y.n.size) && ppi_segment_in(box.d, x.d.size, y.d.size);
    requires ppi_segment_in(box.h, x.h.size, y.h.size) && ppi_segment_in(box.w, x.w.size, y.w.size);
    assigns \nothing;
    ensures ppi_sweep_in(\result, lanes, x.length, y.length) && ppi_ungrouped(\result.group); */
static ppi_sweep sweep_of(ppi_grid x, ppi_grid y, ppi_box box, bool column_major, int64_t lanes)
{
    /*@ assert ppi_reach(x.n) + ppi_reach(x.d) + ppi_reach(x.h) + ppi_reach(x.w) + x.c.size <=
          x.length; */
    /*@ assert ppi_reach(y.n) + ppi_reach(y.d) + ppi_reach(y.h) + ppi_reach(y.w) + y.c.size <=
          y.length; */
    share n = share_of(box.n, x.n, y.n);
    share d = share_of(box.d, x.d, y.d);
    share h = share_of(box.h, x.h, y.h);
    share w = share_of(box.w, x.w, y.w);
    ppi_offsets origin = {n.origin.x + d.origin.x + h.origin.x + w.origin.x,
                          n.origin.y + d.origin.y + h.origin.y + w.origin.y};
    ppi_taps taps = {column_major ? w.taps : d.taps, h.taps, column_major ? d.taps : w.taps,
                     box.d.empty || box.h.empty || box.w.empty};
    row r = row_of(w.march, y.c.size, lanes);
    ppi_group alone = {{0, 0}, {0, 0}, {0, 0}, taps, r.count};
    return rotated((ppi_sweep){origin, n.march, h.march, r.columns, r.channels, alone});
}

ppi_stage ppi_stage_at(ppi_pool_plan plan, ppi_band band, pp_cell o, int64_t lanes)
{
    int64_t travel = band.n_end - 1 - band.n;
    ppi_box box = {{band.n, band.n_end, band.n, band.n, 1, travel > 0, travel, false},
                   ppi_segment_at(plan.d, o.d, o.d + 1),
                   ppi_segment_at(plan.h, o.h, band.h_end),
                   ppi_segment_at(plan.w, o.w, plan.w.output)};
    ppi_sweep sweep = sweep_of(plan.x, plan.y, box, plan.column_major, lanes);
    if (box.w.end < plan.w.output)
        return (ppi_stage){sweep, {o.n, 0, o.d, o.h, box.w.end}};
    return (ppi_stage){sweep, {o.n, 0, o.d, box.h.end, 0}};
}
