#include "pool/shape/taps.h"

#include "core/arithmetic.h"

int64_t ppi_most_taps(ppi_line line)
{
    if (!line.adaptive || line.output == 0)
        return line.kernel;
    /* A window of unequal ones can take part of a cell at each end. */
    return line.input / line.output + (line.input % line.output == 0 ? 0 : 2);
}

/*@ requires ppi_line_ok(line);
    assigns \nothing;
    ensures 1 <= \result == ppi_capped_taps(line) <= PP_MAX_FLOAT_TERMS + 1; */
static int64_t capped_taps(ppi_line line)
{
    return ppi_clamp(ppi_most_taps(line), 1, PP_MAX_FLOAT_TERMS + 1);
}

/*@ requires 1 <= d <= PP_MAX_FLOAT_TERMS + 1 && 1 <= h <= PP_MAX_FLOAT_TERMS + 1;
    requires 1 <= w <= PP_MAX_FLOAT_TERMS + 1;
    assigns \nothing;
    ensures \result == d * h * w; */
static int64_t volume(int64_t d, int64_t h, int64_t w)
{
    return d * h * w;
}

bool ppi_has_long_sums(ppi_pool_plan plan)
{
    int64_t taps = volume(capped_taps(plan.d), capped_taps(plan.h), capped_taps(plan.w));
    return taps > PP_MAX_FLOAT_TERMS;
}
