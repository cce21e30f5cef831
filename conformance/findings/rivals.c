/* The other causes that would account for a group as well as its own. */
#include "findings/group.h"

static bool fits_all(const Group *group, const char *cause)
{
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (failure_fits(failure, group->cause) && !failure_fits(failure, cause))
            return false;
    }
    return true;
}

bool is_contradicted(const Findings *findings, const Group *group, const char *cause)
{
    for (guint i = 0; i < group->subjects->len; i++) {
        const GPtrArray *passes = evidence_check(findings, group->subjects->pdata[i], cause,
                                                 group->condition.count > 0 ? G_MAXUINT : 1)
                                      ->contradictions;
        for (guint j = 0; j < passes->len; j++)
            if (condition_holds(&group->condition, &((const Pass *)passes->pdata[j])->features))
                return true;
    }
    return false;
}

GPtrArray *rivals_of(const Findings *findings, const Group *group)
{
    GPtrArray *rivals = g_ptr_array_new();
    const Failure *example = group_example(group, ROLE_SHRUNK);
    for (guint i = 0; example && i < example->fitting->len && rivals->len < MOST_RIVALS; i++) {
        const char *cause = example->fitting->pdata[i];
        if (cause != group->cause && cause_predicts(cause) && fits_all(group, cause) &&
            !is_contradicted(findings, group, cause))
            g_ptr_array_add(rivals, (void *)cause);
    }
    return rivals;
}
