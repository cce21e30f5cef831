#ifndef PP_T
#include "pool/max/max_cells.h"

#include "core/offsets.h"

#define PP_TEMPLATE "pool/max/max_cells.c"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires ppi_fits(plan.y) && ppi_index_plan_ok(index, plan) && ppi_inside(plan.y, o);
    requires ppi_distinct(plan.y) && (index.wanted != 0 ==> ppi_distinct(index.indices));
    requires \valid(y + (0 .. plan.y.length - 1));
    requires index.wanted != 0 ? \valid(indices + (0 .. index.indices.length - 1))
                               : source == 0;
    assigns y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
    ensures PP_NAME(pp_same)(y[ppi_offset(plan.y, o)], value);
    ensures ppi_stored_index(index, indices, o) == source;
    ensures \forall pp_cell u; ppi_inside(plan.y, u) && u != o ==>
      PP_NAME(pp_same)(y[ppi_offset(plan.y, u)], \old(y[ppi_offset(plan.y, u)])) &&
      ppi_stored_index(index, indices, u) == \old(ppi_stored_index(index, indices, u));
    ensures PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y);
    ensures ppi_keeps_gaps_i64{Pre, Post}(index.indices, indices); */
static PPI_IN_PLACE void PP_NAME(store)(const ppi_pool_plan plan, const ppi_index_plan index,
                                        const pp_cell o, PP_T value, int64_t source, PP_T *y,
                                        int64_t *indices)
{
    y[ppi_locate(plan.y, o)] = value;
    if (index.wanted)
        indices[ppi_locate(index.indices, o)] = source;
}

PPI_IN_PLACE void PP_NAME(ppi_max_cells)(ppi_max_rule rule, const ppi_pool_plan plan,
                                         const ppi_index_plan index, const PP_T *x, PP_T *y,
                                         int64_t *indices)
{
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant pooled: \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
          PP_NAME(ppi_pooled){Pre}(rule, plan, index, x, u, y[ppi_offset(plan.y, u)],
                                   ppi_stored_index(index, indices, u));
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop invariant index_gaps_kept: ppi_keeps_gaps_i64{Pre, Here}(index.indices, indices);
        loop assigns o, y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        ppi_window window = ppi_plan_window(plan, o);
        /*@ assert x_kept: \forall pp_cell u; ppi_is_tap(window, u) ==>
              \let i = ppi_offset(plan.x, u); PP_NAME(pp_same)(x[i], \at(x[i], Pre)); */
        PP_NAME(ppi_best) best = PP_NAME(ppi_maximum)(rule, x, plan.x, window);
        //@ assert of_x: PP_NAME(ppi_is_maximum){Pre}(rule, x, plan.x, window, best);
        int64_t source = ppi_index_of(plan, index, o, best.found, best.at);
        /*@ assert from: PP_NAME(ppi_pooled_from){Pre}(rule, plan, index, x, o, best.value, source,
                                                       window, best); */
        //@ assert pooled: PP_NAME(ppi_pooled){Pre}(rule, plan, index, x, o, best.value, source);
        PP_NAME(store)(plan, index, o, best.value, source, y, indices);
    }
}

#endif
