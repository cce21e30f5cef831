/* Joint causes are not tried on an answer that a single one fits. That one may only be what two
 * others come to in some cases, which the answers that were kept whole can show. */
#include <string.h>

#include "findings/group.h"

/* Whether it reproduces nearly all the answers that the group has kept, and that its own cause does.
 * A few may be off by a third fault, which only one of the two leaves room for. */
static bool covers(const Findings *findings, const char *cause, const Group *group)
{
    enum {
        KEPT_FOR_A_MISS = 7
    };
    int kept = 0, missed = 0;
    for (guint i = 0; i < group->failures->len && missed <= 2 + kept / 2; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (!failure->test || !group_explains(group, failure))
            continue;
        kept++;
        missed += !failure_is_reproduced(findings, failure, cause);
    }
    return KEPT_FOR_A_MISS * missed <= kept;
}

static bool lies_within(const Group *group, const Group *other)
{
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (!group_reaches(other, failure->subject, &failure->features))
            return false;
    }
    return true;
}

static bool is_uncontradicted(const Findings *findings, const char *cause, const Group *group)
{
    for (guint i = 0; i < group->subjects->len; i++)
        if (evidence_check(findings, group->subjects->pdata[i], cause, 1)->contradictions->len > 0)
            return false;
    return true;
}

static void add_explained(Group *joint, const Group *group)
{
    for (guint i = 0; i < group->failures->len; i++) {
        Failure *failure = group->failures->pdata[i];
        failure->also_fits = group_explains(group, failure) ? joint->cause : NULL;
        failure->group = joint;
        g_ptr_array_add(joint->failures, failure);
    }
    joint->fits += group->fits;
}

static bool is_named(const GPtrArray *groups, const char *cause)
{
    for (guint i = 0; i < groups->len; i++)
        if (((const Group *)groups->pdata[i])->cause == cause)
            return true;
    return false;
}

/* The group's cause with a second part that makes it reproduce the other's answers too; or NULL. */
static const char *completion(const Findings *findings, GHashTable *barred, const GPtrArray *groups,
                              const Group *group, const Group *other)
{
    const Failure *example = group_example(other, ROLE_SHRUNK);
    for (guint i = 0; example && i < example->missing->len; i++) {
        const char *part = example->missing->pdata[i];
        g_autofree char *text = g_strjoin(CAUSE_JOINT, group->cause, part, NULL);
        if (is_named(groups, part) || !cause_predicts(part) ||
            !failure_is_reproduced(findings, example, text))
            continue;
        const char *joint = g_intern_string(text);
        if (!g_hash_table_contains(barred, joint) && covers(findings, joint, other) &&
            covers(findings, joint, group) && is_uncontradicted(findings, joint, group))
            return joint;
    }
    return NULL;
}

/* A cause that needs a condition is suspect beside one that does not. */
static void complete(const Findings *findings, GHashTable *barred, GPtrArray *groups, guint place)
{
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[place], *other = groups->pdata[i];
        if (group->condition.count > 0 || other->condition.count == 0 ||
            strstr(group->cause, CAUSE_JOINT) || !cause_predicts(group->cause) ||
            !cause_predicts(other->cause) || !lies_within(other, group))
            continue;
        const char *cause = completion(findings, barred, groups, group, other);
        if (!cause)
            continue;
        Group *joint = group_new(cause);
        g_ptr_array_extend(joint->subjects, group->subjects, NULL, NULL);
        add_explained(joint, group);
        group_free(groups->pdata[place]);
        groups->pdata[place] = joint;
    }
}

/* Takes the failures that fit only single causes which were not named, if the kept ones allow. */
static void take_unnamed(const Findings *findings, Group *joint)
{
    g_autoptr(GHashTable) likely = g_hash_table_new(NULL, NULL);
    for (int kept = 1; kept >= 0; kept--) {
        for (guint i = 0; i < findings->failures->len; i++) {
            Failure *failure = findings->failures->pdata[i];
            if (failure->group || failure->role == ROLE_PROBE || failure->fitting->len == 0 ||
                (failure->test != NULL) != kept ||
                !group_reaches(joint, failure->subject, &failure->features))
                continue;
            if (kept ? !failure_is_reproduced(findings, failure, joint->cause)
                     : !g_hash_table_contains(likely, failure->fitting))
                continue;
            g_hash_table_add(likely, (void *)failure->fitting);
            failure->also_fits = joint->cause;
            g_ptr_array_add((failure->group = joint)->failures, failure);
            joint->fits++;
        }
    }
}

void unite_causes(const Findings *findings, GHashTable *barred, GPtrArray *groups)
{
    for (guint i = 0; i < groups->len; i++)
        complete(findings, barred, groups, i);
    for (guint i = groups->len; i-- > 0;) {
        const Group *group = groups->pdata[i];
        for (guint j = 0; cause_predicts(group->cause) && j < groups->len; j++) {
            Group *joint = groups->pdata[j];
            if (j == i || !strstr(joint->cause, CAUSE_JOINT) || !lies_within(group, joint) ||
                !covers(findings, joint->cause, group))
                continue;
            add_explained(joint, group);
            g_ptr_array_remove_index(groups, i);
            break;
        }
    }
    for (guint i = 0; i < groups->len; i++)
        if (strstr(((Group *)groups->pdata[i])->cause, CAUSE_JOINT))
            take_unnamed(findings, groups->pdata[i]);
}
