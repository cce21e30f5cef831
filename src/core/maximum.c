#ifndef PP_T
#include "core/maximum.h"

/* MAX-NAN, where the tap or the running maximum is NaN. */
/*@ assigns \nothing;
    ensures \result <==> (policy == PP_NAN_FIRST_WINS && !maximum_is_nan) ||
      (policy == PP_NAN_LAST_WINS && value_is_nan) || (policy == PP_NAN_LOSES && !value_is_nan) ||
      policy == PP_NAN_RESETS; */
static bool nan_replaces(int32_t policy, bool value_is_nan, bool maximum_is_nan)
{
    switch (policy) {
    case PP_NAN_FIRST_WINS:
        return !maximum_is_nan;
    case PP_NAN_LAST_WINS:
        return value_is_nan;
    case PP_NAN_LOSES:
        return !value_is_nan;
    default:
        return policy == PP_NAN_RESETS;
    }
}

#define PP_TEMPLATE "core/maximum.c"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#else

/*@ lemma PP_NAME(ppi_above_is_order): \forall PP_T a, b, c;
      PP_NAME(pp_above)(a, b) && !PP_NAME(pp_nan)(c) ==> !PP_NAME(pp_above)(b, a) &&
        (PP_NAME(pp_above)(a, c) || PP_NAME(pp_above)(c, b));
    // A new maximum v replaces what the last one, m, prevailed over.
    lemma PP_NAME(ppi_takes_over): \forall ppi_max_rule r, PP_T v, m, u;
      PP_NAN_FIRST_WINS <= r.nan <= PP_NAN_RESETS && PP_NAME(ppi_takes)(r, v, m) ==>
        PP_NAME(ppi_takes)(r, v, u) ||
        (PP_NAME(ppi_takes)(r, m, u) ? r.nan == PP_NAN_RESETS && PP_NAME(pp_nan)(m)
         : PP_NAME(ppi_takes)(r, u, m) || (r.nan == PP_NAN_STICKS && PP_NAME(pp_nan)(u))); */

#if PP_TYPE & (PP_HALVES | PP_FLOAT8S)
/*@ assigns \nothing;
    ensures \result == PP_NAME(pp_rank)(a); */
static int32_t PP_NAME(rank)(PP_T a)
{
    return a < PP_NAME(ppi_sign) ? a : PP_NAME(ppi_sign) - a;
}

#define IS_NAN(a) (((a) < PP_NAME(ppi_sign) ? (a) : (a)-PP_NAME(ppi_sign)) > PP_NAME(ppi_top))
#define ABOVE(a, b) (PP_NAME(rank)(a) > PP_NAME(rank)(b))
#else
#define IS_NAN(a) ((a) != (a))
#define ABOVE(a, b) ((a) > (b))
#endif

bool PP_NAME(ppi_replaces)(ppi_max_rule rule, PP_T value, PP_T maximum)
{
#if PP_TYPE & (PP_FLOATS | PP_FLOAT8S)
    bool value_is_nan = IS_NAN(value);
    bool maximum_is_nan = IS_NAN(maximum);
    if (value_is_nan || maximum_is_nan)
        return nan_replaces(rule.nan, value_is_nan, maximum_is_nan);
#endif
    if (rule.tie == PP_TIE_LAST)
        return !ABOVE(maximum, value);
    return ABOVE(value, maximum);
}

#undef IS_NAN
#undef ABOVE

/*@ assigns \nothing;
    ensures MAX_START: PP_NAME(pp_same)(\result, PP_NAME(pp_start_value)(start)); */
static PP_T PP_NAME(starting_value)(int32_t start)
{
#if PP_TYPE == PP_F64
    if (start == PP_START_LOWEST_FLOAT)
        return -0x1.fffffep127;
#endif
#if PP_TYPE & (PP_FLOATS | PP_FLOAT8S)
    return start == PP_START_FIRST_TAP ? PP_NAME(ppi_bottom) : PP_LOWEST;
#else
    (void)start;
    return PP_LOWEST;
#endif
}

PPI_IN_PLACE PP_NAME(ppi_best)
    PP_NAME(ppi_maximum)(ppi_max_rule rule, const PP_T *x, const ppi_grid g, const ppi_window w)
{
    bool has_start = rule.start != PP_START_FIRST_TAP;
    PP_NAME(ppi_best) best = {.value = PP_NAME(starting_value)(rule.start), .at = {.n = -1}};
    /*@ loop invariant ppi_scanning(w, t);
        loop invariant drawn: PP_NAME(ppi_drawn)(rule, x, g, w, best);
        loop invariant seen: best.found != 0 ==> ppi_scanned_before(w, best.at, t);
        loop invariant over_start: PP_NAME(ppi_over_start)(rule, x, g, w, best);
        loop invariant prevails: \forall pp_cell u; ppi_is_tap(w, u) && ppi_scanned_before(w, u, t) ==>
          PP_NAME(ppi_prevails)(rule, x, g, w, best, u);
        loop assigns t, best;
        loop variant ppi_taps_left(w, t); */
    for (pp_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        PP_T value = x[ppi_locate(g, t)];
        if ((!best.found && !has_start) || PP_NAME(ppi_replaces)(rule, value, best.value))
            best = (PP_NAME(ppi_best)){value, true, t};
    }
    return best;
}

#endif
