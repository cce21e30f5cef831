#include "shape/pool_count.h"

#include "core/arithmetic.h"
#include "spec/trusted/libm.h"

/* No count of a bounded line reaches this, in float or otherwise. */
#define COUNT_LIMIT (8 * PP_MAX_POOL_EXTENT)

int64_t ppi_room(ppi_line line)
{
    return line.input + line.pad_begin + line.pad_end - line.span;
}

/*@ assigns \nothing;
    ensures -COUNT_LIMIT <= \result <= COUNT_LIMIT; */
static int64_t count_of(float whole)
{
    return ppi_truncate_f32(whole, -COUNT_LIMIT, COUNT_LIMIT);
}

/*@ assigns \nothing; */
static float rounded(float value, bool up)
{
    return up ? ceilf(value) : floorf(value);
}

/*@ requires 1 <= b;
    assigns \nothing;
    ensures 0 <= a ? 0 <= \result <= a : a <= \result <= 0; */
static int64_t divide_toward_zero(int64_t a, int64_t b)
{
    return a < 0 ? ppi_divide_up(a, b) : ppi_divide_down(a, b);
}

/*@ requires ppi_line_bounded(line);
    assigns \nothing;
    ensures -COUNT_LIMIT <= \result; */
static int64_t count_all(int32_t quotient, ppi_line line, bool ceil_mode)
{
    int64_t room = ppi_room(line);
    if (quotient == PP_QUOTIENT_FLOAT)
        return count_of(rounded((float)room / (float)line.stride, ceil_mode)) + 1;
    if (quotient == PP_QUOTIENT_FLOAT_COUNT)
        return count_of(rounded(1.0f + (float)room / (float)line.stride, ceil_mode));
    if (ceil_mode)
        return ppi_divide_up(room, line.stride) + 1;
    if (quotient == PP_QUOTIENT_TRUNCATED)
        return divide_toward_zero(room, line.stride) + 1;
    if (quotient == PP_QUOTIENT_TRUNCATED_COUNT)
        return divide_toward_zero(room + line.stride, line.stride);
    return ppi_divide_down(room, line.stride) + 1;
}

/*@ assigns \nothing; */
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

int64_t ppi_count_from_pads(pp_pool_policy policy, ppi_line line, bool ceil_mode, bool padded)
{
    int64_t count = count_all(policy.quotient, line, ceil_mode);
    if (!drops(policy.last_window, ceil_mode, padded))
        return count;

    int64_t input_end = line.input + line.pad_begin;
    int64_t starting_inside = ppi_divide_up(input_end, line.stride);
    if (policy.last_window == PP_LAST_WINDOW_DROP_ALL_IN_CEIL)
        return count > starting_inside ? starting_inside : count;
    if (policy.quotient == PP_QUOTIENT_FLOAT_COUNT) {
        float last = (float)count - 1.0f;
        return last * (float)line.stride >= (float)input_end ? count_of(last) : count;
    }
    return count > starting_inside ? count - 1 : count;
}

int64_t ppi_count_automatic(pp_pool_policy policy, ppi_line line, int32_t padding)
{
    bool in_float = policy.quotient == PP_QUOTIENT_FLOAT_COUNT;
    if (padding == PP_PADDING_VALID) {
        if (in_float)
            return count_of(ceilf(((float)ppi_room(line) + 1.0f) / (float)line.stride));
        return count_all(policy.quotient, line, false);
    }
    bool up = padding == PP_PADDING_SAME_UPPER || policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS;
    if (in_float)
        return count_of(rounded((float)line.input / (float)line.stride, up));
    return up ? ppi_divide_up(line.input, line.stride) : ppi_divide_down(line.input, line.stride);
}
