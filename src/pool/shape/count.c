#include "pool/shape/count.h"

#include "core/arithmetic.h"
#include "spec/trusted/libm.h"

int64_t ppi_room(ppi_line line)
{
    return line.input + line.pad_begin + line.pad_end - line.span;
}

/*@ assigns \nothing;
    ensures -PP_COUNT_LIMIT <= \result <= PP_COUNT_LIMIT && pp_is_count(whole, \result); */
static int64_t count_of(float whole)
{
    return ppi_truncate_f32(whole, -PP_COUNT_LIMIT, PP_COUNT_LIMIT);
}

/*@ assigns \nothing;
    ensures pp_same_f32(\result, pp_to_whole(value, up != 0)); */
static float rounded(float value, bool up)
{
    return up ? ceilf(value) : floorf(value);
}

/*@ assigns \nothing;
    ensures pp_float_quotient(up != 0, a, stride, \result);
    ensures -PP_COUNT_LIMIT <= \result <= PP_COUNT_LIMIT; */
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

/*@ requires 1 <= b;
    assigns \nothing;
    ensures \result == a / b;
    ensures 0 <= a ? 0 <= \result <= a : a <= \result <= 0; */
static int64_t divide_toward_zero(int64_t a, int64_t b)
{
    return a / b;
}

/*@ requires -PP_COUNT_LIMIT <= room <= PP_COUNT_LIMIT && 1 <= stride <= PP_MAX_POOL_EXTENT;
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

/*@ requires -PP_COUNT_LIMIT <= room <= PP_COUNT_LIMIT && 1 <= stride <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures pp_counts_all(quotient, ceil_mode != 0, room, stride, \result); */
static int64_t count_all(int32_t quotient, int64_t room, int64_t stride, bool ceil_mode)
{
    if (quotient == PP_QUOTIENT_FLOAT)
        return float_quotient(room, stride, ceil_mode) + 1;
    if (quotient == PP_QUOTIENT_FLOAT_COUNT)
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

int64_t ppi_count_from_pads(pp_pool_policy policy, ppi_line line, bool ceil_mode, bool padded)
{
    int64_t room = ppi_room(line);
    int64_t input_end = line.input + line.pad_begin;
    if (!drops(policy.last_window, ceil_mode, padded))
        return count_all(policy.quotient, room, line.stride, ceil_mode);
    if (policy.quotient == PP_QUOTIENT_FLOAT_COUNT &&
        policy.last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL)
        return kept_in_float(float_count(room, line.stride, ceil_mode), input_end, line.stride);
    int64_t all = count_all(policy.quotient, room, line.stride, ceil_mode);
    return kept(policy.last_window, all, input_end, line.stride);
}

int64_t ppi_count_automatic(pp_pool_policy policy, ppi_line line, int32_t padding)
{
    bool in_float = policy.quotient == PP_QUOTIENT_FLOAT_COUNT;
    if (padding == PP_PADDING_VALID) {
        if (in_float)
            return count_of(ceilf(((float)ppi_room(line) + 1.0f) / (float)line.stride));
        return count_all(policy.quotient, ppi_room(line), line.stride, false);
    }
    if (padding == PP_PADDING_SAME_UPPER || policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS)
        return in_float ? float_quotient(line.input, line.stride, true)
                        : ppi_divide_up(line.input, line.stride);
    return in_float ? float_quotient(line.input, line.stride, false)
                    : ppi_divide_down(line.input, line.stride);
}
