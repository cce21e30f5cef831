/* From the parameters of dldt's Pooling layer to a pp_pool, and its output. */
#include "systems/dldt/geometry.h"
#include "systems/dldt/options.h"

/* Automatic padding reads no pads. */
/*@ requires ppi_parameters_ok(p) && ppi_is_part(part) && 0 <= axis < axes;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_part(p.list, p.count, part, axes, axis);
    ensures (part == PP_KEY_PADS_BEGIN || part == PP_KEY_PADS_END) &&
      pp_dldt_padding(p.list, p.count) != PP_PADDING_EXPLICIT ==> \result.value == 0; */
static ppi_number part_on(ppi_parameters p, int32_t part, int64_t axes, int64_t axis)
{
    bool is_pad = part == PP_KEY_PADS_BEGIN || part == PP_KEY_PADS_END;
    if (is_pad && ppi_dldt_padding(p) != PP_PADDING_EXPLICIT)
        return ppi_dldt_constant(0);
    return ppi_dldt_given(p, part, axes - axis);
}

/*@ predicate first_axis_given(pp_dldt_parameter *p, integer n, integer axes) =
      0 <= pp_dldt_part(p, n, PP_KEY_KERNEL, axes, 0) &&
      0 <= pp_dldt_part(p, n, PP_KEY_STRIDES, axes, 0) &&
      0 <= pp_dldt_part(p, n, PP_KEY_PADS_BEGIN, axes, 0) &&
      0 <= pp_dldt_part(p, n, PP_KEY_PADS_END, axes, 0); */

/* The Engine finds a list too short only when it reads it, and the first axis shows that. */
/*@ requires ppi_parameters_ok(p) && 1 <= axes;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> first_axis_given(p.list, p.count, axes); */
static pp_status check_window(ppi_parameters p, int64_t axes)
{
    pp_status status = part_on(p, PP_KEY_KERNEL, axes, 0).status;
    status = ppi_first_refusal(status, part_on(p, PP_KEY_STRIDES, axes, 0).status);
    status = ppi_first_refusal(status, part_on(p, PP_KEY_PADS_BEGIN, axes, 0).status);
    return ppi_first_refusal(status, part_on(p, PP_KEY_PADS_END, axes, 0).status);
}

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_dldt_spare_pads_allowed(p.list, p.count); */
static pp_status check_spare_pads(ppi_parameters p)
{
    if (ppi_dldt_padding(p) == PP_PADDING_EXPLICIT || ppi_dldt_is_caffe(p))
        return ppi_ok();
    return ppi_first_refusal(ppi_dldt_given(p, PP_KEY_PADS_BEGIN, 1).status,
                             ppi_dldt_given(p, PP_KEY_PADS_END, 1).status);
}

/*@ predicate options_allowed(pp_dldt_parameter *p, integer n) = pp_dldt_spare_pads_allowed(p, n) &&
      0 <= pp_dldt_method(p, n) && INT32_MIN <= pp_dldt_exclude_pad(p, n); */

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> options_allowed(p.list, p.count); */
static pp_status check_options(ppi_parameters p)
{
    pp_status status = ppi_first_refusal(check_spare_pads(p), ppi_dldt_method(p).status);
    return ppi_first_refusal(status, ppi_dldt_exclude_pad(p).status);
}

/*@ requires ppi_parameters_ok(p) && 0 <= axis < axes;
    assigns \nothing;
    ensures pp_dldt_is_axis(p.list, p.count, axes, axis, \result);
    ensures ppi_dldt_axis(\result, pp_dldt_padding(p.list, p.count)); */
static pp_pool_axis axis_of(ppi_parameters p, int64_t axes, int64_t axis)
{
    pp_pool_axis found = {
        .kernel = part_on(p, PP_KEY_KERNEL, axes, axis).value,
        .stride = part_on(p, PP_KEY_STRIDES, axes, axis).value,
        .dilation = 1,
        .pad_begin = part_on(p, PP_KEY_PADS_BEGIN, axes, axis).value,
        .pad_end = part_on(p, PP_KEY_PADS_END, axes, axis).value,
    };
    return found;
}

/*@ assigns \nothing;
    ensures pp_dldt_has_defaults(\result);
    ensures \forall integer i; 0 <= i < 6 ==> pp_is_unit_axis(\result.axis[i]); */
static pp_pool defaults(void)
{
    pp_pool pool = {0};
    pp_status known_dialect = pp_pool_init(&pool, PP_POOL_DLDT_2019R1);
    (void)known_dialect;
    return pool;
}

/*@ requires ppi_parameters_ok(p) && 1 <= axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures described: pp_dldt_is_pool(p.list, p.count, axes, \result);
    ensures plain: ppi_dldt_pool(\result, axes); */
static pp_pool describe(ppi_parameters p, int64_t axes)
{
    pp_pool pool = defaults();
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant \forall integer i; 0 <= i < axis ==>
          pp_dldt_is_axis(p.list, p.count, axes, i, pool.axis[i]);
        loop invariant \forall integer i; 0 <= i < axis ==>
          ppi_dldt_axis(pool.axis[i], pp_dldt_padding(p.list, p.count));
        loop invariant \forall integer i; axis <= i < 6 ==> pp_is_unit_axis(pool.axis[i]);
        loop assigns axis, pool.axis[..];
        loop variant axes - axis; */
    for (int64_t axis = 0; axis < axes; axis++)
        pool.axis[axis] = axis_of(p, axes, axis);
    pool.padding = ppi_dldt_padding(p);
    pool.ceil_mode = ppi_dldt_rounds_up(p);
    pool.count_padding = ppi_dldt_exclude_pad(p).value == 0;
    return pool;
}

/*@ predicate axes_allowed(pp_dldt_parameter *p, integer n, pp_shape *input) =
      \forall integer axis; 0 <= axis < input->rank - 2 ==>
        pp_dldt_axis_allowed(p, n, input->rank - 2, axis, input->size[2 + axis]);
    predicate allowed_on(pp_dldt_parameter *p, integer n, pp_shape *input, integer axis) =
      pp_dldt_axis_allowed(p, n, input->rank - 2, axis, input->size[2 + axis]);
    lemma each_axis_allowed: \forall pp_dldt_parameter *p, integer n, axis, pp_shape *input;
      axes_allowed(p, n, input) && 0 <= axis < input->rank - 2 ==> allowed_on(p, n, input, axis);
    lemma one_axis_fits: \forall pp_dldt_parameter *p, integer n, axes, axis, I, pp_pool pool;
      pp_dldt_is_pool(p, n, axes, pool) && 0 <= axis < axes ==>
        (ppi_dldt_axis_fits(pool, axis, I) <==> pp_dldt_axis_allowed(p, n, axes, axis, I));
    lemma all_axes_fit: \forall pp_dldt_parameter *p, integer n, pp_shape *input, pp_pool pool;
      pp_dldt_is_pool(p, n, input->rank - 2, pool) ==>
        (ppi_dldt_axes_fit(pool, input) <==> axes_allowed(p, n, input)); */

/*@ requires ppi_parameters_ok(p) && \valid_read(input);
    assigns \nothing;
    ensures \result.rule == PP_OK <==> 3 <= input->rank <= 8 &&
      first_axis_given(p.list, p.count, input->rank - 2) && options_allowed(p.list, p.count);
    ensures \result.rule != PP_OK ==> !pp_dldt_allowed(p.list, p.count, input); */
static pp_status check_parameters(ppi_parameters p, const pp_shape *input)
{
    if (input->rank < 3)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, input->rank, 3);
    if (input->rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, input->rank, PP_MAX_RANK);
    pp_status status = check_window(p, input->rank - 2);
    //@ assert status.rule != PP_OK ==> !allowed_on(p.list, p.count, input, 0);
    //@ assert status.rule != PP_OK ==> !axes_allowed(p.list, p.count, input);
    return ppi_first_refusal(status, check_options(p));
}

pp_status pp_dldt_pool_shape(const pp_dldt_parameter *parameters, int64_t count,
                             const pp_shape *input, pp_dldt_layer *layer)
{
    ppi_parameters p = {parameters, count};
    pp_status status = check_parameters(p, input);
    if (status.rule != PP_OK)
        return status;

    pp_pool pool = describe(p, input->rank - 2);
    //@ assert ppi_dldt_axes_fit(pool, input) <==> axes_allowed(parameters, count, input);
    ppi_dldt_sizes found = ppi_dldt_infer(pool, input);
    if (found.status.rule == PP_OK) {
        pp_dldt_layer result = {
            .pool = pool,
            .geometry = ppi_dldt_geometry(pool, input, found.output, ppi_dldt_reports_same(p)),
            .method = (int32_t)ppi_dldt_method(p).value,
        };
        *layer = result;
    }
    return found.status;
}
