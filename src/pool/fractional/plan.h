/* Everything about a fractional pooling that does not depend on the element type. */
#ifndef POOLPROOF_POOL_FRACTIONAL_PLAN_H
#define POOLPROOF_POOL_FRACTIONAL_PLAN_H

#include "pool/max/index_plan.h"
#include "poolproof/fractional.h"

/* One of the three spatial axes of a grid. */
typedef struct ppi_fraction {
    int64_t axis; /* among the samples of a plane; negative if the tensor lacks it */
    int64_t kernel, room, count;
} ppi_fraction;

typedef struct ppi_fractions {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_grid samples;
    ppi_fraction d, h, w;
} ppi_fractions;

/*@ predicate ppi_fraction_ok(ppi_fraction f, ppi_grid samples, ppi_line l) =
      f.axis < samples.w.size && 1 <= f.kernel && f.room == l.input - f.kernel &&
      f.count == l.output && (f.axis < 0 ==> f.room == 0);
    predicate ppi_fractions_ok(ppi_fractions f, ppi_pool_plan p) =
      ppi_plan_ok(p) && ppi_fits(f.samples) && f.samples.n.size == p.y.n.size &&
      f.samples.c.size == p.y.c.size && f.samples.d.size == 1 && f.samples.h.size == 1 &&
      ppi_fraction_ok(f.d, f.samples, p.d) && ppi_fraction_ok(f.h, f.samples, p.h) &&
      ppi_fraction_ok(f.w, f.samples, p.w);

    logic integer ppi_sample_offset(ppi_grid g, pp_cell o, integer axis) =
      ppi_place(g.n, o.n) + ppi_place(g.c, o.c) + ppi_place(g.w, axis);

    // The plan is that of this call.
    predicate ppi_fraction_for(ppi_fraction f, ppi_grid g, pp_pool *pool, pp_view *x,
                               pp_view *samples, integer a) =
      \let axis = pp_axis(x, a) - 2;
      f.axis == axis && 1 <= f.kernel == pp_kernel(pool, x, a) &&
      f.room == pp_size(x, a) - f.kernel &&
      (pp_has(x, a) ==> f.count == pool->axis[axis].output) &&
      \forall pp_cell o; ppi_sample_offset(g, o, f.axis) == pp_sample_offset(samples, o, axis);
    predicate ppi_fractions_for(ppi_fractions f, pp_pool *pool, pp_view *x, pp_view *samples) =
      ppi_fraction_for(f.d, f.samples, pool, x, samples, PP_D) &&
      ppi_fraction_for(f.h, f.samples, pool, x, samples, PP_H) &&
      ppi_fraction_for(f.w, f.samples, pool, x, samples, PP_W);

    predicate ppi_is_box(ppi_window w, ppi_fractions f, pp_cell first) = \forall pp_cell t;
      ppi_is_tap(w, t) <==> pp_in_box(first, f.d.kernel, f.h.kernel, f.w.kernel, t);
    predicate ppi_box_fits(ppi_fractions f, pp_cell first) =
      0 <= first.d <= f.d.room && 0 <= first.h <= f.h.room && 0 <= first.w <= f.w.room; */

/* `plan` has the call's grids, and is not refused. */
/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(sample_view);
    requires ppi_plan_ok(plan) && ppi_windows_for(plan, pool) && ppi_grid_is(plan.x, x_view);
    requires 3 <= plan.rank == x_view->shape.rank <= PPI_GRID_RANK;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_fractions_ok(\result, plan) && \result.samples.length == sample_view->length;
    ensures call: \result.status.rule == PP_OK ==>
      ppi_fractions_for(\result, pool, x_view, sample_view);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_fractions_fit(pool, x_view->shape) && pp_legal_samples(sample_view, x_view); */
ppi_fractions ppi_plan_fractions(const pp_pool *pool, ppi_pool_plan plan, const pp_view *x_view,
                                 const pp_view *sample_view);

/* Where the sample of output cell `o` lies. */
/*@ requires ppi_fits(g) && g.d.size == 1 && g.h.size == 1;
    requires 0 <= o.n < g.n.size && 0 <= o.c < g.c.size && 0 <= axis < g.w.size;
    assigns \nothing;
    ensures 0 <= \result == ppi_sample_offset(g, o, axis) < g.length; */
int64_t ppi_locate_sample(ppi_grid g, pp_cell o, int64_t axis);

/* The window with the corner `first`. */
/*@ requires ppi_fractions_ok(f, plan) && ppi_box_fits(f, first);
    requires 0 <= first.n < plan.y.n.size && 0 <= first.c < plan.y.c.size;
    assigns \nothing;
    ensures ppi_window_in(\result, plan.x) && \result.column_major == plan.column_major;
    ensures exact: ppi_is_box(\result, f, first); */
ppi_window ppi_fraction_window(ppi_pool_plan plan, ppi_fractions f, pp_cell first);

#endif
