/* The backward pass of Tesseract's Maxpool: TESS-BACKWARD. */
#include "core/cells.h"
#include "systems/tesseract/cells.h"

/*@ predicate steps_ready(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps) =
      ppi_tesseract_ready(p, PP_TESSERACT_MAXPOOL, b) &&
      ppi_fits(g) && ppi_congruent(g, p.y) && \valid_read(steps + (0 .. g.length - 1));

    // pp_tesseract_steps_inside, pp_tesseract_sends and pp_tesseract_delta, for a plan.
    predicate steps_inside(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps) =
      \forall pp_cell o; ppi_counts(p, b, o) ==> 0 <= steps[ppi_offset(g, o)] < ppi_steps_in(p.x);
    predicate sends(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps, pp_cell o,
                    pp_cell t) =
      ppi_counts(p, b, o) && o.c == t.c && steps[ppi_offset(g, o)] == ppi_step_of(p.x, t);

    // Cell t holds dx once the cells before `end` have sent their deltas.
    predicate delta_before(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps, float *dy,
                           pp_cell end, pp_cell t, float dx) =
      (\exists pp_cell last; sends(p, b, g, steps, last, t) && ppi_before(last, end) &&
         pp_same_f32(dx, dy[ppi_offset(p.y, last)]) && \forall pp_cell o;
           sends(p, b, g, steps, o, t) && ppi_before(o, end) ==> !ppi_before(last, o)) ||
      (pp_same_f32(dx, (float)0) &&
         \forall pp_cell o; sends(p, b, g, steps, o, t) ==> !ppi_before(o, end));
    predicate delta(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps, float *dy,
                    pp_cell t, float dx) =
      (\exists pp_cell last; sends(p, b, g, steps, last, t) &&
         pp_same_f32(dx, dy[ppi_offset(p.y, last)]) &&
         \forall pp_cell o; sends(p, b, g, steps, o, t) ==> !pp_tesseract_earlier(last, o)) ||
      (pp_same_f32(dx, (float)0) && \forall pp_cell o; !sends(p, b, g, steps, o, t));

    predicate call_is(ppi_tesseract_plan p, ppi_batch b, ppi_grid g, pp_tesseract_scale scale,
                      int64_t *sizes, integer count, pp_view *dy, pp_view *step_view, pp_view *dx) =
      p.scale == scale && b.sizes == sizes && b.count == count &&
      ppi_stands_for(p.y, dy) && ppi_shows(g, step_view) && ppi_stands_for(p.x, dx);
    lemma counts_lifts: \forall ppi_tesseract_plan p, ppi_batch b, ppi_grid g,
        pp_tesseract_scale scale, int64_t *sizes, integer count, pp_view *dy, *step_view, *dx,
        pp_cell o; call_is(p, b, g, scale, sizes, count, dy, step_view, dx) ==>
      (ppi_counts(p, b, o) <==> pp_tesseract_counts(scale, sizes, count, dy, o));
    lemma sends_lifts: \forall ppi_tesseract_plan p, ppi_batch b, ppi_grid g,
        pp_tesseract_scale scale, int64_t *sizes, *steps, integer count,
        pp_view *dy, *step_view, *dx, pp_cell o, t;
      call_is(p, b, g, scale, sizes, count, dy, step_view, dx) ==> (sends(p, b, g, steps, o, t) <==>
        pp_tesseract_sends(scale, sizes, count, dy, step_view, steps, dx, o, t));
    lemma delta_lifts: \forall ppi_tesseract_plan p, ppi_batch b, ppi_grid g,
        pp_tesseract_scale scale, int64_t *sizes, *steps, integer count,
        pp_view *dy_view, *step_view, *dx_view, float *dy, dx, pp_cell t;
      call_is(p, b, g, scale, sizes, count, dy_view, step_view, dx_view) &&
      delta(p, b, g, steps, dy, t, dx) ==>
        pp_tesseract_delta(scale, sizes, count, dy_view, dy, step_view, steps, dx_view, t, dx); */

/*@ requires steps_ready(plan, batch, g, steps);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> steps_inside(plan, batch, g, steps); */
static pp_status check_step_values(ppi_tesseract_plan plan, ppi_batch batch, ppi_grid g,
                                   const int64_t *steps)
{
    int64_t step_count = ppi_time_steps(plan.x);
    /*@ loop invariant ppi_walking(plan.y, at);
        loop invariant \forall pp_cell o; ppi_counts(plan, batch, o) && ppi_before(o, at) ==>
          0 <= steps[ppi_offset(g, o)] < step_count;
        loop assigns at;
        loop variant ppi_cells_left(plan.y, at); */
    for (pp_cell at = {0}; ppi_holds(plan.y, at); at = ppi_next_cell(plan.y, at)) {
        if (!ppi_is_output(plan, batch, at))
            continue;
        int64_t step = steps[ppi_locate(g, at)];
        if (step < 0 || step >= step_count)
            return ppi_refuse(PP_RULE_TESSERACT_TIME_STEP, PPI_NO_AXIS, step, 0);
    }
    return ppi_ok();
}

/*@ predicate follows(ppi_grid g, pp_cell at, pp_cell next) = \forall pp_cell u;
      ppi_inside(g, u) ==> (ppi_before(u, next) <==> ppi_before(u, at) || u == at);
    lemma sent: \forall ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps, float *dy,
        pp_cell at, next, t, float dx; follows(p.y, at, next) && sends(p, b, g, steps, at, t) &&
      pp_same_f32(dx, dy[ppi_offset(p.y, at)]) ==> delta_before(p, b, g, steps, dy, next, t, dx);
    lemma passed_by: \forall ppi_tesseract_plan p, ppi_batch b, ppi_grid g, int64_t *steps,
        float *dy, pp_cell at, next, t, float dx;
      follows(p.y, at, next) && !sends(p, b, g, steps, at, t) &&
      delta_before(p, b, g, steps, dy, at, t, dx) ==>
        delta_before(p, b, g, steps, dy, next, t, dx); */

/*@ requires steps_ready(plan, batch, g, steps) && steps_inside(plan, batch, g, steps);
    requires \valid_read(dy + (0 .. plan.y.length - 1));
    requires \valid(dx + (0 .. plan.x.length - 1)) && ppi_distinct(plan.x);
    assigns dx[0 .. plan.x.length - 1];
    ensures deltas: pp_apart_f32(dy, plan.y.length, dx, plan.x.length) ==> \forall pp_cell t;
      ppi_inside(plan.x, t) ==> delta{Pre}(plan, batch, g, steps, dy, t, dx[ppi_offset(plan.x, t)]);
    ensures gaps: ppi_keeps_gaps_f32{Pre, Post}(plan.x, dx); */
static void assign_deltas(ppi_tesseract_plan plan, ppi_batch batch, ppi_grid g,
                          const int64_t *steps, const float *dy, float *dx)
{
    ppi_zero_f32(dx, plan.x);
    /*@ loop invariant ppi_walking(plan.y, at);
        loop invariant deltas: pp_apart_f32(dy, plan.y.length, dx, plan.x.length) ==>
          \forall pp_cell t; ppi_inside(plan.x, t) ==>
            delta_before{Pre}(plan, batch, g, steps, dy, at, t, dx[ppi_offset(plan.x, t)]);
        loop invariant gaps: ppi_keeps_gaps_f32{Pre, Here}(plan.x, dx);
        loop assigns at, dx[0 .. plan.x.length - 1];
        loop variant ppi_cells_left(plan.y, at); */
    for (pp_cell at = {0}; ppi_holds(plan.y, at);) {
        pp_cell next = ppi_next_cell(plan.y, at);
        //@ assert follows(plan.y, at, next);
        if (ppi_is_output(plan, batch, at)) {
            pp_cell to = ppi_cell_at_step(plan.x, at.c, steps[ppi_locate(g, at)]);
            float value = dy[ppi_locate(plan.y, at)];
            /*@ assert only: \forall pp_cell t; ppi_inside(plan.x, t) ==>
                  (sends(plan, batch, g, steps, at, t) <==> t == to); */
            /*@ assert arrives: pp_apart_f32(dy, plan.y.length, dx, plan.x.length) ==>
                  delta_before{Pre}(plan, batch, g, steps, dy, next, to, value); */
            ppi_store_f32(dx, plan.x, to, value);
        }
        at = next;
    }
}

pp_status pp_tesseract_maxpool_backward_f32(pp_tesseract_scale scale, const int64_t *sizes,
                                            int64_t size_count, const pp_view *dy_view,
                                            const float *dy, const pp_view *step_view,
                                            const int64_t *steps, const pp_view *dx_view, float *dx)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_MAXPOOL, scale, batch, dx_view, dy_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;
    ppi_tensor given = ppi_tesseract_result(step_view, ppi_sizes(plan.y), false);
    if (given.status.rule != PP_OK)
        return given.status;
    /*@ assert call_is(plan, batch, given.grid, scale, sizes, size_count, dy_view, step_view,
                       dx_view); */
    pp_status status = check_step_values(plan, batch, given.grid, steps);
    if (status.rule == PP_OK)
        assign_deltas(plan, batch, given.grid, steps, dy, dx);
    return status;
}
