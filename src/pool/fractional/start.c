/* Where a sample puts a window: FRAC-START, FRAC-ROUNDING and FRAC-SAMPLE. */
#ifndef PP_T
#include "poolproof/fractional.h"

#include "core/arithmetic.h"
#include "core/numeric.h"
#include "spec/trusted/float_modes.h"

#define REAL PP_NAME(ppi_real)

#define PP_TEMPLATE "pool/fractional/start.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ assigns \nothing;
    ensures PPI_REAL(pp_same)(\result, PP_NAME(pp_held)(value)); */
static REAL PP_NAME(held)(REAL value)
{
    return PP_NAME(ppi_widen)(PP_NAME(ppi_narrow)(value));
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_countable)(value)
      ? \result == PP_JOIN(pp_whole, PP_NAME(pp_real))(value) : \result == -1; */
static int64_t PP_NAME(whole_part)(REAL value)
{
    int64_t whole = PPI_REAL(ppi_truncate)(value, -1, INT32_MAX);
    return whole < INT32_MAX ? whole : -1;
}

int64_t PP_NAME(pp_fractional_start)(PP_T sample, int64_t room, int64_t count, int64_t window)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    REAL u = PP_NAME(ppi_widen)(sample);
    bool in_unit_range = u >= 0 && u < 1;
    if (!in_unit_range || room < 0 || window < 0 || window >= count)
        return -1;
    if (window == count - 1)
        return room;
    REAL pace = PP_NAME(held)(PP_NAME(held)((REAL)room) / PP_NAME(held)((REAL)(count - 1)));
    REAL steps = PP_NAME(held)(PP_NAME(held)((REAL)window) + u);
    int64_t origin = PP_NAME(whole_part)(PP_NAME(held)(u * pace));
    int64_t start = PP_NAME(whole_part)(PP_NAME(held)(steps * pace)) - origin;
    return origin < 0 || start < 0 || start > room ? -1 : start;
}

#endif
