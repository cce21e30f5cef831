/* The checks on a pp_pool that do not depend on the input. */
#include "pool/shape/line.h"

#include <stdbool.h>

#include "core/status.h"

/* Unlike a pp_status this fits a register, and every call passes along a chain of them. */
typedef struct choice {
    int32_t value, last;
} choice;

/*@ assigns \nothing; */
static bool is_offered(choice made)
{
    return 0 <= made.value && made.value <= made.last;
}

/* Keeps the first choice of a chain that is not offered. */
/*@ assigns \nothing; */
static choice then(choice so_far, int32_t value, int32_t last)
{
    choice next = {value, last};
    return is_offered(so_far) ? next : so_far;
}

/*@ assigns \nothing; */
static pp_status check_choices(pp_pool_policy policy, int32_t windows, int32_t padding)
{
    choice made = {windows, PP_WINDOWS_ADAPTIVE};
    made = then(made, padding, PP_PADDING_SAME_LOWER);
    made = then(made, policy.quotient, PP_QUOTIENT_FLOAT_COUNT);
    made = then(made, policy.last_window, PP_LAST_WINDOW_DROP_ALL_IN_CEIL);
    made = then(made, policy.no_window, PP_NO_WINDOW_REFUSE_OVERSIZE);
    made = then(made, policy.auto_size, PP_AUTO_SIZE_LOWER_FLOORS);
    made = then(made, policy.same_total, PP_SAME_TOTAL_FLOORED);
    made = then(made, policy.same_span, PP_SAME_SPAN_UNDILATED);
    made = then(made, policy.pad_limit, PP_PAD_LIMIT_SIGNED);
    made = then(made, policy.fit, PP_FIT_DILATION);
    made = then(made, policy.nan, PP_NAN_RESETS);
    made = then(made, policy.tie, PP_TIE_LAST);
    made = then(made, policy.start, PP_START_LOWEST_FLOAT);
    made = then(made, policy.scan, PP_SCAN_COLUMN_MAJOR);
    made = then(made, policy.index, PP_INDEX_TIME_STEP);
    made = then(made, policy.no_index, PP_NO_INDEX_PLANE_START);
    made = then(made, policy.padded_divisor, PP_DIVISOR_KERNEL);
    made = then(made, policy.division, PP_DIVISION_PER_AXIS);
    made = then(made, policy.empty_average, PP_EMPTY_AVERAGE_QUOTIENT);
    made = then(made, policy.integer_rounding, PP_ROUND_HALF_EVEN);
    made = then(made, policy.lp, PP_LP_MEAN);
    made = then(made, policy.scatter, PP_SCATTER_ACCUMULATE);
    made = then(made, policy.unpool_shape, PP_UNPOOL_OUTPUT_SHAPE);
    if (is_offered(made))
        return ppi_ok();
    return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, made.value, made.last);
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
