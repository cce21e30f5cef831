/* MAX-TIE and MAX-NAN, lane by lane. */
#ifndef POOLPROOF_FAST_BLOCKED_REPLACES_H
#define POOLPROOF_FAST_BLOCKED_REPLACES_H

#include "core/maximum.h"
#include "spec/trusted/vector.h"

/* The lanes in which a tap replaces the running maximum. */
/*@ assigns \nothing; */
PPI_INLINE ppi_mask ppi_vreplaces(ppi_max_rule rule, ppi_v_f32 tap, ppi_v_f32 best)
{
    ppi_mask takes =
        rule.tie == PP_TIE_LAST ? ppi_vat_least_f32(tap, best) : ppi_vabove_f32(tap, best);
    ppi_mask tap_is_nan = ppi_vunordered_f32(tap, tap);
    ppi_mask best_is_nan = ppi_vunordered_f32(best, best);
    if (rule.nan == PP_NAN_FIRST_WINS)
        return ppi_mask_or(takes, ppi_mask_and_not(tap_is_nan, best_is_nan));
    if (rule.nan == PP_NAN_LAST_WINS)
        return ppi_mask_or(takes, tap_is_nan);
    if (rule.nan == PP_NAN_LOSES)
        return ppi_mask_or(takes, ppi_mask_and_not(best_is_nan, tap_is_nan));
    if (rule.nan == PP_NAN_RESETS)
        return ppi_mask_or(takes, ppi_vunordered_f32(tap, best));
    return takes;
}

#endif
