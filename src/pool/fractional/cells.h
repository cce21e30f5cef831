/* Fractional max pooling of a call that has been planned. */
#ifndef POOLPROOF_POOL_FRACTIONAL_CELLS_H
#define POOLPROOF_POOL_FRACTIONAL_CELLS_H

#include "core/cells.h"
#include "core/maximum.h"
#include "pool/fractional/plan.h"

#define PP_TEMPLATE "pool/fractional/cells.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ // FRAC-SAMPLE and FRAC-START, for output cell `o`, whose window is number `window` of `a`.
    predicate PP_NAME(ppi_places)(ppi_fraction a, ppi_grid g, PP_T *samples, pp_cell o,
                                  integer window) = a.axis < 0 ||
      PP_NAME(pp_places)(samples[ppi_sample_offset(g, o, a.axis)], a.room, a.count, window);
    logic integer PP_NAME(ppi_begin)(ppi_fraction a, ppi_grid g, PP_T *samples, pp_cell o,
                                     integer window) = a.axis < 0 ? 0
      : PP_NAME(pp_start)(samples[ppi_sample_offset(g, o, a.axis)], a.room, a.count, window);

    predicate PP_NAME(ppi_placed)(ppi_fractions f, PP_T *samples, pp_cell o) =
      PP_NAME(ppi_places)(f.d, f.samples, samples, o, o.d) &&
      PP_NAME(ppi_places)(f.h, f.samples, samples, o, o.h) &&
      PP_NAME(ppi_places)(f.w, f.samples, samples, o, o.w);
    predicate PP_NAME(ppi_all_placed)(ppi_grid y, ppi_fractions f, PP_T *samples) =
      \forall pp_cell o; ppi_inside(y, o) ==> PP_NAME(ppi_placed)(f, samples, o);
    predicate PP_NAME(ppi_corner_is)(ppi_fractions f, PP_T *samples, pp_cell o, pp_cell first) =
      first.n == o.n && first.c == o.c &&
      first.d == PP_NAME(ppi_begin)(f.d, f.samples, samples, o, o.d) &&
      first.h == PP_NAME(ppi_begin)(f.h, f.samples, samples, o, o.h) &&
      first.w == PP_NAME(ppi_begin)(f.w, f.samples, samples, o, o.w);

    // `m`, with `index`, is the maximum of output `o`'s window `w`, whose corner is `first`.
    predicate PP_NAME(ppi_fraction_found)(ppi_max_rule r, ppi_pool_plan p, ppi_fractions f,
        ppi_index_plan i, PP_T *x, PP_T *samples, pp_cell o, pp_cell first, ppi_window w,
        PP_NAME(ppi_best) m, integer index) =
      PP_NAME(ppi_corner_is)(f, samples, o, first) && ppi_is_box(w, f, first) &&
      w.column_major == p.column_major && PP_NAME(ppi_is_maximum)(r, x, p.x, w, m) &&
      (i.wanted != 0 ==> ppi_is_index(i, o, m.found != 0, m.at, index));
    predicate PP_NAME(ppi_fraction_pooled)(ppi_max_rule r, ppi_pool_plan p, ppi_fractions f,
        ppi_index_plan i, PP_T *x, PP_T *samples, pp_cell o, PP_T value, integer index) =
      \exists pp_cell first, ppi_window w, PP_NAME(ppi_best) m; PP_NAME(pp_same)(value, m.value) &&
        PP_NAME(ppi_fraction_found)(r, p, f, i, x, samples, o, first, w, m, index); */

/* FRAC-SAMPLE. */
/*@ requires ppi_fractions_ok(f, plan) && PP_NAME(pp_readable)(samples, f.samples.length);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> PP_NAME(ppi_all_placed)(plan.y, f, samples); */
pp_status PP_NAME(ppi_check_samples)(ppi_pool_plan plan, ppi_fractions f, const PP_T *samples);

/*@ requires ppi_fractions_ok(f, plan) && ppi_index_plan_ok(index, plan);
    requires ppi_distinct(plan.y) && (index.wanted != 0 ==> ppi_distinct(index.indices));
    requires PP_NAME(pp_readable)(x, plan.x.length);
    requires PP_NAME(pp_readable)(samples, f.samples.length);
    requires \valid(y + (0 .. plan.y.length - 1));
    requires index.wanted != 0 ==> \valid(indices + (0 .. index.indices.length - 1));
    requires PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length);
    requires PP_NAME(pp_apart)(samples, f.samples.length, y, plan.y.length);
    requires PP_NAME(ppi_all_placed)(plan.y, f, samples);
    requires PP_NAN_FIRST_WINS <= rule.nan <= PP_NAN_RESETS;
    assigns y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
    ensures \forall pp_cell o; ppi_inside(plan.y, o) ==>
      PP_NAME(ppi_fraction_pooled){Pre}(rule, plan, f, index, x, samples, o,
        y[ppi_offset(plan.y, o)], ppi_stored_index(index, indices, o));
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y);
    ensures index_gaps_kept: ppi_keeps_gaps_i64{Pre, Post}(index.indices, indices); */
void PP_NAME(ppi_fraction_cells)(ppi_max_rule rule, ppi_pool_plan plan, ppi_fractions f,
                                 ppi_index_plan index, const PP_T *x, const PP_T *samples, PP_T *y,
                                 int64_t *indices);

#endif
