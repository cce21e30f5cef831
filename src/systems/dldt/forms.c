#include "systems/dldt/forms.h"

/*@ assigns \nothing; */
static ppi_number constant(int64_t value)
{
    ppi_number number = {ppi_ok(), value};
    return number;
}

/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing; */
static ppi_number optional(ppi_parameters parameters, int32_t key, int64_t fallback)
{
    return ppi_dldt_number(parameters, key, 0, constant(fallback));
}

/* `missing` is the key to ask for if this one is absent. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing; */
static ppi_number required(ppi_parameters parameters, int32_t key, int32_t missing)
{
    ppi_number absent = {ppi_refuse(PP_RULE_DLDT_MISSING, missing, 0, 0), 0};
    return ppi_dldt_number(parameters, key, 0, absent);
}

/* The key's number, or `fallback` if that is 0 or absent. A bad fallback is an error even so. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing; */
static ppi_number unless_zero(ppi_parameters parameters, int32_t key, ppi_number fallback)
{
    ppi_number number = optional(parameters, key, 0);
    bool unset = number.status.rule == PP_OK && number.value == 0;
    bool falls_back = unset || fallback.status.rule != PP_OK;
    return falls_back ? fallback : number;
}

/*@ assigns \nothing;
    ensures ppi_list_ok(\result); */
static ppi_list pair(int32_t key, ppi_number y, ppi_number x)
{
    ppi_list list = {.status = x.status, .key = key, .count = 2};
    if (x.status.rule == PP_OK)
        list.status = y.status;
    list.entry[0] = y.value;
    list.entry[1] = x.value;
    return list;
}

/*@ requires ppi_parameters_ok(parameters) && 0 <= h_key < KEYS && 0 <= w_key < KEYS;
    assigns \nothing;
    ensures ppi_list_ok(\result); */
static ppi_list overridden(ppi_parameters parameters, int32_t key, ppi_number both, int32_t h_key,
                           int32_t w_key)
{
    return pair(key, unless_zero(parameters, h_key, both), unless_zero(parameters, w_key, both));
}

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_lists_ok(\result); */
static ppi_dldt_window caffe_form(ppi_parameters p)
{
    ppi_number kernel = required(p, KEY_KERNEL_SIZE, KEY_KERNEL);
    ppi_dldt_window window = {
        overridden(p, KEY_KERNEL_SIZE, kernel, KEY_KERNEL_H, KEY_KERNEL_W),
        overridden(p, KEY_STRIDE, optional(p, KEY_STRIDE, 1), KEY_STRIDE_H, KEY_STRIDE_W),
        overridden(p, KEY_PAD, optional(p, KEY_PAD, 0), KEY_PAD_H, KEY_PAD_W),
        pair(KEY_PAD, constant(0), constant(0)),
        true,
    };
    return window;
}

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_lists_ok(\result); */
static ppi_dldt_window xy_form(ppi_parameters p)
{
    ppi_number top = optional(p, KEY_PAD_Y, 0);
    ppi_number left = optional(p, KEY_PAD_X, 0);
    ppi_dldt_window window = {
        pair(KEY_KERNEL_X, required(p, KEY_KERNEL_Y, KEY_KERNEL_Y),
             required(p, KEY_KERNEL_X, KEY_KERNEL_X)),
        overridden(p, KEY_STRIDE_X, constant(1), KEY_STRIDE_Y, KEY_STRIDE_X),
        pair(KEY_PAD_X, top, left),
        pair(KEY_PAD_R, optional(p, KEY_PAD_B, top.value), optional(p, KEY_PAD_R, left.value)),
        false,
    };
    return window;
}

/* A list as long as the kernel, of one value. */
/*@ requires ppi_list_ok(kernel);
    assigns \nothing;
    ensures ppi_list_ok(\result); */
static ppi_list repeated(ppi_list kernel, int64_t value)
{
    ppi_list list = kernel;
    /*@ loop invariant 0 <= i && ppi_list_ok(list);
        loop assigns i, list;
        loop variant PP_DLDT_MAX_LIST - i; */
    for (int i = 0; i < PP_DLDT_MAX_LIST; i++)
        list.entry[i] = value;
    return list;
}

/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS && ppi_list_ok(fallback);
    assigns \nothing;
    ensures ppi_list_ok(\result); */
static ppi_list list_or(ppi_parameters parameters, int32_t key, int64_t lowest, ppi_list fallback)
{
    ppi_list list = ppi_dldt_list(parameters, key, lowest);
    return list.count == 0 ? fallback : list;
}

/*@ requires ppi_parameters_ok(p) && ppi_list_ok(kernel);
    assigns \nothing;
    ensures ppi_lists_ok(\result); */
static ppi_dldt_window list_form(ppi_parameters p, ppi_list kernel)
{
    ppi_list pad_begin = list_or(p, KEY_PADS_BEGIN, 0, repeated(kernel, 0));
    ppi_dldt_window window = {
        kernel,    list_or(p, KEY_STRIDES, 1, repeated(kernel, 1)),
        pad_begin, list_or(p, KEY_PADS_END, 0, pad_begin),
        false,
    };
    return window;
}

ppi_dldt_window ppi_dldt_read_window(ppi_parameters parameters)
{
    ppi_list kernel = ppi_dldt_list(parameters, KEY_KERNEL, 0);
    if (kernel.count > 0)
        return list_form(parameters, kernel);
    /* The Engine cannot tell an absent `kernel-x` from one of -1. */
    ppi_number width = ppi_dldt_number(parameters, KEY_KERNEL_X, -1, constant(-1));
    if (width.status.rule == PP_OK && width.value == -1)
        return caffe_form(parameters);
    return xy_form(parameters);
}
