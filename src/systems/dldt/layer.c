/* From the parameters of dldt's Pooling layer to a pp_pool, and its output. */
#include "systems/dldt/forms.h"

typedef struct options {
    pp_status status;
    int32_t method, padding;
    bool ceil_mode, exclude_pad;
    bool reports_same_pads;
} options;

/* DLDT-AUTO-PAD */
/*@ requires pp_readable_string(auto_pad);
    assigns \nothing; */
static int32_t padding_named(pp_string auto_pad)
{
    if (ppi_dldt_is(auto_pad, WORD_VALID))
        return PP_PADDING_VALID;
    if (ppi_dldt_is(auto_pad, WORD_SAME_UPPER))
        return PP_PADDING_SAME_UPPER;
    if (ppi_dldt_is(auto_pad, WORD_SAME_LOWER))
        return PP_PADDING_SAME_LOWER;
    return PP_PADDING_EXPLICIT;
}

/* DLDT-ROUNDING */
/*@ requires ppi_parameters_ok(parameters);
    assigns \nothing; */
static bool rounds_up(ppi_parameters parameters)
{
    pp_string rounding = ppi_dldt_value(parameters, KEY_ROUNDING_HYPHEN);
    if (rounding.length < 0)
        rounding = ppi_dldt_value(parameters, KEY_ROUNDING_UNDERSCORE);
    return !ppi_dldt_is(rounding, WORD_FLOOR);
}

/* DLDT-METHOD */
/*@ requires ppi_parameters_ok(parameters);
    assigns \nothing; */
static options read_method(ppi_parameters parameters, bool caffe)
{
    options found = {.status = ppi_ok(), .method = PP_DLDT_MAX};
    pp_string method = ppi_dldt_value(parameters, caffe ? KEY_POOL : KEY_POOL_METHOD);
    if (method.length > 0 && !ppi_dldt_is(method, caffe ? WORD_CAFFE_MAX : WORD_MAX))
        found.method = PP_DLDT_AVERAGE;
    if (caffe)
        return found;

    ppi_number exclude_pad = ppi_dldt_flag(parameters, KEY_EXCLUDE_PAD);
    found.status = exclude_pad.status;
    found.exclude_pad = exclude_pad.value != 0;
    if (found.method == PP_DLDT_AVERAGE && !ppi_dldt_is(method, WORD_AVG))
        found.status = ppi_refuse(PP_RULE_DLDT_METHOD, KEY_POOL_METHOD, 0, 0);
    return found;
}

/*@ requires ppi_parameters_ok(parameters);
    assigns \nothing; */
static options read_options(ppi_parameters parameters, bool caffe)
{
    options found = read_method(parameters, caffe);
    pp_string auto_pad = ppi_dldt_value(parameters, KEY_AUTO_PAD);
    found.padding = padding_named(auto_pad);
    found.reports_same_pads = auto_pad.length >= 0 && found.padding != PP_PADDING_VALID;
    found.ceil_mode = rounds_up(parameters);
    return found;
}

/*@ assigns \nothing; */
static pp_status check_list(ppi_list list, int64_t axes)
{
    if (list.status.rule == PP_OK && list.count < axes)
        return ppi_refuse(PP_RULE_DLDT_SHORT_LIST, list.key, list.count, axes);
    return list.status;
}

/* The Engine finds a list too short only when it reads it, and automatic padding reads no pads. */
/*@ assigns \nothing; */
static pp_status check_window(ppi_dldt_window window, int64_t axes, bool reads_pads)
{
    pp_status status = check_list(window.kernel, axes);
    if (status.rule == PP_OK)
        status = check_list(window.stride, axes);
    if (window.caffe && !reads_pads)
        return status;
    if (status.rule == PP_OK)
        status = check_list(window.pad_begin, reads_pads ? axes : 0);
    if (status.rule == PP_OK)
        status = check_list(window.pad_end, reads_pads ? axes : 0);
    return status;
}

/* Lists are matched to axes from the last, which is 1. */
/*@ requires ppi_list_ok(list) && 1 <= from_last;
    assigns \nothing; */
static int64_t entry(ppi_list list, int64_t from_last)
{
    return from_last <= list.count ? list.entry[list.count - from_last] : 0;
}

/*@ requires ppi_lists_ok(window) && 1 <= from_last;
    assigns \nothing; */
static pp_pool_axis axis_of(ppi_dldt_window window, int64_t from_last, bool reads_pads)
{
    pp_pool_axis axis = {.dilation = 1};
    axis.kernel = entry(window.kernel, from_last);
    axis.stride = entry(window.stride, from_last);
    if (reads_pads) {
        axis.pad_begin = entry(window.pad_begin, from_last);
        axis.pad_end = entry(window.pad_end, from_last);
    }
    return axis;
}

/*@ assigns \nothing; */
static pp_pool defaults(void)
{
    pp_pool pool = {0};
    pp_status known_dialect = pp_pool_init(&pool, PP_POOL_DLDT_2019R1);
    (void)known_dialect;
    return pool;
}

/*@ requires ppi_lists_ok(window) && axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing; */
static pp_pool describe(ppi_dldt_window window, options given, int64_t axes)
{
    pp_pool pool = defaults();
    pool.padding = given.padding;
    pool.ceil_mode = given.ceil_mode;
    pool.count_padding = !given.exclude_pad;
    /*@ loop invariant 0 <= i; loop assigns i, pool; loop variant axes - i; */
    for (int64_t i = 0; i < axes; i++)
        pool.axis[i] = axis_of(window, axes - i, given.padding == PP_PADDING_EXPLICIT);
    return pool;
}

typedef struct inferred {
    pp_status status;
    pp_pool_geometry geometry;
} inferred;

/*@ requires \valid_read(input);
    assigns \nothing; */
static inferred infer(pp_pool pool, const pp_shape *input)
{
    pp_pool_geometry geometry = {0};
    pp_status status = pp_pool_shape(&pool, input, &geometry);
    inferred found = {status, geometry};
    return found;
}

/* DLDT-PADS: the Engine's pads come from a routine of their own, which ignores the size. */
/*@ requires \valid_read(input);
    assigns \nothing; */
static inferred infer_with_pads(pp_pool pool, const pp_shape *input, bool same_pads)
{
    inferred sized = infer(pool, input);
    if (sized.status.rule != PP_OK || !same_pads)
        return sized;
    pool.padding = PP_PADDING_SAME_UPPER;
    pool.policy.quotient = PP_QUOTIENT_EXACT;
    inferred padded = infer(pool, input);
    padded.geometry.output = sized.geometry.output;
    return padded;
}

pp_status pp_dldt_pool_shape(const pp_dldt_parameter *parameters, int64_t count,
                             const pp_shape *input, pp_dldt_layer *layer)
{
    if (input->rank < 3)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, input->rank, 3);
    if (input->rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, input->rank, PP_MAX_RANK);
    int64_t axes = input->rank - 2;

    ppi_parameters source = {parameters, count};
    ppi_dldt_window window = ppi_dldt_read_window(source);
    options given = read_options(source, window.caffe);
    pp_status status = check_window(window, axes, given.padding == PP_PADDING_EXPLICIT);
    if (status.rule != PP_OK)
        return status;
    if (given.status.rule != PP_OK)
        return given.status;

    pp_pool pool = describe(window, given, axes);
    inferred found = infer_with_pads(pool, input, given.reports_same_pads);
    if (found.status.rule == PP_OK) {
        pp_dldt_layer result = {.pool = pool, .geometry = found.geometry, .method = given.method};
        *layer = result;
    }
    return found.status;
}
