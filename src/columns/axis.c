#include "columns/axis.h"

#include "core/arithmetic.h"

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> 0 <= choice <= last; */
static pp_status check_choice(int32_t choice, int32_t last)
{
    if (choice < 0 || choice > last)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, choice, last);
    return ppi_ok();
}

pp_status ppi_check_columns_rank(int64_t rank, int64_t lowest, int64_t highest)
{
    if (rank < lowest)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, rank, lowest);
    if (rank > highest)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, rank, highest);
    return ppi_ok();
}

pp_status ppi_check_columns(const pp_columns *columns)
{
    const pp_columns op = *columns;
    /*@ loop invariant 0 <= i <= 4;
        loop invariant \forall integer j; 0 <= j < i ==>
          op.reserved[j] == 0 && op.policy.reserved[j] == 0;
        loop assigns i;
        loop variant 4 - i; */
    for (int i = 0; i < 4; i++) {
        int64_t given = op.reserved[i] != 0 ? op.reserved[i] : op.policy.reserved[i];
        if (given != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, given, 0);
    }

    pp_status status = check_choice(op.policy.count, PP_COLUMNS_COUNT_TRUNCATED);
    if (status.rule == PP_OK)
        status = check_choice(op.policy.pad, PP_COLUMNS_PAD_FLAG);
    if (status.rule == PP_OK)
        status = check_choice(op.policy.destination, PP_COLUMNS_ACCUMULATE);
    if (status.rule == PP_OK)
        status = check_choice(op.policy.partial_sum, PP_COLUMNS_SUM_IN_ELEMENT);
    return status;
}

/* COL-ATTRIBUTES */
/*@ requires axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_col_attributes(pad_policy, given, size); */
static pp_status check_attributes(int32_t pad_policy, pp_columns_axis given, int32_t axis,
                                  int64_t size)
{
    if (given.kernel < 1)
        return ppi_refuse(PP_RULE_KERNEL, axis, given.kernel, 1);
    if (given.stride < 1)
        return ppi_refuse(PP_RULE_STRIDE, axis, given.stride, 1);
    if (given.dilation < 1)
        return ppi_refuse(PP_RULE_DILATION, axis, given.dilation, 1);
    int64_t lower_pad = given.pad_begin < given.pad_end ? given.pad_begin : given.pad_end;
    if (pad_policy == PP_COLUMNS_PAD_CELLS && lower_pad < 0)
        return ppi_refuse(PP_RULE_PAD_LOW, axis, lower_pad, 0);
    if (size < 0)
        return ppi_refuse(PP_RULE_SIZE, axis + 2, size, 0);
    return ppi_ok();
}

/* COL-PADS: the same attributes, with the pads in cells. */
/*@ requires 0 <= reach == (given.kernel - 1) * given.dilation;
    assigns \nothing;
    ensures \result.kernel == given.kernel && \result.stride == given.stride &&
      \result.dilation == given.dilation;
    ensures \result.pad_begin == pp_col_begin(policy, given);
    ensures \result.pad_end == pp_col_end(policy, given); */
static pp_columns_axis resolve_pads(pp_columns_policy policy, pp_columns_axis given, int64_t reach)
{
    if (policy.pad == PP_COLUMNS_PAD_FLAG) {
        int64_t total = given.pad_begin != 0 ? reach : 0;
        given.pad_begin = total - total / 2;
        given.pad_end = total / 2;
    }
    return given;
}

/* -1 where it does not fit. */
/*@ assigns \nothing;
    ensures \result == (pad == INT64_MIN ? -1 : \abs(pad)); */
static int64_t magnitude(int64_t pad)
{
    if (pad == INT64_MIN)
        return -1;
    return pad < 0 ? -pad : pad;
}

/* The number of the last window, which is negative if there is none. */
/*@ requires 1 <= stride && INT64_MIN < room;
    assigns \nothing;
    ensures \result <= 0 || (\result <= room && \result * stride <= room);
    ensures -1 <= \result ==> \result + 1 == pp_col_count(count_policy, room, stride);
    ensures count_policy != PP_COLUMNS_COUNT_TRUNCATED ==>
      (-1 <= \result <==> -stride <= room) && (0 <= \result <==> 0 <= room);
    ensures count_policy == PP_COLUMNS_COUNT_TRUNCATED ==> -1 <= \result; */
static int64_t last_window(int32_t count_policy, int64_t room, int64_t stride)
{
    if (count_policy == PP_COLUMNS_COUNT_TRUNCATED && room < 0)
        return room > -stride ? 0 : -1;
    return ppi_divide_down(room, stride);
}

/*@ requires rule != PP_OK;
    assigns \nothing;
    ensures \result.status.rule != PP_OK; */
static ppi_checked_slide refusal(int32_t rule, int32_t axis, int64_t value, int64_t limit)
{
    ppi_checked_slide result = {.status = ppi_refuse(rule, axis, value, limit)};
    return result;
}

ppi_checked_slide ppi_slide_along(pp_columns_policy policy, pp_columns_axis given, int32_t axis,
                                  int64_t size)
{
    pp_status status = check_attributes(policy.pad, given, axis, size);
    if (status.rule != PP_OK)
        return refusal(status.rule, status.axis, status.value, status.limit);
    int64_t reach = ppi_size_product(given.kernel - 1, given.dilation);
    if (reach < 0)
        return refusal(PP_RULE_OVERFLOW, axis, 0, INT64_MAX);

    pp_columns_axis a = resolve_pads(policy, given, reach);
    int64_t pads = ppi_size_sum(magnitude(a.pad_begin), magnitude(a.pad_end));
    int64_t extent = ppi_size_sum(ppi_size_sum(size, pads), reach);
    if (extent < 0 || extent == INT64_MAX)
        return refusal(PP_RULE_OVERFLOW, axis, 0, INT64_MAX);

    int64_t room = size + a.pad_begin + a.pad_end - reach - 1;
    int64_t windows = last_window(policy.count, room, a.stride) + 1;
    int64_t fewest = policy.count == PP_COLUMNS_COUNT_POSITIVE ? 1 : 0;
    if (windows < fewest)
        return refusal(PP_RULE_NO_WINDOW, axis, windows, fewest);

    ppi_checked_slide result = {
        status, {size, a.kernel, a.stride, a.dilation, a.pad_begin, windows}, a.pad_end};
    return result;
}

int64_t ppi_count_product(int64_t a, int64_t b)
{
    return ppi_size_product(a, b);
}
