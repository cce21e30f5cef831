#include "pool/shape/count.h"

#include "core/arithmetic.h"
#include "core/frames.h"
#include "spec/trusted/libm.h"

/*@ assigns \nothing;
    ensures -PPI_COUNT_LIMIT <= \result <= PPI_COUNT_LIMIT && pp_is_count(whole, \result); */
static int64_t count_of(float whole)
{
    return ppi_truncate_f32(whole, -PPI_COUNT_LIMIT, PPI_COUNT_LIMIT);
}

/*@ assigns \nothing;
    ensures pp_same_f32(\result, pp_to_whole(value, up != 0)); */
static float rounded(float value, bool up)
{
    return up ? ceilf(value) : floorf(value);
}

/*@ assigns \nothing;
    ensures pp_float_quotient(up != 0, a, stride, \result);
    ensures -PPI_COUNT_LIMIT <= \result <= PPI_COUNT_LIMIT; */
static int64_t float_quotient(int64_t a, int64_t stride, bool up)
{
    return count_of(rounded((float)a / (float)stride, up));
}

/*@ assigns \nothing;
    ensures pp_same_f32(\result, pp_dldt_count(ceil_mode != 0, room, stride)); */
static float float_count(int64_t room, int64_t stride, bool ceil_mode)
{
    return rounded(1.0f + (float)room / (float)stride, ceil_mode);
}

/*@ assigns \nothing;
    ensures DLDT_SIZE: pp_dldt_kept(count, input_end, stride, \result); */
static int64_t kept_in_float(float count, int64_t input_end, int64_t stride)
{
    if ((count - 1.0f) * (float)stride >= (float)input_end)
        return count_of(count - 1.0f);
    return count_of(count);
}

/*@ requires pp_has_quotient(quotient);
    assigns \nothing;
    ensures \result <==> quotient == PP_QUOTIENT_FLOAT_COUNT; */
static bool is_all_in_float(int32_t quotient)
{
    return !PPI_IS_SMALL && quotient == PP_QUOTIENT_FLOAT_COUNT;
}

/*@ requires 1 <= b;
    assigns \nothing;
    ensures \result == a / b;
    ensures 0 <= a ? 0 <= \result <= a : a <= \result <= 0; */
static int64_t divide_toward_zero(int64_t a, int64_t b)
{
    return a / b;
}

/*@ requires -PPI_COUNT_LIMIT <= room <= PPI_COUNT_LIMIT && 1 <= stride <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures POOL_SIZE: \result == pp_integer_count(quotient, ceil_mode != 0, room, stride); */
static int64_t all_in_integers(int32_t quotient, int64_t room, int64_t stride, bool ceil_mode)
{
    if (ceil_mode)
        return ppi_divide_up(room, stride) + 1;
    if (quotient == PP_QUOTIENT_TRUNCATED)
        return divide_toward_zero(room, stride) + 1;
    if (quotient == PP_QUOTIENT_TRUNCATED_COUNT)
        return divide_toward_zero(room + stride, stride);
    return ppi_divide_down(room, stride) + 1;
}

/*@ requires ppi_can_count(quotient, room, stride);
    assigns \nothing;
    ensures pp_counts_all(quotient, ceil_mode != 0, room, stride, \result); */
static int64_t count_all(int32_t quotient, int64_t room, int64_t stride, bool ceil_mode)
{
    if (!PPI_IS_SMALL && quotient == PP_QUOTIENT_FLOAT)
        return float_quotient(room, stride, ceil_mode) + 1;
    if (is_all_in_float(quotient))
        return count_of(float_count(room, stride, ceil_mode));
    return all_in_integers(quotient, room, stride, ceil_mode);
}

/*@ assigns \nothing;
    ensures \result <==> pp_drops(last_window, ceil_mode != 0, padded != 0); */
static bool drops(int32_t last_window, bool ceil_mode, bool padded)
{
    switch (last_window) {
    case PP_LAST_WINDOW_KEEP:
        return false;
    case PP_LAST_WINDOW_DROP:
        return true;
    case PP_LAST_WINDOW_DROP_IF_PADDED:
        return padded;
    default:
        return ceil_mode;
    }
}

/*@ requires 1 <= stride;
    assigns \nothing;
    ensures POOL_LAST_WINDOW: \result == pp_kept(last_window, count, input_end, stride); */
static int64_t kept(int32_t last_window, int64_t count, int64_t input_end, int64_t stride)
{
    int64_t starting_inside = ppi_divide_up(input_end, stride);
    if (count <= starting_inside)
        return count;
    return last_window == PP_LAST_WINDOW_DROP_ALL_IN_CEIL ? starting_inside : count - 1;
}

PPI_IN_PLACE int64_t ppi_count_from_pads(const pp_pool_policy *policy, bool ceil_mode, bool padded,
                                         int64_t room, int64_t input_end, int64_t stride)
{
    if (!drops(policy->last_window, ceil_mode, padded))
        return count_all(policy->quotient, room, stride, ceil_mode);
    if (is_all_in_float(policy->quotient) && policy->last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL)
        return kept_in_float(float_count(room, stride, ceil_mode), input_end, stride);
    int64_t all = count_all(policy->quotient, room, stride, ceil_mode);
    return kept(policy->last_window, all, input_end, stride);
}

PPI_IN_PLACE int64_t ppi_count_automatic(const pp_pool_policy *policy, int32_t padding,
                                         int64_t input, int64_t room, int64_t stride)
{
    bool in_float = is_all_in_float(policy->quotient);
    if (padding == PP_PADDING_VALID) {
        if (in_float)
            return count_of(ceilf(((float)room + 1.0f) / (float)stride));
        return count_all(policy->quotient, room, stride, false);
    }
    if (padding == PP_PADDING_SAME_UPPER || policy->auto_size != PP_AUTO_SIZE_LOWER_FLOORS)
        return in_float ? float_quotient(input, stride, true) : ppi_divide_up(input, stride);
    return in_float ? float_quotient(input, stride, false) : ppi_divide_down(input, stride);
}
