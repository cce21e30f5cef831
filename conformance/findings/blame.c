/* A fault of one operator also spoils each graph that has that operator as a step. Such a failure is
 * no evidence about the graph's last operator, so it is set aside and counted with that fault. */
#include "findings/group.h"

static Subject *subject_named(const Group *group, const char *dialect, const char *op)
{
    for (guint i = 0; i < group->subjects->len; i++) {
        Subject *subject = group->subjects->pdata[i];
        if (subject->dialect == dialect && subject->op == op)
            return subject;
    }
    return NULL;
}

static bool may_spoil(const Findings *findings, const Group *group, const Failure *failure,
                      const FailedStep *step)
{
    const Failure *first = group->failures->pdata[0];
    if (!condition_holds(&group->condition, &step->features))
        return false;
    if (group->cause)
        return cause_has_hand_in(group->cause, step->fitting, step->missing);
    if (is_wrong_answer(first->symptom))
        return is_wrong_answer(failure->symptom) && first->symptom != SYMPTOM_WRONG_INDEX;
    return first->symptom == failure->symptom && !failure_is_on_invalid(first) &&
           (group->not_implemented || failures_say_the_same(findings, first, failure));
}

/* The group whose fault would spoil one of the failure's steps, unless one reproduces the answer. */
static Group *group_to_blame(const Findings *findings, const GPtrArray *groups,
                             const Failure *failure, Blamed *blamed)
{
    Group *home = NULL;
    for (guint i = 0; failure->steps && i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (group->cause && group_has_subject(group, failure->subject) &&
            group_explains(group, failure))
            return NULL;
        for (guint j = 0; !home && j < failure->steps->len; j++) {
            const FailedStep *step = &g_array_index(failure->steps, FailedStep, j);
            *blamed = (Blamed){failure, subject_named(group, failure->subject->dialect, step->op)};
            if (blamed->subject && group_example(group, ROLE_RUN) &&
                may_spoil(findings, group, failure, step))
                home = group;
        }
    }
    return home;
}

static Division divide_without(const Findings *findings, GHashTable *aside)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        failure->group = NULL;
        if (!g_hash_table_contains(aside, failure))
            g_ptr_array_add(rest, failure);
    }
    Findings view = *findings;
    view.failures = rest;
    return divide_evidence(&view);
}

Division divide_failures(const Findings *findings)
{
    g_autoptr(GHashTable) aside = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->failures->len; i++)
        if (((const Failure *)findings->failures->pdata[i])->steps)
            g_hash_table_add(aside, findings->failures->pdata[i]);
    /* Those that no group is to blame for go back in, and may change the groups. */
    for (;;) {
        Division division = divide_without(findings, aside);
        bool settled = true;
        for (guint i = 0; i < findings->failures->len; i++) {
            const Failure *failure = findings->failures->pdata[i];
            Blamed blamed;
            Group *home = g_hash_table_contains(aside, failure)
                              ? group_to_blame(findings, division.groups, failure, &blamed)
                              : NULL;
            if (home)
                g_array_append_val(home->blamed, blamed);
            else if (g_hash_table_remove(aside, failure))
                settled = false;
        }
        if (settled)
            return division;
        division_clear(&division);
    }
}
