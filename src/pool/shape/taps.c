#include "pool/shape/taps.h"

#include "core/arithmetic.h"

/*@ requires ppi_line_ok(line);
    assigns \nothing;
    ensures 1 <= \result;
    ensures \forall pp_pool *pool, pp_view *x, integer a;
      ppi_line_of(line, pool, x, a) ==> \result == pp_most_taps(pool, x, a); */
static int64_t most_on(ppi_line line)
{
    if (!line.adaptive || line.output == 0)
        return line.kernel;
    /* A window of unequal ones can take part of a cell at each end. */
    return line.input / line.output + (line.input % line.output == 0 ? 0 : 2);
}

/*@ logic integer ppi_volume(integer d, integer h, integer w) = d * h * w;

    lemma ppi_window_volume: \forall pp_pool *pool, pp_view *x; pp_window_taps(pool, x) ==
      ppi_volume(pp_most_taps(pool, x, PP_D), pp_most_taps(pool, x, PP_H),
                 pp_most_taps(pool, x, PP_W)); */

/*@ requires 1 <= d && 1 <= h && 1 <= w;
    assigns \nothing;
    ensures \result == (ppi_volume(d, h, w) <= INT64_MAX ? ppi_volume(d, h, w) : -1);
    ensures 1 <= ppi_volume(d, h, w); */
static int64_t volume(int64_t d, int64_t h, int64_t w)
{
    return ppi_size_product(ppi_size_product(d, h), w);
}

PPI_IN_PLACE int64_t ppi_most_taps(const ppi_pool_plan plan)
{
    return volume(most_on(plan.d), most_on(plan.h), most_on(plan.w));
}

PPI_IN_PLACE bool ppi_has_long_sums(const ppi_pool_plan plan)
{
    int64_t taps = ppi_most_taps(plan);
    return taps < 0 || taps > PP_MAX_FLOAT_TERMS;
}
