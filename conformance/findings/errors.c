/* How large a finding's errors are, and the key of a profile that would allow them. */
#include <string.h>

#include "findings/group.h"

#define ROUNDING_CAUSE "integer_rounding="

/* What a profile would say to allow the group's answers, as a member of a JSON object; or NULL. */
static char *profile_key_for(const Group *group, Dtype dtype)
{
    bool narrow = group_tier(group) == TIER_PRECISION;
    for (guint i = 0; narrow && i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        narrow = failure_fits(failure, CAUSE_NARROW_SUMS) ||
                 (group->cause && !group_explains(group, failure));
    }
    if (narrow)
        return g_strdup_printf("\"accumulator\": \"%s\"", dtype_name(dtype));
    return g_strcmp0(group->cause, CAUSE_FLUSHES) ? NULL : g_strdup("\"flushes_subnormals\": true");
}

/* The same for stray reads, if each of them ends just past an input and changes nothing. */
static char *read_past_key_for(const Group *group)
{
    guint most = 0;
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (!failure->read_past)
            return NULL;
        most = MAX(most, failure->read_past);
    }
    return g_strdup_printf(READ_PAST_KEY "%u", most);
}

/* The same for answers that are one step off: their rule if it is known, which is the stricter. */
static char *key_for_one_step(const Group *group, const Operation *operation)
{
    const Slip *slip = group->cause ? cause_slip(group->cause, operation) : NULL;
    const char *choice = slip ? slip->choice : group->cause;
    bool is_rule = choice && g_str_has_prefix(choice, ROUNDING_CAUSE);
    /* Any other mistake is small only on these cases. */
    if (group->cause && !(slip ? slip->rounds_integers : is_rule))
        return NULL;
    bool exact = is_rule && !strstr(choice, CAUSE_JOINT) && group->condition.count == 0;
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (failure->tier != TIER_PRECISION)
            return NULL;
        exact = exact && group_explains(group, failure);
    }
    return exact ? g_strdup_printf("\"integer_rounding\": \"%s\"", choice + strlen(ROUNDING_CAUSE))
                 : g_strdup("\"integer_tolerance\": 1");
}

void describe_errors(Finding *finding, const Group *group, const Operation *operation)
{
    WorstError worst = {0};
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        worst = failure->role == ROLE_RUN ? worse_error(worst, failure->manner.worst) : worst;
    }
    Steps steps = group_steps(group);
    if (is_one_step(steps)) {
        finding->worst_error = one_step_text(steps);
        finding->profile_key = key_for_one_step(group, operation);
    } else if (worst.share > 0 && (!group->cause || finding->tier == TIER_PRECISION)) {
        finding->worst_error = worst_error_text(worst);
        /* TOSA states its precision, so to miss it is a fault. */
        if (!operation->tosa_accuracy)
            finding->profile_key = profile_key_for(group, worst.dtype);
    }
    if (finding->kind == FINDING_MEMORY)
        finding->profile_key = read_past_key_for(group);
}
