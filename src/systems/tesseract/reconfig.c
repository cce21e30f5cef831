/* Tesseract's Reconfig and its backward pass. */
#ifndef PP_T
#include "core/cells.h"
#include "systems/tesseract/cells.h"

#define PP_TEMPLATE "systems/tesseract/reconfig.c"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#else

/*@ // pp_tesseract_stacks and pp_tesseract_unstacks, for a plan.
    predicate PP_NAME(ppi_stacks)(ppi_tesseract_plan p, ppi_batch b, PP_T *x, pp_cell o, PP_T y) =
      pp_tesseract_padding(b.sizes, b.count, p.scale.y, p.scale.x, o) ? PP_NAME(pp_same)(y, (PP_T)0)
      : PP_NAME(pp_same)(y, x[ppi_offset(p.x, pp_tesseract_unstacked(p.scale, p.x.c.size, o))]);
    predicate PP_NAME(ppi_unstacks)(ppi_tesseract_plan p, ppi_batch b, PP_T *dy, pp_cell t,
                                    PP_T before, PP_T after) =
      \let o = pp_tesseract_stacked(p.scale, p.x.c.size, t);
      pp_tesseract_padding(b.sizes, b.count, 1, 1, t) ? PP_NAME(pp_same)(after, (PP_T)0)
      : ppi_counts(p, b, o) ? PP_NAME(pp_same)(after, dy[ppi_offset(p.y, o)])
      : PP_NAME(pp_same)(after, before); */

/* TESS-RECONFIG */
/*@ requires ppi_tesseract_ready(plan, PP_TESSERACT_RECONFIG, batch) && ppi_distinct(plan.y);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1];
    ensures stacked: PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length) ==>
      \forall pp_cell o; ppi_inside(plan.y, o) ==>
        PP_NAME(ppi_stacks){Pre}(plan, batch, x, o, y[ppi_offset(plan.y, o)]);
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y); */
static void PP_NAME(stack)(ppi_tesseract_plan plan, ppi_batch batch, const PP_T *x, PP_T *y)
{
    /*@ loop invariant ppi_walking(plan.y, at);
        loop invariant stacked: PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length) ==>
          \forall pp_cell o; ppi_inside(plan.y, o) && ppi_before(o, at) ==>
            PP_NAME(ppi_stacks){Pre}(plan, batch, x, o, y[ppi_offset(plan.y, o)]);
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop assigns at, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, at); */
    for (pp_cell at = {0}; ppi_holds(plan.y, at); at = ppi_next_cell(plan.y, at)) {
        PP_T value = 0;
        if (!ppi_is_padding(batch, plan.scale.y, plan.scale.x, at))
            value = x[ppi_locate(plan.x, ppi_unstacked(plan, at))];
        /*@ assert cell: PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length) ==>
              PP_NAME(ppi_stacks){Pre}(plan, batch, x, at, value); */
        PP_NAME(ppi_store)(y, plan.y, at, value);
    }
}

pp_status PP_NAME(pp_tesseract_reconfig)(pp_tesseract_scale scale, const int64_t *sizes,
                                         int64_t size_count, const pp_view *x_view, const PP_T *x,
                                         const pp_view *y_view, PP_T *y)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_RECONFIG, scale, batch, x_view, y_view, false);
    if (plan.status.rule == PP_OK)
        PP_NAME(stack)(plan, batch, x, y);
    return plan.status;
}

/* TESS-RECONFIG-BACKWARD */
/*@ requires ppi_tesseract_ready(plan, PP_TESSERACT_RECONFIG, batch) && ppi_distinct(plan.x);
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(dx + (0 .. plan.x.length - 1));
    requires ppi_inside(plan.x, at);
    assigns dx[0 .. plan.x.length - 1];
    ensures cell: PP_NAME(ppi_unstacks){Pre}(
      plan, batch, dy, at, \old(dx[ppi_offset(plan.x, at)]), dx[ppi_offset(plan.x, at)]);
    ensures others_kept: \forall pp_cell u; ppi_inside(plan.x, u) && u != at ==>
      PP_NAME(pp_same)(dx[ppi_offset(plan.x, u)], \old(dx[ppi_offset(plan.x, u)]));
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.x, dx); */
static void PP_NAME(unstack_cell)(ppi_tesseract_plan plan, ppi_batch batch, const PP_T *dy,
                                  PP_T *dx, pp_cell at)
{
    pp_cell from = ppi_stacked(plan, at);
    if (ppi_is_padding(batch, 1, 1, at))
        PP_NAME(ppi_store)(dx, plan.x, at, 0);
    else if (ppi_is_output(plan, batch, from))
        PP_NAME(ppi_store)(dx, plan.x, at, dy[ppi_locate(plan.y, from)]);
}

/*@ requires ppi_tesseract_ready(plan, PP_TESSERACT_RECONFIG, batch) && ppi_distinct(plan.x);
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(dx + (0 .. plan.x.length - 1));
    assigns dx[0 .. plan.x.length - 1];
    ensures unstacked: PP_NAME(pp_apart)(dy, plan.y.length, dx, plan.x.length) ==>
      \forall pp_cell t; ppi_inside(plan.x, t) ==> PP_NAME(ppi_unstacks){Pre}(
        plan, batch, dy, t, \old(dx[ppi_offset(plan.x, t)]), dx[ppi_offset(plan.x, t)]);
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.x, dx); */
static void PP_NAME(unstack)(ppi_tesseract_plan plan, ppi_batch batch, const PP_T *dy, PP_T *dx)
{
    /*@ loop invariant ppi_walking(plan.x, at);
        loop invariant waiting: \forall pp_cell t; ppi_inside(plan.x, t) && !ppi_before(t, at) ==>
          PP_NAME(pp_same)(dx[ppi_offset(plan.x, t)], \at(dx[ppi_offset(plan.x, t)], Pre));
        loop invariant unstacked: PP_NAME(pp_apart)(dy, plan.y.length, dx, plan.x.length) ==>
          \forall pp_cell t; ppi_inside(plan.x, t) && ppi_before(t, at) ==>
            PP_NAME(ppi_unstacks){Pre}(plan, batch, dy, t, \at(dx[ppi_offset(plan.x, t)], Pre),
                                       dx[ppi_offset(plan.x, t)]);
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.x, dx);
        loop assigns at, dx[0 .. plan.x.length - 1];
        loop variant ppi_cells_left(plan.x, at); */
    for (pp_cell at = {0}; ppi_holds(plan.x, at); at = ppi_next_cell(plan.x, at)) {
        /*@ assert dy_kept: PP_NAME(pp_apart)(dy, plan.y.length, dx, plan.x.length) ==>
              \forall PP_T before, after;
                PP_NAME(ppi_unstacks)(plan, batch, dy, at, before, after) ==>
                PP_NAME(ppi_unstacks){Pre}(plan, batch, dy, at, before, after); */
        PP_NAME(unstack_cell)(plan, batch, dy, dx, at);
        /*@ assert cell: PP_NAME(pp_apart)(dy, plan.y.length, dx, plan.x.length) ==>
              \let i = ppi_offset(plan.x, at);
              PP_NAME(ppi_unstacks){Pre}(plan, batch, dy, at, \at(dx[i], Pre), dx[i]); */
    }
}

pp_status PP_NAME(pp_tesseract_reconfig_backward)(pp_tesseract_scale scale, const int64_t *sizes,
                                                  int64_t size_count, const pp_view *dy_view,
                                                  const PP_T *dy, const pp_view *dx_view, PP_T *dx)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_RECONFIG, scale, batch, dx_view, dy_view, true);
    if (plan.status.rule == PP_OK)
        PP_NAME(unstack)(plan, batch, dy, dx);
    return plan.status;
}

#endif
