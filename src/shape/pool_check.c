#include "shape/pool_check.h"

#include "core/status.h"

/* Keeps the first refusal of a chain. */
/*@ assigns \nothing; */
static pp_status choice(pp_status so_far, int32_t value, int32_t last)
{
    if (so_far.rule != PP_OK || (0 <= value && value <= last))
        return so_far;
    return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, value, last);
}

/*@ assigns \nothing; */
static pp_status check_choices(pp_pool_policy policy, int32_t windows, int32_t padding)
{
    pp_status status = choice(ppi_ok(), windows, PP_WINDOWS_ADAPTIVE);
    status = choice(status, padding, PP_PADDING_SAME_LOWER);
    status = choice(status, policy.quotient, PP_QUOTIENT_FLOAT_COUNT);
    status = choice(status, policy.last_window, PP_LAST_WINDOW_DROP_ALL_IN_CEIL);
    status = choice(status, policy.no_window, PP_NO_WINDOW_REFUSE_OVERSIZE);
    status = choice(status, policy.auto_size, PP_AUTO_SIZE_LOWER_FLOORS);
    status = choice(status, policy.same_total, PP_SAME_TOTAL_FLOORED);
    status = choice(status, policy.same_span, PP_SAME_SPAN_UNDILATED);
    status = choice(status, policy.pad_limit, PP_PAD_LIMIT_SIGNED);
    status = choice(status, policy.fit, PP_FIT_DILATION);
    status = choice(status, policy.nan, PP_NAN_RESETS);
    status = choice(status, policy.tie, PP_TIE_LAST);
    status = choice(status, policy.start, PP_START_LOWEST);
    status = choice(status, policy.scan, PP_SCAN_COLUMN_MAJOR);
    status = choice(status, policy.index, PP_INDEX_TIME_STEP);
    status = choice(status, policy.no_index, PP_NO_INDEX_PLANE_START);
    status = choice(status, policy.padded_divisor, PP_DIVISOR_KERNEL);
    status = choice(status, policy.division, PP_DIVISION_PER_AXIS);
    status = choice(status, policy.empty_average, PP_EMPTY_AVERAGE_QUOTIENT);
    status = choice(status, policy.integer_rounding, PP_ROUND_TOWARD_ZERO);
    status = choice(status, policy.lp, PP_LP_MEAN);
    status = choice(status, policy.scatter, PP_SCATTER_ACCUMULATE);
    return choice(status, policy.unpool_shape, PP_UNPOOL_OUTPUT_SHAPE);
}

/*@ requires 0 <= count && \valid_read(fields + (0 .. count - 1));
    assigns \nothing; */
static pp_status check_reserved(pp_status so_far, const int32_t *fields, int32_t count)
{
    /*@ loop invariant 0 <= i <= count;
        loop assigns i;
        loop variant count - i; */
    for (int32_t i = 0; i < count; i++)
        if (fields[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, fields[i], 0);
    return so_far;
}

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof(int32_t)))

pp_status ppi_check_pool(const pp_pool *pool, int64_t rank)
{
    if (rank < 3)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, rank, 3);
    if (rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, rank, PP_MAX_RANK);
    pp_status status = check_choices(pool->policy, pool->windows, pool->padding);
    status = check_reserved(status, pool->policy.reserved, COUNT(pool->policy.reserved));
    return check_reserved(status, pool->reserved, COUNT(pool->reserved));
}
