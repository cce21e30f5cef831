/* Max pooling of a call that has been planned. */
#ifndef POOLPROOF_POOL_MAX_MAX_CELLS_H
#define POOLPROOF_POOL_MAX_MAX_CELLS_H

#include "core/cells.h"
#include "core/maximum.h"
#include "pool/max/index_plan.h"

#define PP_TEMPLATE "pool/max/max_cells.h"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ // `value` and `index` are those of the maximum of output `o`'s window.
    predicate PP_NAME(ppi_pooled_from)(ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i, PP_T *x,
        pp_cell o, PP_T value, integer index, ppi_window w, PP_NAME(ppi_best) m) =
      ppi_window_for(w, p, o) && PP_NAME(ppi_is_maximum)(r, x, p.x, w, m) &&
      PP_NAME(pp_same)(value, m.value) &&
      (i.wanted != 0 ==> ppi_is_index(i, o, m.found != 0, m.at, index));
    predicate PP_NAME(ppi_pooled)(ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i, PP_T *x,
                                  pp_cell o, PP_T value, integer index) =
      \exists ppi_window w, PP_NAME(ppi_best) m;
        PP_NAME(ppi_pooled_from)(r, p, i, x, o, value, index, w, m);

    predicate PP_NAME(ppi_max_pooled){Before, After}(ppi_max_rule r, ppi_pool_plan p,
        ppi_index_plan i, PP_T *x, PP_T *y, int64_t *indices) =
      \forall pp_cell o; ppi_inside(p.y, o) ==>
        PP_NAME(ppi_pooled){Before}(r, p, i, x, o, \at(y[ppi_offset(p.y, o)], After),
                                    ppi_stored_index{After}(i, indices, o)); */

/*@ requires ppi_plan_ok(plan) && ppi_index_plan_ok(index, plan);
    requires PP_NAN_FIRST_WINS <= rule.nan <= PP_NAN_RESETS;
    requires ppi_distinct(plan.y) && (index.wanted != 0 ==> ppi_distinct(index.indices));
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    requires index.wanted != 0 ==> \valid(indices + (0 .. index.indices.length - 1));
    requires \separated(x + (0 .. plan.x.length - 1), y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
    ensures PP_NAME(ppi_max_pooled){Pre, Post}(rule, plan, index, x, y, indices);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y);
    ensures index_gaps_kept: ppi_keeps_gaps_i64{Pre, Post}(index.indices, indices); */
void PP_NAME(ppi_max_cells)(ppi_max_rule rule, ppi_pool_plan plan, ppi_index_plan index,
                            const PP_T *x, PP_T *y, int64_t *indices);

#endif
