/* Max-unpool, for each element type: UNPOOL-VALUE. */
#ifndef PP_T
#include "core/cells.h"
#include "pool/max/scatter_plan.h"

/*@ predicate follows(ppi_grid g, pp_cell at, pp_cell next) =
      \forall pp_cell u; ppi_inside(g, u) ==>
        (ppi_before(u, next) <==> ppi_before(u, at) || u == at);
    predicate past_all(ppi_grid g, pp_cell end) =
      \forall pp_cell u; ppi_inside(g, u) ==> ppi_before(u, end);

    // Of the cells of x before `end`, none goes to `to`; or `last` is the last that does.
    predicate none_goes(ppi_scatter_plan p, int64_t *indices, pp_cell end, pp_cell to) =
      \forall pp_cell u; ppi_goes_to(p, indices, u, to) ==> !ppi_before(u, end);
    predicate goes_last(ppi_scatter_plan p, int64_t *indices, pp_cell end, pp_cell last,
                        pp_cell to) =
      ppi_goes_to(p, indices, last, to) &&
      \forall pp_cell u; ppi_goes_to(p, indices, u, to) && ppi_before(u, end) ==>
        !ppi_before(last, u); */

#define APART PP_NAME(pp_apart)(x, plan.from.length, y, plan.to.length)

#define PP_TEMPLATE "pool/max/max_unpool.c"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"

#else

/*@ // pp_unpool_value, counting only the cells of x before `end`.
    predicate PP_NAME(so_far)(ppi_scatter_plan p, PP_T *x, int64_t *indices, pp_cell end,
                              pp_cell to, PP_T value) =
      (PP_NAME(pp_same)(value, (PP_T)0) && none_goes(p, indices, end, to)) ||
      \exists pp_cell last; goes_last(p, indices, end, last, to) &&
        PP_NAME(pp_same)(value, x[ppi_offset(p.from, last)]);

    lemma PP_NAME(passed_by):
      \forall ppi_scatter_plan p, PP_T *x, int64_t *indices, pp_cell at, next, to, PP_T value;
        follows(p.from, at, next) && PP_NAME(so_far)(p, x, indices, at, to, value) &&
        !ppi_goes_to(p, indices, at, to) ==> PP_NAME(so_far)(p, x, indices, next, to, value);
    lemma PP_NAME(at_the_end): \forall ppi_scatter_plan p, pp_pool *pool, pp_view *x_view,
        *index_view, *y_view, PP_T *x, int64_t *indices, pp_cell end, to, PP_T value;
      ppi_shows_targets(p, pool, x_view, index_view, indices, y_view) &&
      ppi_shows(p.from, x_view) &&
      past_all(p.from, end) && PP_NAME(so_far)(p, x, indices, end, to, value) ==>
        PP_NAME(pp_unpool_value)(pool, x_view, x, index_view, indices, y_view, to, value); */

/*@ requires ppi_scatter_ok(plan) && ppi_distinct(plan.to);
    requires \valid_read(x + (0 .. plan.from.length - 1));
    requires \valid_read(indices + (0 .. plan.indices.length - 1));
    requires \valid(y + (0 .. plan.to.length - 1));
    assigns y[0 .. plan.to.length - 1];
    ensures received: APART ==> \exists pp_cell end; past_all(plan.from, end) &&
      \forall pp_cell u; ppi_inside(plan.to, u) ==>
        PP_NAME(so_far){Pre}(plan, x, indices, end, u, y[ppi_offset(plan.to, u)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.to, y); */
static void PP_NAME(scatter_cells)(ppi_scatter_plan plan, const PP_T *x, const int64_t *indices,
                                   PP_T *y)
{
    PP_NAME(ppi_zero)(y, plan.to);
    pp_cell at = {0};
    /*@ loop invariant ppi_walking(plan.from, at);
        loop invariant received: APART ==> \forall pp_cell u; ppi_inside(plan.to, u) ==>
          PP_NAME(so_far){Pre}(plan, x, indices, at, u, y[ppi_offset(plan.to, u)]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.to, y);
        loop assigns at, y[0 .. plan.to.length - 1];
        loop variant ppi_cells_left(plan.from, at); */
    while (ppi_holds(plan.from, at)) {
        int64_t source = ppi_locate(plan.from, at);
        pp_cell to = ppi_numbered_cell(plan.numbering, indices[ppi_locate(plan.indices, at)], at);
        //@ assert x_kept: APART ==> \let i = source; PP_NAME(pp_same)(x[i], \at(x[i], Pre));
        /*@ assert goes: \forall pp_cell u; ppi_inside(plan.to, u) ==>
              (ppi_goes_to(plan, indices, at, u) <==> u == to); */
        if (ppi_holds(plan.to, to))
            PP_NAME(ppi_store)(y, plan.to, to, x[source]);
        pp_cell next = ppi_next_cell(plan.from, at);
        //@ assert follows: follows(plan.from, at, next);
        //@ assert latest: ppi_inside(plan.to, to) ==> goes_last(plan, indices, next, at, to);
        at = next;
    }
    //@ assert past_all(plan.from, at);
}

pp_status PP_NAME(pp_max_unpool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view, PP_T *y)
{
    ppi_scatter_plan plan = ppi_plan_unpool(pool, x_view, index_view, indices, y_view);
    if (plan.status.rule == PP_OK)
        PP_NAME(scatter_cells)(plan, x, indices, y);
    return plan.status;
}

#endif
