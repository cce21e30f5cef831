#include "pool/shape/line.h"

#include "core/arithmetic.h"
#include "core/status.h"
#include "pool/shape/count.h"

/* POOL-EXTENT. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> value <= PP_MAX_POOL_EXTENT; */
static pp_status check_extent(int32_t axis, int64_t value)
{
    if (value > PP_MAX_POOL_EXTENT)
        return ppi_refuse(PP_RULE_POOL_EXTENT, axis, value, PP_MAX_POOL_EXTENT);
    return ppi_ok();
}

/* POOL-ATTRIBUTES. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> 1 <= a.kernel && 1 <= a.stride; */
static PPI_IN_PLACE pp_status check_kernel_and_stride(const pp_pool_axis a, int32_t axis)
{
    if (a.kernel < 1)
        return ppi_refuse(PP_RULE_KERNEL, axis, a.kernel, 1);
    if (a.stride < 1)
        return ppi_refuse(PP_RULE_STRIDE, axis, a.stride, 1);
    return ppi_ok();
}

/*@ logic integer ppi_span_of(pp_pool_axis a) = (a.kernel - 1) * a.dilation + 1;
    predicate ppi_window_bounded(pp_pool_axis a) =
      1 <= a.kernel <= ppi_span_of(a) <= PP_MAX_POOL_EXTENT &&
      1 <= a.stride <= PP_MAX_POOL_EXTENT && 1 <= a.dilation <= PP_MAX_POOL_EXTENT;
    predicate ppi_pad_bounded(integer pad) = -PP_MAX_POOL_EXTENT <= pad <= PP_MAX_POOL_EXTENT; */

/* POOL-ATTRIBUTES and POOL-EXTENT. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.rule == PP_OK ==> ppi_window_bounded(pool->axis[axis]);
    ensures accepts: \result.rule == PP_OK <==> pp_legal_window(pool, axis); */
static pp_status check_window(const pp_pool *pool, int32_t axis)
{
    const pp_pool_axis a = pool->axis[axis];
    if (a.kernel < 1 || a.stride < 1)
        return check_kernel_and_stride(a, axis);
    if (a.dilation < 1)
        return ppi_refuse(PP_RULE_DILATION, axis, a.dilation, 1);
    int64_t span = ppi_size_sum(ppi_size_product(a.kernel - 1, a.dilation), 1);
    if (span < 0)
        return ppi_refuse(PP_RULE_OVERFLOW, axis, 0, INT64_MAX);
    if (span > PP_MAX_POOL_EXTENT)
        return check_extent(axis, span);
    return check_extent(axis, a.stride > PP_MAX_POOL_EXTENT ? a.stride : a.dilation);
}

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires ppi_window_bounded(pool->axis[axis]);
    assigns \nothing;
    ensures \result == pp_kernel_span(pool, axis);
    ensures pool->axis[axis].kernel <= \result <= PP_MAX_POOL_EXTENT; */
static int64_t span_of(const pp_pool *pool, int32_t axis)
{
    return (pool->axis[axis].kernel - 1) * pool->axis[axis].dilation + 1;
}

/* POOL-PADS. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires ppi_window_bounded(pool->axis[axis]);
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> pp_legal_pad(pool, axis, at_end != 0,
      at_end ? pool->axis[axis].pad_end : pool->axis[axis].pad_begin); */
static PPI_OWN_FRAME pp_status check_pad(const pp_pool *pool, int32_t axis, bool at_end)
{
    int32_t limit = pool->policy.pad_limit;
    int64_t pad = at_end ? pool->axis[axis].pad_end : pool->axis[axis].pad_begin;
    bool crops = limit == PP_PAD_LIMIT_CROP || limit == PP_PAD_LIMIT_CROP_BELOW_SPAN;
    int64_t lowest = at_end && crops ? -pool->axis[axis].stride : 0;
    int64_t highest = INT64_MAX;
    if (limit == PP_PAD_LIMIT_SIGNED)
        lowest = -PP_MAX_POOL_EXTENT;
    else if (limit == PP_PAD_LIMIT_BELOW_KERNEL)
        highest = pool->axis[axis].kernel - 1;
    else if (limit == PP_PAD_LIMIT_HALF_KERNEL)
        highest = pool->axis[axis].kernel / 2;
    else if (limit == PP_PAD_LIMIT_CROP_BELOW_SPAN)
        highest = span_of(pool, axis) - 1;

    if (pad < lowest)
        return ppi_refuse(PP_RULE_PAD_LOW, axis, pad, lowest);
    if (pad > highest)
        return ppi_refuse(PP_RULE_PAD_HIGH, axis, pad, highest);
    return check_extent(axis, pad);
}

/*@ predicate ppi_can_slide(pp_pool *pool, integer axis) =
      ppi_window_bounded(pool->axis[axis]) && pp_has_quotient(pool->policy.quotient) &&
      (pool->padding == PP_PADDING_EXPLICIT ==> ppi_pad_bounded(pool->axis[axis].pad_begin) &&
                                                ppi_pad_bounded(pool->axis[axis].pad_end)); */

/* All that can be refused before the windows are counted. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 1 <= input <= PP_MAX_POOL_EXTENT &&
      (pool->windows == PP_WINDOWS_ADAPTIVE ? 0 <= pool->axis[axis].output
       : pool->windows == PP_WINDOWS_GLOBAL || ppi_can_slide(pool, axis));
    ensures accepts: \result.rule == PP_OK <==> pp_legal_attributes(pool, axis, input); */
static PPI_OWN_FRAME pp_status check_axis(const pp_pool *pool, int32_t axis, int64_t input)
{
    if (input < 1)
        return ppi_refuse(PP_RULE_SIZE, axis + 2, input, 1);
    if (input > PP_MAX_POOL_EXTENT || pool->windows == PP_WINDOWS_GLOBAL)
        return check_extent(axis, input);
    if (pool->windows == PP_WINDOWS_ADAPTIVE) {
        int64_t output = pool->axis[axis].output;
        return output < 0 ? ppi_refuse(PP_RULE_ADAPTIVE_SIZE, axis, output, 0) : ppi_ok();
    }
    int32_t quotient = pool->policy.quotient;
    if (PPI_IS_SMALL && (quotient == PP_QUOTIENT_FLOAT || quotient == PP_QUOTIENT_FLOAT_COUNT))
        return ppi_refuse_left_out();
    pp_status status = check_window(pool, axis);
    if (status.rule != PP_OK || pool->padding != PP_PADDING_EXPLICIT)
        return status;
    status = check_pad(pool, axis, false);
    if (status.rule == PP_OK)
        status = check_pad(pool, axis, true);
    return status;
}

/* POOL-SAME. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires ppi_window_bounded(pool->axis[axis]) && 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures \result == pp_total_pad(pool, axis, input);
    ensures -PP_MAX_POOL_EXTENT <= \result < PP_MAX_POOL_EXTENT; */
static int64_t total_pad(const pp_pool *pool, int32_t axis, int64_t input)
{
    int64_t span = pool->policy.same_span == PP_SAME_SPAN_DILATED ? span_of(pool, axis)
                                                                  : pool->axis[axis].kernel;
    int64_t stride = pool->axis[axis].stride;
    int64_t last = ppi_divide_down(input - 1, stride);
    //@ assert last == (input - 1) / stride;
    int64_t total = ppi_scale(last, stride, last) + span - input;
    return total < 0 && pool->policy.same_total == PP_SAME_TOTAL_CLAMPED ? 0 : total;
}

typedef struct pad_pair {
    int64_t begin, end;
} pad_pair;

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires ppi_can_slide(pool, axis) && 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures ppi_pad_bounded(\result.begin) && ppi_pad_bounded(\result.end);
    ensures pads: \result.begin == pp_pad_begin(pool, axis, input) &&
      \result.end == pp_pad_end(pool, axis, input); */
static pad_pair pads_of(const pp_pool *pool, int32_t axis, int64_t input)
{
    if (pool->padding == PP_PADDING_EXPLICIT)
        return (pad_pair){pool->axis[axis].pad_begin, pool->axis[axis].pad_end};
    if (pool->padding == PP_PADDING_VALID)
        return (pad_pair){0, 0};
    int64_t total = total_pad(pool, axis, input);
    bool lower = pool->padding == PP_PADDING_SAME_LOWER &&
                 pool->policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS;
    int64_t halved = lower ? total + 1 : total;
    bool floors = halved < 0 && pool->policy.same_total != PP_SAME_TOTAL_TRUNCATED;
    int64_t begin = (floors ? halved - 1 : halved) / 2;
    return (pad_pair){begin, total - begin};
}

/* POOL-FIT, and POOL-NO-WINDOW where the count is negative. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES && 1 <= pool->axis[axis].stride;
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> 0 <= count && pp_kernel_fits(pool, axis, input, room); */
static PPI_OWN_FRAME pp_status check_fit(const pp_pool *pool, int32_t axis, int64_t input,
                                         int64_t room, int64_t count)
{
    int32_t fit = pool->policy.fit;
    const pp_pool_axis a = pool->axis[axis];
    if (fit == PP_FIT_EXACT && room >= 0 && room % a.stride != 0)
        return ppi_refuse(PP_RULE_EXACT_FIT, axis, room, a.stride);
    if (fit == PP_FIT_KERNEL && a.kernel > input)
        return ppi_refuse(PP_RULE_KERNEL_FIT, axis, a.kernel, input);
    if (fit == PP_FIT_DILATION && a.dilation > input)
        return ppi_refuse(PP_RULE_DILATION_FIT, axis, a.dilation, input);
    return count < 0 ? ppi_refuse(PP_RULE_NO_WINDOW, axis, room, 0) : ppi_ok();
}

/*@ requires \valid_read(pool) && 0 <= axes <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result <==> pool->padding == PP_PADDING_EXPLICIT && pp_any_pad(pool, axes); */
static bool has_explicit_pad(const pp_pool *pool, int32_t axes)
{
    /*@ loop invariant 0 <= axis <= axes && !pp_any_pad(pool, axis);
        loop assigns axis;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++)
        if (pool->axis[axis].pad_begin != 0 || pool->axis[axis].pad_end != 0)
            return pool->padding == PP_PADDING_EXPLICIT;
    return false;
}

/* POOL-NO-WINDOW. */
/*@ assigns \nothing;
    ensures \result <==> pp_refuses(no_window, count, room); */
static bool refuses_count(int32_t no_window, int64_t count, int64_t room)
{
    return (no_window == PP_NO_WINDOW_REFUSE && count < 1) ||
           (no_window == PP_NO_WINDOW_REFUSE_NEGATIVE && count < 0) ||
           (no_window == PP_NO_WINDOW_REFUSE_OVERSIZE && room < 0);
}

/* The number of windows, or -1 if the dialect refuses the axis for having none. */
/*@ requires \valid_read(pool) && 0 <= axes <= PP_MAX_SPATIAL_AXES;
    requires ppi_can_count(pool->policy.quotient, room, stride);
    assigns \nothing;
    ensures accepts: 0 <= \result <==> pp_keeps_count(pool, axes, input, room, input_end, stride);
    ensures size: \forall integer O;
      pp_sliding_size(pool, axes, input, room, input_end, stride, O) <==> 0 <= \result == O;
    ensures 0 <= \result ==> pp_sliding_size(pool, axes, input, room, input_end, stride, \result); */
static int64_t count_windows(const pp_pool *pool, int32_t axes, int64_t input, int64_t room,
                             int64_t input_end, int64_t stride)
{
    const pp_pool_policy *policy = &pool->policy;
    int64_t count = 0;
    if (pool->padding == PP_PADDING_EXPLICIT || policy->auto_size == PP_AUTO_SIZE_FROM_PADS)
        count = ppi_count_from_pads(policy, pool->ceil_mode, has_explicit_pad(pool, axes), room,
                                    input_end, stride);
    else
        count = ppi_count_automatic(policy, pool->padding, input, room, stride);
    //@ assert counted: pp_counts(pool, axes, input, room, input_end, stride, count);
    /*@ assert only: \forall integer other;
          pp_counts(pool, axes, input, room, input_end, stride, other) ==> other == count; */
    if (refuses_count(policy->no_window, count, room))
        return -1;
    return count < 0 ? 0 : count;
}

ppi_line ppi_whole_line(int64_t input)
{
    return (ppi_line){input, 1, input, 1, 1, input, 0, 0, false};
}

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires pool->windows == PP_WINDOWS_GLOBAL || pool->windows == PP_WINDOWS_ADAPTIVE;
    requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures ppi_line_bounded(\result) && \result.input == input && ppi_line_is(\result, pool, axis); */
static PPI_OWN_FRAME ppi_line covering_line(const pp_pool *pool, int32_t axis, int64_t input)
{
    if (pool->windows == PP_WINDOWS_GLOBAL)
        return ppi_whole_line(input);
    return (ppi_line){input, pool->axis[axis].output, 1, 1, 1, 1, 0, 0, true};
}

ppi_checked_line ppi_resolve_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input)
{
    ppi_checked_line result = {0};
    result.status = check_axis(pool, axis, input);
    if (result.status.rule != PP_OK)
        return result;
    if (pool->windows == PP_WINDOWS_GLOBAL || pool->windows == PP_WINDOWS_ADAPTIVE) {
        result.line = covering_line(pool, axis, input);
        return result;
    }
    const pad_pair pad = pads_of(pool, axis, input);
    int64_t span = span_of(pool, axis);
    int64_t room = input + pad.begin + pad.end - span;
    int64_t count =
        count_windows(pool, axes, input, room, input + pad.begin, pool->axis[axis].stride);
    const pp_pool_axis a = pool->axis[axis];
    result.line =
        (ppi_line){input, count, a.kernel, a.stride, a.dilation, span, pad.begin, pad.end, false};
    result.status = check_fit(pool, axis, input, room, count);
    return result;
}

ppi_checked_size ppi_unpooled_size(const pp_pool *pool, int32_t axis, int64_t input)
{
    pp_pool_axis a = pool->axis[axis];
    pp_status status = check_kernel_and_stride(a, axis);
    if (status.rule != PP_OK)
        return (ppi_checked_size){status, 0};
    if (input < 1)
        return (ppi_checked_size){ppi_refuse(PP_RULE_SIZE, axis + 2, input, 1), 0};
    int64_t lower_pad = a.pad_begin < a.pad_end ? a.pad_begin : a.pad_end;
    if (lower_pad < 0)
        return (ppi_checked_size){ppi_refuse(PP_RULE_PAD_LOW, axis, lower_pad, 0), 0};

    int64_t padded = ppi_size_sum(ppi_size_product(input - 1, a.stride), a.kernel);
    int64_t pads = ppi_size_sum(a.pad_begin, a.pad_end);
    if (padded < 0 || pads < 0)
        return (ppi_checked_size){ppi_refuse(PP_RULE_OVERFLOW, axis, 0, INT64_MAX), 0};
    if (padded <= pads)
        status = ppi_refuse(PP_RULE_UNPOOL_SIZE, axis, padded - pads, 1);
    return (ppi_checked_size){status, padded - pads};
}
