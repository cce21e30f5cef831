/* Tesseract's Maxpool. */
#ifndef PP_T
#include <stddef.h>

#include "core/cells.h"
#include "spec/trusted/float_modes.h"
#include "systems/tesseract/maximum.h"

/*@ // The time steps' grid has no length if they are not wanted.
    predicate steps_ready(ppi_grid g, ppi_grid y, boolean wanted) =
      wanted ? ppi_fits(g) && ppi_distinct(g) && ppi_congruent(g, y) : g.length == 0; */

/*@ requires view == \null || \valid_read(view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> view == \null ||
      (pp_legal_output(view) && pp_has_sizes(view, 4, y.n.size, y.c.size, y.d.size, y.h.size,
                                             y.w.size));
    ensures \result.status.rule == PP_OK ==> steps_ready(\result.grid, y, view != \null) &&
      \result.grid.length == pp_length(view) &&
      (view != \null ==> ppi_stands_for(\result.grid, view)); */
static ppi_tensor check_steps(const pp_view *view, ppi_grid y)
{
    ppi_tensor none = {.status = ppi_ok()};
    return view ? ppi_tesseract_result(view, ppi_sizes(y), true) : none;
}

#define PP_TEMPLATE "systems/tesseract/maxpool.c"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#else

/*@ // pp_tesseract_pooled, for a plan.
    predicate PP_NAME(pooled)(ppi_tesseract_plan p, ppi_batch b, PP_T *x, pp_cell o, PP_T y,
                              boolean wanted, integer step) =
      pp_tesseract_padding(b.sizes, b.count, p.scale.y, p.scale.x, o)
        ? PP_NAME(pp_same)(y, (PP_T)0) && (wanted ==> step == -1)
        : \exists pp_cell chosen; PP_NAME(ppi_chosen)(p, x, o, chosen, y) &&
            (wanted ==> step == ppi_step_of(p.x, chosen));

    lemma PP_NAME(pooled_lifts): \forall ppi_tesseract_plan p, ppi_batch b, pp_view *x_view,
        PP_T *x, pp_cell o, PP_T y, boolean wanted, integer step, shown_step;
      ppi_stands_for(p.x, x_view) && PP_NAME(pooled)(p, b, x, o, y, wanted, step) &&
      (wanted ==> shown_step == step) ==>
        PP_NAME(pp_tesseract_pooled)(p.scale, b.sizes, b.count, x_view, x, o, y, wanted,
                                     shown_step); */

/*@ requires ppi_tesseract_ready(plan, PP_TESSERACT_MAXPOOL, batch) && ppi_distinct(plan.y);
    requires steps_ready(g, plan.y, wanted != 0) && \valid(steps + (0 .. g.length - 1));
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    requires PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length);
    assigns y[0 .. plan.y.length - 1], steps[0 .. g.length - 1];
    ensures pooled: pp_apart_i64(batch.sizes, batch.count, steps, g.length) ==>
      \forall pp_cell o; ppi_inside(plan.y, o) ==> PP_NAME(pooled){Pre}(
        plan, batch, x, o, y[ppi_offset(plan.y, o)], wanted != 0, steps[ppi_offset(g, o)]);
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y);
    ensures step_gaps: ppi_keeps_gaps_i64{Pre, Post}(g, steps); */
static void PP_NAME(pool_cells)(ppi_tesseract_plan plan, ppi_batch batch, const PP_T *x, PP_T *y,
                                bool wanted, ppi_grid g, int64_t *steps)
{
    /*@ loop invariant ppi_walking(plan.y, at);
        loop invariant pooled: pp_apart_i64(batch.sizes, batch.count, steps, g.length) ==>
          \forall pp_cell o; ppi_inside(plan.y, o) && ppi_before(o, at) ==> PP_NAME(pooled){Pre}(
            plan, batch, x, o, y[ppi_offset(plan.y, o)], wanted != 0, steps[ppi_offset(g, o)]);
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop invariant step_gaps: ppi_keeps_gaps_i64{Pre, Here}(g, steps);
        loop assigns at, y[0 .. plan.y.length - 1], steps[0 .. g.length - 1];
        loop variant ppi_cells_left(plan.y, at); */
    for (pp_cell at = {0}; ppi_holds(plan.y, at); at = ppi_next_cell(plan.y, at)) {
        /*@ assert x_kept: \forall pp_cell t; ppi_inside(plan.x, t) ==>
              PP_NAME(pp_same)(x[ppi_offset(plan.x, t)], \at(x[ppi_offset(plan.x, t)], Pre)); */
        /*@ assert sizes_kept: pp_apart_i64(batch.sizes, batch.count, steps, g.length) ==>
              (ppi_counts(plan, batch, at) <==> ppi_counts{Pre}(plan, batch, at)); */
        PP_T value = 0;
        int64_t step = -1;
        if (ppi_is_output(plan, batch, at)) {
            pp_cell chosen = PP_NAME(ppi_tesseract_choose)(plan, x, at);
            value = x[ppi_locate(plan.x, chosen)];
            step = ppi_time_step(plan.x, chosen);
            //@ assert chosen: PP_NAME(ppi_chosen){Pre}(plan, x, at, chosen, value);
        }
        /*@ assert cell: pp_apart_i64(batch.sizes, batch.count, steps, g.length) ==>
              PP_NAME(pooled){Pre}(plan, batch, x, at, value, wanted != 0,
                                   wanted ? step : steps[ppi_offset(g, at)]); */
        PP_NAME(ppi_store)(y, plan.y, at, value);
        if (wanted)
            ppi_store_i64(steps, g, at, step);
        /*@ assert stored: pp_apart_i64(batch.sizes, batch.count, steps, g.length) ==>
              PP_NAME(pooled){Pre}(plan, batch, x, at, y[ppi_offset(plan.y, at)], wanted != 0,
                                   steps[ppi_offset(g, at)]); */
    }
}

pp_status PP_NAME(pp_tesseract_maxpool)(pp_tesseract_scale scale, const int64_t *sizes,
                                        int64_t size_count, const pp_view *x_view, const PP_T *x,
                                        const pp_view *y_view, PP_T *y, const pp_view *step_view,
                                        int64_t *steps)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_MAXPOOL, scale, batch, x_view, y_view, false);
    if (plan.status.rule != PP_OK)
        return plan.status;
    ppi_tensor checked = check_steps(step_view, plan.y);
    if (checked.status.rule == PP_OK)
        PP_NAME(pool_cells)(plan, batch, x, y, step_view != NULL, checked.grid, steps);
    return checked.status;
}

#endif
