/* The checks on a pp_pool that do not depend on the input. */
#include "pool/shape/line.h"

#include "core/status.h"
#include "pool/shape/policies.h"

#define VALUE(field, last) pool->policy.field,
#define LAST(field, last) last,
#define LAST_AT(field, last) choice == 0 ? (last) : \let choice = choice - 1;

static const uint8_t last_values[] = {PP_WINDOWS_ADAPTIVE, PP_PADDING_SAME_LOWER,
                                      PPI_POOL_POLICIES(LAST)};

enum {
    CHOICES = sizeof last_values
};

/*@ logic integer last_at(integer choice) = LAST_AT(windows, PP_WINDOWS_ADAPTIVE)
      LAST_AT(padding, PP_PADDING_SAME_LOWER) PPI_POOL_POLICIES(LAST_AT) 0; */

/*@ requires 0 <= choice < CHOICES;
    assigns \nothing;
    ensures \result == last_at(choice); */
static int32_t last_value(int32_t choice)
{
    return last_values[choice];
}

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> pp_legal_choices(pool); */
static pp_status check_choices(const pp_pool *pool)
{
    const int32_t values[] = {pool->windows, pool->padding, PPI_POOL_POLICIES(VALUE)};
    /*@ loop invariant 0 <= i <= CHOICES;
        loop invariant \forall integer k; 0 <= k < i ==> 0 <= values[k] <= last_at(k);
        loop assigns i;
        loop variant CHOICES - i; */
    for (int32_t i = 0; i < CHOICES; i++)
        if (values[i] < 0 || values[i] > last_value(i))
            return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, values[i], last_value(i));
    return ppi_ok();
}

/* The first field that is not zero, if any is. */
/*@ requires 0 <= count && \valid_read(fields + (0 .. count - 1));
    assigns \nothing;
    ensures \result == 0 <==> \forall integer k; 0 <= k < count ==> fields[k] == 0; */
static int32_t first_set(const int32_t *fields, int32_t count)
{
    /*@ loop invariant 0 <= i <= count && \forall integer k; 0 <= k < i ==> fields[k] == 0;
        loop assigns i;
        loop variant count - i; */
    for (int32_t i = 0; i < count; i++)
        if (fields[i] != 0)
            return fields[i];
    return 0;
}

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof(int32_t)))

pp_status ppi_check_pool(const pp_pool *pool, int64_t rank)
{
    if (rank < 3)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, rank, 3);
    if (rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, rank, PP_MAX_RANK);
    int32_t reserved = first_set(pool->reserved, COUNT(pool->reserved));
    if (reserved == 0)
        reserved = first_set(pool->policy.reserved, COUNT(pool->policy.reserved));
    if (reserved != 0)
        return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, reserved, 0);
    return check_choices(pool);
}
