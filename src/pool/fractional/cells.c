#ifndef PP_T
#include "pool/fractional/cells.h"

/*@ lemma ppi_reach_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_cell_in_buffer: \forall ppi_grid g, pp_cell at;
      ppi_fits(g) && ppi_inside(g, at) ==> 0 <= ppi_offset(g, at) < g.length;

    predicate ppi_sample_held(ppi_fraction a, ppi_grid g, pp_cell o) =
      0 <= a.axis ==> 0 <= ppi_sample_offset(g, o, a.axis) < g.length; */

/*@ requires ppi_index_plan_ok(index, plan) && ppi_inside(plan.y, o);
    requires index.wanted != 0
      ? ppi_distinct(index.indices) && \valid(indices + (0 .. index.indices.length - 1))
      : source == 0;
    assigns indices[0 .. index.indices.length - 1];
    ensures ppi_stored_index(index, indices, o) == source;
    ensures \forall pp_cell u; ppi_inside(plan.y, u) && u != o ==>
      ppi_stored_index(index, indices, u) == \old(ppi_stored_index(index, indices, u));
    ensures ppi_keeps_gaps_i64{Pre, Post}(index.indices, indices); */
static void put_index(ppi_pool_plan plan, ppi_index_plan index, pp_cell o, int64_t source,
                      int64_t *indices)
{
    (void)plan;
    if (index.wanted)
        indices[ppi_locate(index.indices, o)] = source;
}

#define PP_TEMPLATE "pool/fractional/cells.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires ppi_fits(g) && g.d.size == 1 && g.h.size == 1 && a.axis < g.w.size;
    requires 0 <= o.n < g.n.size && 0 <= o.c < g.c.size && PP_NAME(pp_readable)(samples, g.length);
    assigns \nothing;
    ensures ppi_sample_held(a, g, o);
    ensures 0 <= \result <==> PP_NAME(ppi_places)(a, g, samples, o, window);
    ensures 0 <= \result ==> \result == PP_NAME(ppi_begin)(a, g, samples, o, window) &&
      (a.axis < 0 ? \result == 0 : \result <= a.room); */
static int64_t PP_NAME(begin)(ppi_fraction a, ppi_grid g, const PP_T *samples, pp_cell o,
                              int64_t window)
{
    if (a.axis < 0)
        return 0;
    PP_T sample = samples[ppi_locate_sample(g, o, a.axis)];
    return PP_NAME(pp_fractional_start)(sample, a.room, a.count, window);
}

/* A coordinate is -1 where the sample does not place the window. */
/*@ requires ppi_fractions_ok(f, plan) && ppi_inside(plan.y, o);
    requires PP_NAME(pp_readable)(samples, f.samples.length);
    assigns \nothing;
    ensures ppi_sample_held(f.d, f.samples, o) && ppi_sample_held(f.h, f.samples, o) &&
      ppi_sample_held(f.w, f.samples, o);
    ensures 0 <= \result.d && 0 <= \result.h && 0 <= \result.w ==>
      PP_NAME(ppi_placed)(f, samples, o);
    ensures PP_NAME(ppi_placed)(f, samples, o) ==>
      PP_NAME(ppi_corner_is)(f, samples, o, \result) && ppi_box_fits(f, \result); */
static pp_cell PP_NAME(corner)(ppi_pool_plan plan, ppi_fractions f, const PP_T *samples, pp_cell o)
{
    (void)plan;
    return (pp_cell){o.n, o.c, PP_NAME(begin)(f.d, f.samples, samples, o, o.d),
                     PP_NAME(begin)(f.h, f.samples, samples, o, o.h),
                     PP_NAME(begin)(f.w, f.samples, samples, o, o.w)};
}

pp_status PP_NAME(ppi_check_samples)(ppi_pool_plan plan, ppi_fractions f, const PP_T *samples)
{
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
          PP_NAME(ppi_placed)(f, samples, u);
        loop assigns o;
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        pp_cell first = PP_NAME(corner)(plan, f, samples, o);
        if (first.d < 0 || first.h < 0 || first.w < 0)
            return ppi_refuse(PP_RULE_FRACTIONAL_SAMPLE, PPI_NO_AXIS, o.c, o.n);
    }
    return ppi_ok();
}

void PP_NAME(ppi_fraction_cells)(ppi_max_rule rule, ppi_pool_plan plan, ppi_fractions f,
                                 ppi_index_plan index, const PP_T *x, const PP_T *samples, PP_T *y,
                                 int64_t *indices)
{
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant pooled: \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
          PP_NAME(ppi_fraction_pooled){Pre}(rule, plan, f, index, x, samples, u,
            y[ppi_offset(plan.y, u)], ppi_stored_index(index, indices, u));
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop invariant index_gaps_kept: ppi_keeps_gaps_i64{Pre, Here}(index.indices, indices);
        loop assigns o, y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        /*@ assert samples_kept: \forall integer i; 0 <= i < f.samples.length ==>
              PP_NAME(pp_same)(samples[i], \at(samples[i], Pre)); */
        pp_cell first = PP_NAME(corner)(plan, f, samples, o);
        //@ assert placed: PP_NAME(ppi_placed)(f, samples, o);
        //@ assert of_samples: PP_NAME(ppi_corner_is){Pre}(f, samples, o, first);
        ppi_window window = ppi_fraction_window(plan, f, first);
        /*@ assert x_kept: \forall pp_cell u; ppi_is_tap(window, u) ==>
              \let i = ppi_offset(plan.x, u); PP_NAME(pp_same)(x[i], \at(x[i], Pre)); */
        PP_NAME(ppi_best) best = PP_NAME(ppi_maximum)(rule, x, plan.x, window);
        //@ assert of_x: PP_NAME(ppi_is_maximum){Pre}(rule, x, plan.x, window, best);
        int64_t source = ppi_index_of(plan, index, o, best.found, best.at);
        /*@ assert found: PP_NAME(ppi_fraction_found){Pre}(rule, plan, f, index, x, samples, o,
                                                           first, window, best, source); */
        /*@ assert pooled: PP_NAME(ppi_fraction_pooled){Pre}(rule, plan, f, index, x, samples, o,
                                                             best.value, source); */
        PP_NAME(ppi_store)(y, plan.y, o, best.value);
        put_index(plan, index, o, source, indices);
        /*@ assert pooled_before: \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
              u != o && PP_NAME(ppi_fraction_pooled){Pre}(rule, plan, f, index, x, samples, u,
                y[ppi_offset(plan.y, u)], ppi_stored_index(index, indices, u)); */
    }
}

#endif
