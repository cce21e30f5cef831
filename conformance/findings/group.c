/* Finds a few causes that cover the failing cases: each round takes the one that fits the most. */
#include <string.h>

#include "base/containers.h"
#include "findings/buckets.h"

static bool is_part_of(const char *cause, const char *whole)
{
    if (cause == whole)
        return true;
    if (!strstr(whole, CAUSE_JOINT))
        return false;
    g_auto(GStrv) parts = g_strsplit(cause, CAUSE_JOINT, -1);
    g_auto(GStrv) all = g_strsplit(whole, CAUSE_JOINT, -1);
    for (int i = 0; parts[i]; i++)
        if (!g_strv_contains((const char *const *)all, parts[i]))
            return false;
    return true;
}

const char *bucket_cause_within(const Bucket *bucket, const char *cause)
{
    for (guint i = 0; i < bucket->fitting->len; i++)
        if (is_part_of(cause, bucket->fitting->pdata[i]))
            return bucket->fitting->pdata[i];
    return NULL;
}

typedef struct {
    const char *dialect, *cause;
    int64_t support; /* cases that it fits, alone or with others */
    int64_t alone;
    int64_t against;  /* cases of the same operators that it mispredicts */
    int64_t baffling; /* cases of the same operators that nothing fits */
} Candidate;

static int64_t refutations(const Bucket *bucket, const char *cause)
{
    g_auto(GStrv) parts = g_strsplit(cause, CAUSE_JOINT, -1);
    int64_t most = 0;
    for (int i = 0; parts[i]; i++) {
        const int64_t *count = g_hash_table_lookup(bucket->refuted, g_intern_string(parts[i]));
        most = MAX(most, count ? *count : 0);
    }
    return most;
}

static Candidate weigh(const GPtrArray *buckets, const char *dialect, const char *cause)
{
    Candidate candidate = {.dialect = dialect, .cause = cause};
    g_autoptr(GHashTable) ops = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < buckets->len; i++) {
        const Bucket *bucket = buckets->pdata[i];
        const char *within = bucket->dialect == dialect ? bucket_cause_within(bucket, cause) : NULL;
        if (!within)
            continue;
        candidate.support += bucket->envelope.cases;
        candidate.alone += within == cause ? bucket->envelope.cases : 0;
        g_hash_table_add(ops, (void *)bucket->op);
    }
    for (guint i = 0; i < buckets->len; i++) {
        const Bucket *bucket = buckets->pdata[i];
        if (bucket->dialect != dialect || !g_hash_table_contains(ops, bucket->op) ||
            bucket_cause_within(bucket, cause))
            continue;
        candidate.against += refutations(bucket, cause);
        if (bucket->fitting->len == 0 && bucket->symptom <= SYMPTOM_WRONG_INDEX)
            candidate.baffling += bucket->envelope.cases;
    }
    return candidate;
}

/* Among causes that fit the same cases, the lowest says the most. */
static int vagueness(const char *cause)
{
    if (g_str_has_prefix(cause, "ignores:"))
        return 0;
    if (strstr(cause, CAUSE_JOINT))
        return 3;
    return strchr(cause, ':') ? 2 : 1;
}

static bool is_better(const Candidate *a, const Candidate *b)
{
    if (a->support != b->support)
        return a->support > b->support;
    if (a->alone != b->alone)
        return a->alone > b->alone;
    if (a->against != b->against)
        return a->against < b->against;
    return vagueness(a->cause) < vagueness(b->cause);
}

/* A wrong guess fits a few cases by accident. So a cause must fit more of the remaining failures
 * than it mispredicts, and not be a stray case or two beside many that nothing fits. */
static bool is_credible(const Candidate *candidate)
{
    bool stray = candidate->alone <= 2 && candidate->baffling >= 5 * candidate->alone;
    return candidate->against < candidate->alone && !stray;
}

/* Its cause is NULL if none is credible. */
static Candidate best_candidate(const GPtrArray *buckets)
{
    Candidate best = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < buckets->len; i++) {
        const Bucket *bucket = buckets->pdata[i];
        for (guint j = 0; j < bucket->fitting->len; j++) {
            const char *cause = bucket->fitting->pdata[j];
            if (!g_hash_table_add(seen, g_strconcat(bucket->dialect, " ", cause, NULL)))
                continue;
            Candidate candidate = weigh(buckets, bucket->dialect, cause);
            if (is_credible(&candidate) && (!best.cause || is_better(&candidate, &best)))
                best = candidate;
        }
    }
    return best;
}

static bool belongs(const Bucket *bucket, const Group *group, const Bucket *first)
{
    if (bucket->dialect != first->dialect)
        return false;
    if (group->diagnosed)
        return bucket_cause_within(bucket, group->cause) != NULL;
    bool has_reason = strchr(bucket->plain, ':') != NULL;
    return bucket->plain == group->cause && (has_reason || bucket->kin == first->kin);
}

/* Moves the buckets that belong to a new group out of `rest`. */
static Group *split_off(GPtrArray *rest, const char *cause, bool diagnosed, const Bucket *first)
{
    Group *group = g_new(Group, 1);
    *group = (Group){cause, diagnosed, g_ptr_array_new()};
    for (guint i = 0; i < rest->len;) {
        if (belongs(rest->pdata[i], group, first))
            g_ptr_array_add(group->buckets, g_ptr_array_remove_index(rest, i));
        else
            i++;
    }
    return group;
}

static void group_free(void *group)
{
    g_ptr_array_unref(((Group *)group)->buckets);
    g_free(group);
}

GPtrArray *group_buckets(const Findings *findings)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    FOR_EACH_NODE (node, findings->buckets)
        g_ptr_array_add(rest, g_tree_node_value(node));

    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (Candidate best = best_candidate(rest); best.cause; best = best_candidate(rest))
        g_ptr_array_add(groups,
                        split_off(rest, best.cause, true, &(Bucket){.dialect = best.dialect}));
    while (rest->len > 0) {
        const Bucket *first = rest->pdata[0];
        g_ptr_array_add(groups, split_off(rest, first->plain, false, first));
    }
    return groups;
}
