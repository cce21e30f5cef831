/* Fractional max pooling's entry points. The lemmas lift what cells.h promises of a plan to the
 * claim of spec/fractional.h. */
#ifndef PP_T
#include "core/shown.h"
#include "pool/clamp.h"
#include "pool/fractional/cells.h"
#include "spec/trusted/float_modes.h"

/*@ predicate ppi_rule_for(ppi_max_rule r, ppi_pool_plan p, pp_pool *pool) =
      r.nan == pool->policy.nan && r.tie == pool->policy.tie && r.start == pool->policy.start &&
      (p.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR);
    predicate ppi_fraction_call(ppi_max_rule r, ppi_pool_plan p, ppi_fractions f, ppi_index_plan i,
        pp_pool *pool, pp_view *x_view, pp_view *sample_view, pp_view *index_view) =
      ppi_rule_for(r, p, pool) && ppi_shows(p.x, x_view) &&
      ppi_fractions_for(f, pool, x_view, sample_view) &&
      (index_view != \null ==>
         i.wanted != 0 && ppi_shows(i.indices, index_view) && ppi_indices_show(i, pool, x_view));

    // `w` is the window with the corner `first`.
    predicate ppi_shows_box(ppi_window w, pp_pool *pool, pp_view *x_view, pp_cell first) =
      0 <= first.n && pp_in_fraction(pool, x_view, first, first) &&
      \forall pp_cell t; ppi_is_tap(w, t) <==> pp_in_fraction(pool, x_view, first, t);
    lemma ppi_box_lifts: \forall ppi_window w, ppi_fractions f, pp_pool *pool,
        pp_view *x_view, *sample_view, pp_cell first;
      ppi_fractions_for(f, pool, x_view, sample_view) && ppi_is_box(w, f, first) && 0 <= first.n ==>
        ppi_shows_box(w, pool, x_view, first);

    lemma ppi_index_lifts: \forall ppi_index_plan i, pp_pool *pool, pp_view *x_view,
        pp_cell o, first, at, integer found, index;
      ppi_indices_show(i, pool, x_view) && first.n == o.n && first.c == o.c &&
      (found != 0 <==> pp_in_fraction(pool, x_view, first, at)) &&
      ppi_is_index(i, o, found != 0, at, index) ==>
        pp_fraction_index(pool, x_view, first, at, index); */

#define PP_TEMPLATE "pool/fractional/max_pool.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ lemma PP_NAME(ppi_axis_lifts): \forall ppi_fraction f, ppi_grid g, pp_pool *pool,
        pp_view *x_view, *sample_view, PP_T *samples, pp_cell o, integer a, window;
      PP_D <= a && ppi_fraction_for(f, g, pool, x_view, sample_view, a) ==>
        PP_NAME(pp_start_on)(pool, x_view, sample_view, samples, o, a, window) ==
          PP_NAME(ppi_begin)(f, g, samples, o, window);
    lemma PP_NAME(ppi_places_lifts): \forall ppi_fraction f, ppi_grid g, pp_pool *pool,
        pp_view *x_view, *sample_view, PP_T *samples, pp_cell o, integer a, window;
      PP_D <= a && ppi_fraction_for(f, g, pool, x_view, sample_view, a) ==>
        (PP_NAME(pp_places_on)(pool, x_view, sample_view, samples, o, a, window) <==>
         PP_NAME(ppi_places)(f, g, samples, o, window));
    lemma PP_NAME(ppi_placed_lifts): \forall ppi_fractions f, ppi_grid y, pp_pool *pool,
        pp_view *x_view, *sample_view, *y_view, PP_T *samples;
      ppi_fractions_for(f, pool, x_view, sample_view) && ppi_shows(y, y_view) ==>
        (PP_NAME(pp_all_placed)(pool, x_view, sample_view, samples, y_view) <==>
         PP_NAME(ppi_all_placed)(y, f, samples));
    lemma PP_NAME(ppi_corner_lifts): \forall ppi_fractions f, pp_pool *pool,
        pp_view *x_view, *sample_view, PP_T *samples, pp_cell o, first;
      ppi_fractions_for(f, pool, x_view, sample_view) &&
      PP_NAME(ppi_corner_is)(f, samples, o, first) ==>
        PP_NAME(pp_fraction_corner)(pool, x_view, sample_view, samples, o, first);

    lemma PP_NAME(ppi_value_lifts): \forall ppi_max_rule r, ppi_pool_plan p, ppi_window w,
        pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell first, PP_NAME(ppi_best) m;
      ppi_rule_for(r, p, pool) && ppi_shows(p.x, x_view) && w.column_major == p.column_major &&
      ppi_shows_box(w, pool, x_view, first) && PP_NAME(ppi_is_maximum)(r, x, p.x, w, m) ==>
        PP_NAME(pp_fraction_value)(pool, x_view, x, first, m.at, m.value) &&
        (m.found != 0 <==> pp_in_fraction(pool, x_view, first, m.at));

    lemma PP_NAME(ppi_found_lifts): \forall ppi_max_rule r, ppi_pool_plan p, ppi_fractions f,
        ppi_index_plan i, pp_pool *pool, pp_view *x_view, *sample_view, *index_view,
        PP_T *x, *samples, pp_cell o, first, ppi_window w, PP_NAME(ppi_best) m, integer index;
      ppi_fraction_call(r, p, f, i, pool, x_view, sample_view, index_view) && 0 <= o.n &&
      PP_NAME(ppi_fraction_found)(r, p, f, i, x, samples, o, first, w, m, index) ==>
        ppi_shows_box(w, pool, x_view, first) &&
        PP_NAME(pp_fraction_corner)(pool, x_view, sample_view, samples, o, first) &&
        PP_NAME(pp_fraction_value)(pool, x_view, x, first, m.at, m.value) &&
        (index_view != \null ==> pp_fraction_index(pool, x_view, first, m.at, index));

    lemma PP_NAME(ppi_fraction_lifts): \forall ppi_max_rule r, ppi_pool_plan p, ppi_fractions f,
        ppi_index_plan i, pp_pool *pool, pp_view *x_view, *sample_view, *index_view,
        PP_T *x, *samples, pp_cell o, PP_T y, integer index;
      ppi_fraction_call(r, p, f, i, pool, x_view, sample_view, index_view) && 0 <= o.n &&
      PP_NAME(ppi_fraction_pooled)(r, p, f, i, x, samples, o, y, index) ==>
        \exists pp_cell first, chosen;
          PP_NAME(pp_fraction_corner)(pool, x_view, sample_view, samples, o, first) &&
          PP_NAME(pp_fraction_value)(pool, x_view, x, first, chosen, y) &&
          (index_view != \null ==> pp_fraction_index(pool, x_view, first, chosen, index)); */

pp_status PP_NAME(pp_fractional_max_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                          const pp_view *sample_view, const PP_T *samples,
                                          const pp_view *y_view, PP_T *y, const pp_view *index_view,
                                          int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
    const ppi_limits limits = ppi_limits_of(pool);
    ppi_pool_plan plan = ppi_plan_forward(pool, x_view, y_view);
    ppi_index_plan index = ppi_plan_indices(pool, plan, index_view);
    if (index.status.rule != PP_OK)
        return index.status;
    ppi_fractions f = ppi_plan_fractions(pool, plan, x_view, sample_view);
    if (f.status.rule != PP_OK)
        return f.status;
    //@ assert ppi_shows(plan.y, y_view);
    pp_status status = PP_NAME(ppi_check_samples)(plan, f, samples);
    if (status.rule != PP_OK)
        return status;
    //@ assert ppi_fraction_call(rule, plan, f, index, pool, x_view, sample_view, index_view);
    PP_NAME(ppi_fraction_cells)(rule, plan, f, index, x, samples, y, indices);
    PP_NAME(ppi_clamp_cells)(limits, y, plan.y);
    return status;
}

#endif
