/* Groups by cause, then by trigger, and again without any cause that the outcome casts doubt on. */
#include <string.h>

#include "findings/group.h"

/* A cause may get this share of its cases wrong, where nothing else accounts for them. */
#define MOST_MISSED 0.15
/* A trigger that holds this share of a cause's cases may be the same fault. */
#define ENCLOSED 0.9
#define RELIABLE_RATE 0.5

enum {
    FITS_FOR_AN_UNEXPLAINED = 4,
    FEWEST_BESIDE_UNEXPLAINED = 5,
};

typedef struct {
    GHashTable *barred;
    GHashTable *exact; /* causes that keep only the failures which they reproduce */
} Doubts;

static bool bears_on(const Group *group, const Failure *failure)
{
    return group->cause && group_reaches(group, failure->subject, &failure->features) &&
           cause_has_hand_in(group->cause, failure->fitting, failure->missing);
}

/* Where faults overlap, no one cause reproduces the answer. That is no further fault. */
static void absorb_overlaps(const Findings *findings, const GPtrArray *groups, const Doubts *doubts)
{
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        for (guint j = 0; !failure->group && failure->role != ROLE_PROBE && j < groups->len; j++) {
            Group *group = groups->pdata[j];
            if (g_hash_table_contains(doubts->exact, group->cause) || !bears_on(group, failure))
                continue;
            group_add(group, failure);
            failure->group = group;
        }
    }
}

static bool is_unexplained_answer(const Group *group)
{
    return !group->cause && is_wrong_answer(((const Failure *)group->failures->pdata[0])->symptom);
}

static bool is_accounted_for(const GPtrArray *groups, const Failure *failure)
{
    for (guint i = 0; i < groups->len; i++) {
        const Group *other = groups->pdata[i];
        if (other == failure->group)
            continue;
        bool weak = other->cause && cause_is_allowance(other->cause) &&
                    group_has_subject(other, failure->subject) &&
                    g_ptr_array_find((GPtrArray *)failure->missing, other->cause, NULL);
        if (weak || bears_on(other, failure) ||
            (is_unexplained_answer(other) && other->rate >= RELIABLE_RATE &&
             group_reaches(other, failure->subject, &failure->features)))
            return true;
    }
    return false;
}

static bool misses_too_many(const Group *group, const GPtrArray *groups)
{
    int64_t missed = 0;
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        missed += !group_explains(group, failure) && !is_accounted_for(groups, failure);
    }
    return (double)missed > MOST_MISSED * (double)group->fits;
}

/* Whether the cause may only be how a wider fault looks in some of its cases. */
static bool is_enclosed(const Findings *findings, const Group *group, const Group *wider)
{
    if (!is_unexplained_answer(wider) ||
        FITS_FOR_AN_UNEXPLAINED * (int64_t)wider->failures->len < group->fits)
        return false;
    int64_t inside = 0;
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        inside += group_reaches(wider, failure->subject, &failure->features);
    }
    /* A condition can be cut to fit just the cases of a wider fault in which the guess is right. */
    if (group->condition.count > 0 && group_has_subject(wider, group->subjects->pdata[0]) &&
        share_a_trigger(findings, group, wider))
        return true;
    if ((double)inside < ENCLOSED * group->failures->len)
        return false;
    if (wider->rate >= RELIABLE_RATE || !cause_predicts(group->cause))
        return true;
    return !is_confirmed(findings, group->cause) &&
           (group->condition.count > 0 || group->fits < FEWEST_BESIDE_UNEXPLAINED);
}

static bool failed_its_trials(const Findings *findings, const char *cause)
{
    const FreshTrial *trial = g_hash_table_lookup(findings->trials, cause);
    return trial && trial->rounds > 1 && 4 * trial->disagreed > trial->agreed;
}

/* Notes a doubt about the weakest cause that there is one about, and returns its place; or -1. */
static int raise_doubt(const Findings *findings, const GPtrArray *groups, Doubts *doubts)
{
    for (guint i = groups->len; i-- > 0;) {
        const Group *group = groups->pdata[i];
        if (!group->cause)
            continue;
        bool barred = failed_its_trials(findings, group->cause);
        for (guint j = 0; !barred && j < groups->len; j++)
            barred = is_enclosed(findings, group, groups->pdata[j]);
        if (!barred && !misses_too_many(group, groups))
            continue;
        barred |= !is_confirmed(findings, group->cause) ||
                  g_hash_table_contains(doubts->exact, group->cause);
        g_hash_table_add(barred ? doubts->barred : doubts->exact, (void *)group->cause);
        return (int)i;
    }
    return -1;
}

Division divide_failures(const Findings *findings)
{
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) exact = g_hash_table_new(NULL, NULL);
    Doubts doubts = {barred, exact};
    Division division = {g_ptr_array_new_with_free_func((GDestroyNotify)group_free),
                         g_ptr_array_new_with_free_func((GDestroyNotify)group_free)};
    for (;;) {
        for (guint i = 0; i < findings->failures->len; i++)
            ((Failure *)findings->failures->pdata[i])->group = NULL;
        group_by_cause(findings, barred, division.groups);
        absorb_overlaps(findings, division.groups, &doubts);
        group_by_trigger(findings, division.groups);
        int place = raise_doubt(findings, division.groups, &doubts);
        if (place < 0)
            return division;
        g_ptr_array_add(division.doubtful, g_ptr_array_steal_index(division.groups, (guint)place));
        g_ptr_array_set_size(division.groups, 0);
    }
}

void division_clear(Division *division)
{
    g_clear_pointer(&division->groups, g_ptr_array_unref);
    g_clear_pointer(&division->doubtful, g_ptr_array_unref);
}
