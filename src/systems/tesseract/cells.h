/* Which cells of a layer's input and output belong together. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_CELLS_H
#define POOLPROOF_SYSTEMS_TESSERACT_CELLS_H

#include "systems/tesseract/plan.h"

/*@ // pp_tesseract_counts, for a plan.
    predicate ppi_counts(ppi_tesseract_plan p, ppi_batch b, pp_cell o) =
      ppi_inside(p.y, o) && !pp_tesseract_padding(b.sizes, b.count, p.scale.y, p.scale.x, o); */

/* Whether a cell is in y, and not padding. */
/*@ requires ppi_batch_readable(batch) && ppi_batch_of(batch, plan.y.n.size);
    requires 1 <= plan.scale.y && 1 <= plan.scale.x;
    assigns \nothing;
    ensures \result <==> ppi_counts(plan, batch, at); */
bool ppi_is_output(ppi_tesseract_plan plan, ppi_batch batch, pp_cell at);

/* The first cell of the window of output o. */
/*@ requires 1 <= plan.scale.y <= plan.x.h.size && 0 <= o.h < plan.x.h.size / plan.scale.y;
    requires 1 <= plan.scale.x <= plan.x.w.size && 0 <= o.w < plan.x.w.size / plan.scale.x;
    assigns \nothing;
    ensures \result.n == o.n && \result.c == o.c && \result.d == o.d;
    ensures 0 <= \result.h == pp_tesseract_top(plan.scale, o) <= plan.x.h.size - plan.scale.y;
    ensures 0 <= \result.w == pp_tesseract_left(plan.scale, o) <= plan.x.w.size - plan.scale.x; */
pp_cell ppi_window_corner(ppi_tesseract_plan plan, pp_cell o);

/*@ logic integer ppi_steps_in(ppi_grid x) = pp_time_steps(x.n.size, x.h.size, x.w.size);
    logic integer ppi_step_of(ppi_grid x, pp_cell at) = pp_time_step(x.h.size, x.w.size, at);
    predicate ppi_has_steps(ppi_grid x) =
      1 <= x.n.size && x.d.size == 1 && 1 <= x.h.size && 1 <= x.w.size &&
      ppi_steps_in(x) <= INT32_MAX; */

/*@ requires ppi_has_steps(x);
    assigns \nothing;
    ensures \result == ppi_steps_in(x); */
int64_t ppi_time_steps(ppi_grid x);

/*@ requires ppi_has_steps(x) && ppi_inside(x, at);
    assigns \nothing;
    ensures \result == ppi_step_of(x, at); */
int64_t ppi_time_step(ppi_grid x, pp_cell at);

/* The cell of x that a channel has at a time step. */
/*@ requires ppi_has_steps(x) && 0 <= channel < x.c.size && 0 <= step < ppi_steps_in(x);
    assigns \nothing;
    ensures ppi_inside(x, \result) && \result.c == channel && ppi_step_of(x, \result) == step;
    ensures only: \forall pp_cell t;
      ppi_inside(x, t) && t.c == channel && ppi_step_of(x, t) == step ==> t == \result; */
pp_cell ppi_cell_at_step(ppi_grid x, int64_t channel, int64_t step);

/* Where Reconfig puts a cell of x. That is outside y for a leftover row or column of the batch. */
/*@ requires ppi_tesseract_ok(plan, PP_TESSERACT_RECONFIG) && ppi_inside(plan.x, at);
    assigns \nothing;
    ensures \result == pp_tesseract_stacked(plan.scale, plan.x.c.size, at); */
pp_cell ppi_stacked(ppi_tesseract_plan plan, pp_cell at);

/* Where Reconfig finds a cell of y. */
/*@ requires ppi_tesseract_ok(plan, PP_TESSERACT_RECONFIG) && ppi_inside(plan.y, at);
    assigns \nothing;
    ensures \result == pp_tesseract_unstacked(plan.scale, plan.x.c.size, at);
    ensures ppi_inside(plan.x, \result); */
pp_cell ppi_unstacked(ppi_tesseract_plan plan, pp_cell at);

#endif
