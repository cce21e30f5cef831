#include "pool/shape/line.h"

#include "core/arithmetic.h"
#include "core/status.h"
#include "pool/shape/count.h"

/*@ assigns \nothing;
    ensures \result.rule != PP_OK; */
static pp_status too_large(int32_t axis, int64_t value)
{
    return ppi_refuse(PP_RULE_POOL_EXTENT, axis, value, PP_MAX_POOL_EXTENT);
}

/* POOL-ATTRIBUTES. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK ==> 1 <= a.kernel && 1 <= a.stride; */
static pp_status check_kernel_and_stride(pp_pool_axis a, int32_t axis)
{
    if (a.kernel < 1)
        return ppi_refuse(PP_RULE_KERNEL, axis, a.kernel, 1);
    if (a.stride < 1)
        return ppi_refuse(PP_RULE_STRIDE, axis, a.stride, 1);
    return ppi_ok();
}

/* POOL-ATTRIBUTES and POOL-EXTENT. The line has no pads and no output yet. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_line_bounded(\result.line) && ppi_line_slides(\result.line, pool, axis) &&
      \result.line.input == input && \result.line.kernel <= \result.line.span &&
      \result.line.pad_begin == 0 && \result.line.pad_end == 0; */
static ppi_checked_line bare_line(const pp_pool *pool, int32_t axis, int64_t input)
{
    pp_pool_axis a = pool->axis[axis];
    pp_status status = check_kernel_and_stride(a, axis);
    if (status.rule != PP_OK)
        return (ppi_checked_line){.status = status};
    if (a.dilation < 1)
        return (ppi_checked_line){.status = ppi_refuse(PP_RULE_DILATION, axis, a.dilation, 1)};
    int64_t span = ppi_size_sum(ppi_size_product(a.kernel - 1, a.dilation), 1);
    if (span < 0)
        return (ppi_checked_line){.status = ppi_refuse(PP_RULE_OVERFLOW, axis, 0, INT64_MAX)};
    if (span > PP_MAX_POOL_EXTENT)
        status = too_large(axis, span);
    else if (a.stride > PP_MAX_POOL_EXTENT)
        status = too_large(axis, a.stride);
    else if (a.dilation > PP_MAX_POOL_EXTENT)
        status = too_large(axis, a.dilation);
    return (ppi_checked_line){status,
                              {input, 0, a.kernel, a.stride, a.dilation, span, 0, 0, false}};
}

/* POOL-PADS. */
/*@ requires ppi_line_bounded(line);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> -PP_MAX_POOL_EXTENT <= pad <= PP_MAX_POOL_EXTENT; */
static pp_status check_pad(int32_t limit, ppi_line line, int32_t axis, int64_t pad, bool at_end)
{
    bool crops = limit == PP_PAD_LIMIT_CROP || limit == PP_PAD_LIMIT_CROP_BELOW_SPAN;
    int64_t lowest = at_end && crops ? -line.stride : 0;
    int64_t highest = INT64_MAX;
    if (limit == PP_PAD_LIMIT_SIGNED)
        lowest = -PP_MAX_POOL_EXTENT;
    else if (limit == PP_PAD_LIMIT_BELOW_KERNEL)
        highest = line.kernel - 1;
    else if (limit == PP_PAD_LIMIT_HALF_KERNEL)
        highest = line.kernel / 2;
    else if (limit == PP_PAD_LIMIT_CROP_BELOW_SPAN)
        highest = line.span - 1;

    if (pad < lowest)
        return ppi_refuse(PP_RULE_PAD_LOW, axis, pad, lowest);
    if (pad > highest)
        return ppi_refuse(PP_RULE_PAD_HIGH, axis, pad, highest);
    return pad > PP_MAX_POOL_EXTENT ? too_large(axis, pad) : ppi_ok();
}

/* POOL-SAME. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires ppi_line_bounded(line) && ppi_line_slides(line, pool, axis) && line.kernel <= line.span;
    assigns \nothing;
    ensures \result == pp_total_pad(pool, axis, line.input);
    ensures -PP_MAX_POOL_EXTENT <= \result < PP_MAX_POOL_EXTENT; */
static int64_t total_pad(const pp_pool *pool, int32_t axis, ppi_line line)
{
    int64_t span =
        pool->policy.same_span == PP_SAME_SPAN_DILATED ? line.span : pool->axis[axis].kernel;
    int64_t last = ppi_divide_down(line.input - 1, line.stride);
    //@ assert last == (line.input - 1) / line.stride;
    int64_t total = ppi_scale(last, line.stride, last) + span - line.input;
    return total < 0 && pool->policy.same_total == PP_SAME_TOTAL_CLAMPED ? 0 : total;
}

/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_line_bounded(\result.line) &&
      \result.line.input == input && ppi_line_slides(\result.line, pool, axis);
    ensures pads: \result.status.rule == PP_OK ==>
      \result.line.pad_begin == pp_pad_begin(pool, axis, input) &&
      \result.line.pad_end == pp_pad_end(pool, axis, input); */
static ppi_checked_line padded_line(const pp_pool *pool, int32_t axis, int64_t input)
{
    ppi_checked_line result = bare_line(pool, axis, input);
    if (result.status.rule != PP_OK || pool->padding == PP_PADDING_VALID)
        return result;

    int64_t begin = pool->axis[axis].pad_begin;
    int64_t end = pool->axis[axis].pad_end;
    if (pool->padding == PP_PADDING_EXPLICIT) {
        int32_t limit = pool->policy.pad_limit;
        result.status = ppi_first_refusal(check_pad(limit, result.line, axis, begin, false),
                                          check_pad(limit, result.line, axis, end, true));
    } else {
        int64_t total = total_pad(pool, axis, result.line);
        bool lower = pool->padding == PP_PADDING_SAME_LOWER &&
                     pool->policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS;
        int64_t halved = lower ? total + 1 : total;
        bool floors = halved < 0 && pool->policy.same_total != PP_SAME_TOTAL_TRUNCATED;
        begin = (floors ? halved - 1 : halved) / 2;
        end = total - begin;
    }
    result.line.pad_begin = begin;
    result.line.pad_end = end;
    return result;
}

/* POOL-FIT. */
/*@ requires ppi_line_bounded(line);
    assigns \nothing; */
static pp_status check_fit(int32_t fit, ppi_line line, int32_t axis)
{
    int64_t room = ppi_room(line);
    if (fit == PP_FIT_EXACT && room >= 0 &&
        ppi_divide_down(room, line.stride) != ppi_divide_up(room, line.stride))
        return ppi_refuse(PP_RULE_EXACT_FIT, axis, room, line.stride);
    if (fit == PP_FIT_KERNEL && line.kernel > line.input)
        return ppi_refuse(PP_RULE_KERNEL_FIT, axis, line.kernel, line.input);
    if (fit == PP_FIT_DILATION && line.dilation > line.input)
        return ppi_refuse(PP_RULE_DILATION_FIT, axis, line.dilation, line.input);
    return ppi_ok();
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
/*@ requires \valid_read(pool) && 0 <= axes <= PP_MAX_SPATIAL_AXES && ppi_line_bounded(line);
    assigns \nothing;
    ensures 0 <= \result ==> pp_sliding_size(pool, axes, line.input, ppi_room_of(line),
                                              line.input + line.pad_begin, line.stride, \result); */
static int64_t count_windows(const pp_pool *pool, ppi_line line, int32_t axes)
{
    pp_pool_policy policy = pool->policy;
    int64_t count = 0;
    if (pool->padding == PP_PADDING_EXPLICIT || policy.auto_size == PP_AUTO_SIZE_FROM_PADS)
        count = ppi_count_from_pads(policy, line, pool->ceil_mode, has_explicit_pad(pool, axes));
    else
        count = ppi_count_automatic(policy, line, pool->padding);
    /*@ assert counted: pp_counts(pool, axes, line.input, ppi_room_of(line),
                                   line.input + line.pad_begin, line.stride, count); */
    if (refuses_count(policy.no_window, count, ppi_room(line)))
        return -1;
    return count < 0 ? 0 : count;
}

/*@ requires \valid_read(pool) && 0 <= axis < axes <= PP_MAX_SPATIAL_AXES;
    requires pool->windows != PP_WINDOWS_GLOBAL && pool->windows != PP_WINDOWS_ADAPTIVE;
    requires 1 <= input <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_line_bounded(\result.line) && \result.line.input == input && 0 <= \result.line.output &&
      ppi_line_is(\result.line, pool, axis);
    ensures size: \result.status.rule == PP_OK ==>
      pp_axis_size(pool, axes, axis, input, \result.line.output); */
static ppi_checked_line sliding_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input)
{
    ppi_checked_line result = padded_line(pool, axis, input);
    if (result.status.rule != PP_OK)
        return result;
    int64_t count = count_windows(pool, result.line, axes);
    result.status = check_fit(pool->policy.fit, result.line, axis);
    if (result.status.rule == PP_OK && count < 0)
        result.status = ppi_refuse(PP_RULE_NO_WINDOW, axis, ppi_room(result.line), 0);
    result.line.output = count;
    return result;
}

ppi_line ppi_whole_line(int64_t input)
{
    return (ppi_line){input, 1, input, 1, 1, input, 0, 0, false};
}

ppi_checked_line ppi_resolve_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input)
{
    if (input < 1)
        return (ppi_checked_line){.status = ppi_refuse(PP_RULE_SIZE, axis + 2, input, 1)};
    if (input > PP_MAX_POOL_EXTENT)
        return (ppi_checked_line){.status = too_large(axis, input)};
    if (pool->windows == PP_WINDOWS_GLOBAL)
        return (ppi_checked_line){ppi_ok(), ppi_whole_line(input)};
    if (pool->windows != PP_WINDOWS_ADAPTIVE)
        return sliding_line(pool, axis, axes, input);

    int64_t output = pool->axis[axis].output;
    if (output < 0)
        return (ppi_checked_line){.status = ppi_refuse(PP_RULE_ADAPTIVE_SIZE, axis, output, 0)};
    return (ppi_checked_line){ppi_ok(), {input, output, 1, 1, 1, 1, 0, 0, true}};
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
