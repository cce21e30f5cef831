#include "systems/tesseract/cells.h"

bool ppi_is_output(ppi_tesseract_plan plan, ppi_batch batch, pp_cell at)
{
    return ppi_holds(plan.y, at) && !ppi_is_padding(batch, plan.scale.y, plan.scale.x, at);
}

/*@ lemma ppi_times_apart: \forall integer p, q, size; 1 <= size && p < q ==>
      ppi_times(p, size) + size <= ppi_times(q, size); */

/*@ requires 0 <= ppi_times(a, b) <= INT64_MAX;
    assigns \nothing;
    ensures \result == ppi_times(a, b); */
static int64_t times(int64_t a, int64_t b)
{
    return a * b;
}

typedef struct digits {
    int64_t high, low;
} digits;

/* Undoes ppi_flat. */
/*@ requires 1 <= size && 0 <= number;
    assigns \nothing;
    ensures \result.high == number / size && \result.low == number % size;
    ensures 0 <= \result.high && 0 <= \result.low < size;
    ensures ppi_times(\result.high, size) + \result.low == number; */
static digits split(int64_t number, int64_t size)
{
    digits found = {number / size, number % size};
    return found;
}

/*@ requires 1 <= scale <= extent && 0 <= o < extent / scale;
    assigns \nothing;
    ensures 0 <= \result == o * scale <= extent - scale; */
static int64_t window_start(int64_t o, int64_t scale, int64_t extent)
{
    return ppi_flat(o, split(extent, scale).high, 0, scale);
}

pp_cell ppi_window_corner(ppi_tesseract_plan plan, pp_cell o)
{
    o.h = window_start(o.h, plan.scale.y, plan.x.h.size);
    o.w = window_start(o.w, plan.scale.x, plan.x.w.size);
    return o;
}

/*@ lemma ppi_steps_in_turn: \forall ppi_grid x;
      ppi_steps_in(x) == ppi_times(ppi_times(x.n.size, x.h.size), x.w.size);
    lemma ppi_step_in_turn: \forall ppi_grid x, pp_cell t;
      ppi_step_of(x, t) == ppi_times(ppi_times(t.n, x.h.size) + t.h, x.w.size) + t.w;
    lemma ppi_rows_fit: \forall ppi_grid x; ppi_has_steps(x) ==>
      1 <= ppi_times(x.n.size, x.h.size) <= ppi_steps_in(x); */

int64_t ppi_time_steps(ppi_grid x)
{
    return times(times(x.n.size, x.h.size), x.w.size);
}

int64_t ppi_time_step(ppi_grid x, pp_cell at)
{
    int64_t row = ppi_flat(at.n, x.n.size, at.h, x.h.size);
    return ppi_flat(row, times(x.n.size, x.h.size), at.w, x.w.size);
}

/*@ logic integer ppi_row_of(ppi_grid x, pp_cell t) = ppi_times(t.n, x.h.size) + t.h;
    lemma ppi_one_image: \forall ppi_grid x, pp_cell a, b;
      ppi_inside(x, a) && ppi_inside(x, b) && ppi_row_of(x, a) == ppi_row_of(x, b) ==> a.n == b.n;
    lemma ppi_rows_apart: \forall ppi_grid x, pp_cell a, b;
      ppi_inside(x, a) && ppi_inside(x, b) && ppi_row_of(x, a) < ppi_row_of(x, b) ==>
        ppi_step_of(x, a) < ppi_step_of(x, b);
    lemma ppi_one_cell: \forall ppi_grid x, pp_cell a, b;
      ppi_inside(x, a) && ppi_inside(x, b) && ppi_step_of(x, a) == ppi_step_of(x, b) ==>
        a.n == b.n && a.h == b.h && a.w == b.w; */

pp_cell ppi_cell_at_step(ppi_grid x, int64_t channel, int64_t step)
{
    digits row_and_column = split(step, x.w.size);
    digits image_and_row = split(row_and_column.high, x.h.size);
    pp_cell at = {image_and_row.high, channel, 0, image_and_row.low, row_and_column.low};
    //@ assert ppi_inside(x, at) && ppi_step_of(x, at) == step;
    return at;
}

/*@ lemma ppi_channels_in_turn: \forall pp_tesseract_scale scale, integer C;
      1 <= scale.x && 1 <= scale.y && 1 <= C ==>
        1 <= ppi_times(scale.x, scale.y) <= ppi_times(ppi_times(scale.x, scale.y), C) ==
          pp_tesseract_channels(PP_TESSERACT_RECONFIG, scale, C); */

/*@ requires 0 <= dx < scale.x && 0 <= dy < scale.y && 0 <= c < C;
    requires pp_tesseract_channels(PP_TESSERACT_RECONFIG, scale, C) <= INT64_MAX;
    assigns \nothing;
    ensures \result == pp_tesseract_slot(scale, C, dy, dx, c); */
static int64_t stacked_channel(pp_tesseract_scale scale, int64_t dx, int64_t dy, int64_t c,
                               int64_t C)
{
    return ppi_flat(ppi_flat(dx, scale.x, dy, scale.y), times(scale.x, scale.y), c, C);
}

pp_cell ppi_stacked(ppi_tesseract_plan plan, pp_cell at)
{
    digits h = split(at.h, plan.scale.y);
    digits w = split(at.w, plan.scale.x);
    at.c = stacked_channel(plan.scale, w.low, h.low, at.c, plan.x.c.size);
    at.h = h.high;
    at.w = w.high;
    return at;
}

pp_cell ppi_unstacked(ppi_tesseract_plan plan, pp_cell at)
{
    digits slot_and_channel = split(at.c, plan.x.c.size);
    digits dx_and_dy = split(slot_and_channel.high, plan.scale.y);
    pp_cell from = ppi_window_corner(plan, at);
    from.c = slot_and_channel.low;
    from.h += dx_and_dy.low;
    from.w += dx_and_dy.high;
    return from;
}
