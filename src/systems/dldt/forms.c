#include "systems/dldt/forms.h"

/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS;
    assigns \nothing;
    ensures \result <==> pp_dldt_has(p.list, p.count, key); */
static bool has(ppi_parameters p, int32_t key)
{
    return ppi_dldt_value(p, key).length > 0;
}

/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS && 0 <= fallback <= INT32_MAX;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_number(p.list, p.count, key, fallback); */
static ppi_number optional(ppi_parameters p, int32_t key, int64_t fallback)
{
    return ppi_dldt_number(p, key, ppi_dldt_constant(fallback));
}

/* `missing` is the key to ask for if this one is absent. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_number(p.list, p.count, key, -1); */
static ppi_number required(ppi_parameters p, int32_t key, int32_t missing)
{
    ppi_number absent = ppi_dldt_refused(ppi_refuse(PP_RULE_DLDT_MISSING, missing, 0, 0));
    return ppi_dldt_number(p, key, absent);
}

/* The key's number, or `both` if that is 0 or absent. A bad `both` is an error even so. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS && ppi_at_least(both, 0);
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_unless_zero(p.list, p.count, key, both.value); */
static ppi_number unless_zero(ppi_parameters p, int32_t key, ppi_number both)
{
    ppi_number number = optional(p, key, 0);
    if (both.status.rule != PP_OK || number.value == 0)
        return both;
    return number;
}

/* An entry of the list [y, x], which takes its name from `key`. */
/*@ requires ppi_at_least(y, 0) && ppi_at_least(x, 0);
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_pair(y.value, x.value, from_last); */
static ppi_number pair(int32_t key, ppi_number y, ppi_number x, int64_t from_last)
{
    pp_status status = ppi_first_refusal(x.status, y.status);
    if (status.rule != PP_OK)
        return ppi_dldt_refused(status);
    if (from_last > 2)
        return ppi_dldt_refused(ppi_refuse(PP_RULE_DLDT_SHORT_LIST, key, 2, from_last));
    return ppi_dldt_constant(from_last == 2 ? y.value : x.value);
}

/*@ requires ppi_parameters_ok(p) && ppi_at_least(both, 0);
    requires 0 <= y_key < KEYS && 0 <= x_key < KEYS;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value ==
      pp_dldt_overridden(p.list, p.count, both.value, y_key, x_key, from_last); */
static ppi_number overridden(ppi_parameters p, int32_t key, ppi_number both, int32_t y_key,
                             int32_t x_key, int64_t from_last)
{
    return pair(key, unless_zero(p, y_key, both), unless_zero(p, x_key, both), from_last);
}

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_in_caffe(p.list, p.count, part, from_last); */
static ppi_number in_caffe(ppi_parameters p, int32_t part, int64_t from_last)
{
    if (part == PP_KEY_KERNEL)
        return overridden(p, PP_KEY_KERNEL_SIZE, required(p, PP_KEY_KERNEL_SIZE, PP_KEY_KERNEL),
                          PP_KEY_KERNEL_H, PP_KEY_KERNEL_W, from_last);
    if (part == PP_KEY_STRIDES)
        return overridden(p, PP_KEY_STRIDE, optional(p, PP_KEY_STRIDE, 1), PP_KEY_STRIDE_H,
                          PP_KEY_STRIDE_W, from_last);
    if (part == PP_KEY_PADS_BEGIN)
        return overridden(p, PP_KEY_PAD, optional(p, PP_KEY_PAD, 0), PP_KEY_PAD_H, PP_KEY_PAD_W,
                          from_last);
    return ppi_dldt_constant(0);
}

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_in_xy(p.list, p.count, part, from_last); */
static ppi_number in_xy(ppi_parameters p, int32_t part, int64_t from_last)
{
    if (part == PP_KEY_KERNEL)
        return pair(PP_KEY_KERNEL_X, required(p, PP_KEY_KERNEL_Y, PP_KEY_KERNEL_Y),
                    required(p, PP_KEY_KERNEL_X, PP_KEY_KERNEL_X), from_last);
    if (part == PP_KEY_STRIDES)
        return overridden(p, PP_KEY_STRIDE_X, ppi_dldt_constant(1), PP_KEY_STRIDE_Y,
                          PP_KEY_STRIDE_X, from_last);
    ppi_number top = optional(p, PP_KEY_PAD_Y, 0);
    ppi_number left = optional(p, PP_KEY_PAD_X, 0);
    if (part == PP_KEY_PADS_BEGIN)
        return pair(PP_KEY_PAD_X, top, left, from_last);
    return pair(PP_KEY_PAD_R, ppi_dldt_number(p, PP_KEY_PAD_B, top),
                ppi_dldt_number(p, PP_KEY_PAD_R, left), from_last);
}

/*@ requires ppi_parameters_ok(p) && ppi_is_part(part) && 1 <= from_last;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_in_lists(p.list, p.count, part, from_last); */
static ppi_number in_lists(ppi_parameters p, int32_t part, int64_t from_last)
{
    if (has(p, part))
        return ppi_dldt_listed(p, part, part == PP_KEY_STRIDES ? 1 : 0, from_last);
    if (part == PP_KEY_PADS_END && has(p, PP_KEY_PADS_BEGIN))
        return ppi_dldt_listed(p, PP_KEY_PADS_BEGIN, 0, from_last);
    return ppi_dldt_constant(part == PP_KEY_STRIDES ? 1 : 0);
}

bool ppi_dldt_is_caffe(ppi_parameters p)
{
    /* The Engine cannot tell an absent `kernel-x` from one of -1. */
    return !has(p, PP_KEY_KERNEL) && required(p, PP_KEY_KERNEL_X, PP_KEY_KERNEL_X).value == -1;
}

ppi_number ppi_dldt_given(ppi_parameters p, int32_t part, int64_t from_last)
{
    if (has(p, PP_KEY_KERNEL))
        return in_lists(p, part, from_last);
    if (ppi_dldt_is_caffe(p))
        return in_caffe(p, part, from_last);
    return in_xy(p, part, from_last);
}
