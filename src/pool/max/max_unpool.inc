#include "pool/max/max_unpool_logic.h"

/*@ // ppi_receives, counting only the cells of x before `end`.
    predicate PP_NAME(so_far)(ppi_scatter_plan p, PP_T *x, int64_t *indices, pp_cell end,
                              pp_cell to, PP_T value) =
      (PP_NAME(pp_same)(value, (PP_T)0) && none_goes(p, indices, end, to)) ||
      \exists pp_cell last; goes_last(p, indices, end, last, to) &&
        PP_NAME(pp_same)(value, x[ppi_offset(p.from, last)]);

    lemma PP_NAME(passed_by): (
      \forall ppi_scatter_plan p, PP_T *x, int64_t *indices, pp_cell at, next, to, PP_T value;
        follows(p.from, at, next) && PP_NAME(so_far)(p, x, indices, at, to, value) &&
        !ppi_goes_to(p, indices, at, to) ==> PP_NAME(so_far)(p, x, indices, next, to, value)); */

#define IF_APART(...) (!PP_NAME(pp_apart)(x, plan.from.length, y, plan.to.length) || (__VA_ARGS__))

/*@ requires ppi_scatter_ok(plan) && ppi_distinct(plan.to);
    requires \valid_read(x + (0 .. plan.from.length - 1));
    requires \valid_read(indices + (0 .. plan.indices.length - 1));
    requires \valid(y + (0 .. plan.to.length - 1));
    assigns y[0 .. plan.to.length - 1];
    ensures UNPOOL_VALUE: IF_APART(PP_NAME(ppi_unpooled){Pre, Post}(plan, x, indices, y)); */
static void PP_NAME(scatter_cells)(ppi_scatter_plan plan, const PP_T *x, const int64_t *indices,
                                   PP_T *y)
{
    PP_NAME(ppi_zero)(y, plan.to);
    /*@ loop invariant ppi_walking(plan.from, at);
        loop invariant received: IF_APART(\forall pp_cell u; ppi_inside(plan.to, u) ==>
          PP_NAME(so_far){Pre}(plan, x, indices, at, u, y[ppi_offset(plan.to, u)]));
        loop assigns at, y[0 .. plan.to.length - 1];
        loop variant ppi_cells_left(plan.from, at); */
    for (pp_cell at = {0}; ppi_holds(plan.from, at);) {
        int64_t source = ppi_locate(plan.from, at);
        pp_cell to = ppi_numbered_cell(plan.numbering, indices[ppi_locate(plan.indices, at)], at);
        /*@ assert x_kept: IF_APART(\let i = source; PP_NAME(pp_same)(x[i], \at(x[i], Pre))); */
        /*@ assert goes: (\forall pp_cell u; ppi_inside(plan.to, u) ==>
              (ppi_goes_to(plan, indices, at, u) <==> u == to)); */
        if (ppi_holds(plan.to, to))
            PP_NAME(ppi_store)(y, plan.to, to, x[source]);
        pp_cell next = ppi_next_cell(plan.from, at);
        //@ assert follows: (follows(plan.from, at, next));
        /*@ assert latest: (
              ppi_inside(plan.to, to) ==> goes_last(plan, indices, next, at, to)); */
        at = next;
    }
}

#undef IF_APART

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures UNPOOL_VALUE: (\result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \exists ppi_scatter_plan plan;
        ppi_unpool_for{Pre}(plan, pool, x_view, index_view, y_view) && ppi_scatter_ok(plan) &&
        ppi_all_name_cells{Pre}(plan.numbering, indices, plan.indices) &&
        PP_NAME(ppi_unpooled){Pre, Post}(plan, x, indices, y)); */
pp_status PP_NAME(pp_max_unpool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view, PP_T *y)
{
    ppi_scatter_plan plan = ppi_plan_unpool(pool, x_view, index_view, indices, y_view);
    if (plan.status.rule == PP_OK)
        PP_NAME(scatter_cells)(plan, x, indices, y);
    return plan.status;
}
