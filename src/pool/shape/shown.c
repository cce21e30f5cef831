/* A plan's windows are those of spec/terms.h. This is a file of its own, so that no other goal pays
 * for the lemmas. */
#include "core/shown.h"
#include "pool/shape/plan.h"

/*@ lemma ppi_multiple_divides: \forall integer j, d; 0 <= j && 1 <= d ==> j * d / d == j;
    lemma ppi_tap_steps: \forall integer start, j, k, d, i;
      0 <= j < k && 1 <= d && i == start + j * d ==>
        ppi_steps_to(start, d, i) && i < start + (k - 1) * d + 1;
    lemma ppi_step_taps: \forall integer start, k, d, i;
      1 <= d && ppi_steps_to(start, d, i) && i < start + (k - 1) * d + 1 ==>
        \let j = (i - start) / d; 0 <= j < k && i == start + j * d;

    lemma ppi_line_reads: \forall ppi_line l, pp_pool *pool, integer axis, o, i;
      ppi_line_bounded(l) && ppi_line_for(l, pool, axis) && 0 <= o < l.output ==>
        (ppi_reads(l, o, i) <==> pp_reads(pool, axis, l.input, o, i));

    lemma ppi_plan_reads: \forall ppi_pool_plan p, pp_pool *pool, pp_view *x_view, *y_view;
      ppi_plan_ok(p) && ppi_plan_for(p, pool, x_view, y_view) ==>
        ppi_plan_shows(p, pool, x_view, y_view); */

ppi_pool_plan ppi_plan_exactly(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view)
{
    return ppi_plan_forward(pool, x_view, y_view);
}
