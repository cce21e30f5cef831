/* Groups the failures that no cause explains. They start in pieces, by operator and symptom. A piece
 * is split where it has distinct triggers, and pieces are joined where one trigger serves both. */
#include <string.h>

#include "base/containers.h"
#include "diagnosis/message.h"
#include "diagnosis/oddity.h"
#include "findings/group.h"

enum {
    FEWEST_IN_A_PART = 3,
    MOST_PARTS = 4,
    FEWEST_REFUSED_OUTRIGHT = 8,
    MOST_MESSAGES = 12,  /* of one operator; beyond that, the rare ones are taken for noise */
    COMMON_MESSAGE = 20, /* one refusal in so many */
    MOST_OF_A_SYMPTOM = 12,
};

#define COVER 0.97
#define SURE_RATE 0.9
#define ALIKE_WORDS 0.6
/* Of what a piece's own trigger says about it, a shared one may lose this much. */
#define MOST_LOSS 0.3

static const Failure *first_of(const Group *group)
{
    return group->failures->pdata[0];
}

static GPtrArray *no_groups(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
}

static void take_all(Group *group, const Group *other)
{
    for (guint i = 0; i < other->failures->len; i++)
        group_add(group, other->failures->pdata[i]);
}

static void find_trigger(const Findings *findings, Group *group)
{
    if (group->not_implemented || first_of(group)->symptom == SYMPTOM_ACCEPTED_INVALID)
        return;
    g_auto(Contrast) contrast = group_contrast(findings, group, false);
    group->condition = condition_find(&contrast, COVER);
    group->rate = condition_separation(&group->condition, &contrast).rate;
}

/* How one operator's valid cases were refused. */
typedef struct {
    GHashTable *messages; /* plain cause -> count */
    guint count;
    bool any_ordinary;
} Refusals;

static void refusals_free(void *refusals)
{
    g_hash_table_unref(((Refusals *)refusals)->messages);
    g_free(refusals);
}

static guint times_said(const Refusals *refusals, const Failure *failure)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(refusals->messages, failure->plain));
}

/* Subject -> Refusals. */
static GHashTable *count_refusals(const Findings *findings)
{
    GHashTable *all = g_hash_table_new_full(NULL, NULL, NULL, refusals_free);
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        if (!is_refusal(failure->symptom) || failure->role != ROLE_RUN)
            continue;
        Refusals *refusals = g_hash_table_lookup(all, failure->subject);
        if (!refusals) {
            refusals = g_new(Refusals, 1);
            *refusals = (Refusals){.messages = g_hash_table_new(g_str_hash, g_str_equal)};
            g_hash_table_insert(all, failure->subject, refusals);
        }
        guint times = times_said(refusals, failure) + 1;
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        g_hash_table_insert(refusals->messages, failure->plain, GUINT_TO_POINTER(times));
        refusals->count++;
        refusals->any_ordinary |= !(failure->oddities & (ODD_FOR_A_NETWORK | ODD_SHAPE_ONLY));
    }
    return all;
}

/* One message, or one broken rule, is one check in the backend, whatever the operator. */
static char *piece_name(const Findings *findings, const Failure *failure, const Refusals *refusals)
{
    const Subject *subject = failure->subject;
    const char *symptom = failure->plain;
    if (failure->symptom == SYMPTOM_ACCEPTED_INVALID)
        return g_strdup(symptom);
    if (is_refusal(failure->symptom) && refusals) {
        if (failure->symptom == SYMPTOM_REFUSED_VALID && !subject->computes &&
            refusals->any_ordinary && refusals->count >= FEWEST_REFUSED_OUTRIGHT)
            return g_strdup(CAUSE_NOT_IMPLEMENTED);
        guint times = times_said(refusals, failure);
        if (g_hash_table_size(refusals->messages) <= MOST_MESSAGES ||
            (times > 1 && times * COMMON_MESSAGE >= refusals->count) || times >= COMMON_MESSAGE)
            return g_strdup(symptom);
        symptom = symptom_name(failure->symptom);
    }
    /* A fault that picks the wrong tap shows in the value or, where values tie, in the index. */
    if (failure->symptom == SYMPTOM_WRONG_INDEX)
        symptom = symptom_name(SYMPTOM_WRONG_VALUE);
    return g_strdup_printf("%s %s %s %d %u", symptom, subject->dialect, subject->op,
                           failure_is_on_invalid(failure),
                           findings->heeds_checks ? failure->check : 0);
}

static GPtrArray *pieces_of(const Findings *findings)
{
    g_autoptr(GHashTable) refusals = count_refusals(findings);
    g_autoptr(GTree) named = g_tree_new_full(compare_texts, NULL, g_free, NULL);
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        if (failure->group || failure->role == ROLE_PROBE)
            continue;
        g_autofree char *name =
            piece_name(findings, failure, g_hash_table_lookup(refusals, failure->subject));
        Group *piece = g_tree_lookup(named, name);
        if (!piece) {
            piece = group_new(NULL);
            piece->not_implemented = g_str_equal(name, CAUSE_NOT_IMPLEMENTED);
            g_tree_insert(named, g_steal_pointer(&name), piece);
        }
        group_add(piece, failure);
    }
    GPtrArray *pieces = no_groups();
    FOR_EACH_NODE (node, named) {
        find_trigger(findings, g_tree_node_value(node));
        g_ptr_array_add(pieces, g_tree_node_value(node));
    }
    return pieces;
}

static bool is_sure(const Group *part)
{
    return part->rate >= SURE_RATE && part->condition.count <= 2;
}

/* The failures that meet a condition, or those that do not, with their own trigger. */
static Group *part_where(const Findings *findings, const Group *whole, const Condition *condition,
                         bool holds)
{
    Group *part = group_new(NULL);
    for (guint i = 0; i < whole->failures->len; i++) {
        Failure *failure = whole->failures->pdata[i];
        if (condition_holds(condition, &failure->features) == holds)
            group_add(part, failure);
    }
    if (part->failures->len < FEWEST_IN_A_PART || !group_example(part, ROLE_RUN)) {
        group_free(part);
        return NULL;
    }
    find_trigger(findings, part);
    return part;
}

/* Moves out of a group the failures with the trigger that tells the most. NULL if there is none. */
static Group *peel(const Findings *findings, Group **rest)
{
    g_auto(Contrast) contrast = group_contrast(findings, *rest, false);
    for (guint i = 0; i < contrast.others->len; i++)
        g_array_index(contrast.others, Sample, i).weight *= 4;
    Condition trigger = condition_find(&contrast, 0.1);
    g_autoptr(Group) other = part_where(findings, *rest, &trigger, false);
    if (!other)
        return NULL;
    /* Cases that have both triggers may have stretched the first. */
    g_autoptr(Group) alone =
        is_sure(other) ? part_where(findings, *rest, &other->condition, false) : NULL;
    if (alone && is_sure(alone) && alone->condition.count == trigger.count)
        trigger = alone->condition;
    g_autoptr(Group) inside = part_where(findings, *rest, &trigger, true);
    Group *outside = inside ? part_where(findings, *rest, &trigger, false) : NULL;
    if (!outside)
        return NULL;
    group_free(*rest);
    *rest = outside;
    return g_steal_pointer(&inside);
}

static bool manners_differ(const Group *a, const Group *b)
{
    Manners first = group_manners(a), second = group_manners(b);
    return manners_clash(&first, &second);
}

static double cost_of(const Findings *findings, const Group *group, const Condition *condition)
{
    g_auto(Contrast) contrast = group_contrast(findings, group, false);
    return condition_separation(condition, &contrast).cost;
}

/* A fault whose trigger we have no word for also falls into parts. So each part must be sure to
 * fail, or wrong answers must differ in manner and be far better told apart than together. */
static bool are_distinct(const Findings *findings, const Group *whole, const GPtrArray *parts)
{
    bool sure = true, differ = false;
    double cost = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Group *part = parts->pdata[i];
        sure &= is_sure(part);
        differ |= i > 0 && manners_differ(part, parts->pdata[0]);
        cost += cost_of(findings, part, &part->condition) + CLAUSE_COST * part->condition.count;
    }
    double together = cost_of(findings, whole, &whole->condition);
    if (!is_wrong_answer(first_of(whole)->symptom))
        return sure && cost < together;
    return parts->len == 2 && cost < (differ ? 0.8 : sure ? 0.4 : 0) * together;
}

/* Takes over the piece. */
static void add_split(const Findings *findings, GPtrArray *pieces, Group *piece)
{
    g_autoptr(GPtrArray) parts = no_groups();
    Group *rest = group_new(NULL);
    take_all(rest, piece);
    bool has_trigger = piece->rate > 0 && piece->rate < SURE_RATE;
    for (Group *part;
         has_trigger && parts->len + 1 < MOST_PARTS && (part = peel(findings, &rest));) {
        g_ptr_array_add(parts, part);
        g_ptr_array_add(parts, rest);
        if (are_distinct(findings, piece, parts)) {
            g_ptr_array_extend_and_steal(pieces, g_steal_pointer(&parts));
            group_free(piece);
            return;
        }
        g_ptr_array_steal_index(parts, parts->len - 1);
    }
    group_free(rest);
    g_ptr_array_add(pieces, piece);
}

static bool say_alike(const Group *a, const Group *b)
{
    const Failure *first = group_example(a, ROLE_SHRUNK), *second = group_example(b, ROLE_SHRUNK);
    if (!first || !second)
        return true;
    g_auto(GStrv) words = message_words(first->answer.result->error, first->subject->op);
    g_auto(GStrv) others = message_words(second->answer.result->error, second->subject->op);
    return words_likeness(words, others) >= ALIKE_WORDS;
}

/* Their reasons may still differ in a plural. */
static bool break_one_rule(const Group *a, const Group *b)
{
    const Failure *first = group_example(a, ROLE_SHRUNK), *second = group_example(b, ROLE_SHRUNK);
    if (!first || !second)
        return false;
    MessageDigest one, other;
    message_letters_digest(first->verdict->message, "s", one);
    message_letters_digest(second->verdict->message, "s", other);
    return g_str_equal(one, other);
}

static bool have_one_trigger(const Group *a, const Group *b)
{
    g_autofree char *one = condition_text(&a->condition), *other = condition_text(&b->condition);
    return a->condition.count > 1 && g_strcmp0(one, other) == 0 &&
           !group_has_subject(a, first_of(b)->subject);
}

static bool look_alike(const Findings *findings, const Group *a, const Group *b)
{
    const Failure *first = first_of(a), *second = first_of(b);
    if (is_wrong_answer(first->symptom) && is_wrong_answer(second->symptom))
        return first->subject->family == second->subject->family &&
               (have_one_trigger(a, b) || !manners_differ(a, b));
    if (first->symptom != second->symptom ||
        failure_is_on_invalid(first) != failure_is_on_invalid(second) || a->not_implemented ||
        b->not_implemented)
        return false;
    if (first->symptom == SYMPTOM_ACCEPTED_INVALID)
        return break_one_rule(a, b);
    return is_refusal(first->symptom) ? say_alike(a, b)
                                      : failures_say_the_same(findings, first, second);
}

static bool serves(const Findings *findings, const Condition *shared, const Group *group)
{
    g_auto(Contrast) contrast = group_contrast(findings, group, false);
    Separation under_shared = condition_separation(shared, &contrast);
    double own = condition_separation(&group->condition, &contrast).cost;
    double gain = condition_separation(&(Condition){0}, &contrast).cost - own;
    return under_shared.cover >= 0.85 &&
           under_shared.cost - own <= MOST_LOSS * gain + CLAUSE_COST / 2 * group->condition.count;
}

static bool has_kin(const Group *group, const char *kin)
{
    for (guint i = 0; i < group->subjects->len; i++)
        if (((const Subject *)group->subjects->pdata[i])->kin == kin)
            return true;
    return false;
}

/* A condition of enough clauses can be cut to fit any few cases. */
static bool tells_of(const Findings *findings, const Condition *condition, const Group *group)
{
    return cost_of(findings, group, &(Condition){0}) - cost_of(findings, group, condition) >
           CLAUSE_COST / 2 * MAX(condition->count, 1);
}

/* That both fail anywhere is no sign that different operators share a fault. */
static bool are_related(const Findings *findings, const Group *group, const Group *piece,
                        const Group *both)
{
    const Failure *one = first_of(piece);
    if (!is_wrong_answer(one->symptom) || group_has_subject(group, one->subject))
        return true;
    Manners manners = group_manners(both);
    if (one->symptom == first_of(group)->symptom &&
        (has_kin(group, one->subject->kin) || manners_shared(&manners)))
        return true;
    return tells_of(findings, &both->condition, group) &&
           tells_of(findings, &both->condition, piece);
}

/* NULL unless they seem to be one fault. */
static Group *joined(const Findings *findings, const Group *group, const Group *piece)
{
    if (!look_alike(findings, group, piece))
        return NULL;
    g_autoptr(Group) both = group_new(NULL);
    take_all(both, group);
    take_all(both, piece);
    find_trigger(findings, both);
    bool related = are_related(findings, group, piece, both);
    return related && serves(findings, &both->condition, group) &&
                   serves(findings, &both->condition, piece)
               ? g_steal_pointer(&both)
               : NULL;
}

bool share_a_trigger(const Findings *findings, const Group *group, const Group *unexplained)
{
    g_autoptr(Group) piece = group_new(NULL);
    take_all(piece, group);
    find_trigger(findings, piece);
    g_autoptr(Group) both = joined(findings, unexplained, piece);
    return both;
}

static int compare_sizes(const void *left, const void *right)
{
    guint a = (*(Group *const *)left)->failures->len, b = (*(Group *const *)right)->failures->len;
    return (a < b) - (a > b);
}

/* Takes over the piece. */
static void add_joined(const Findings *findings, GPtrArray *groups, Group *piece)
{
    for (guint i = 0; i < groups->len; i++) {
        Group *both = joined(findings, groups->pdata[i], piece);
        if (both) {
            group_free(groups->pdata[i]);
            groups->pdata[i] = both;
            group_free(piece);
            return;
        }
    }
    g_ptr_array_add(groups, piece);
}

/* A crash on valid input whose trigger an invalid case meets too, or NULL. */
static Group *same_crash_on_valid(const Findings *findings, const GPtrArray *groups,
                                  const Failure *failure)
{
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (!failure_is_on_invalid(first_of(group)) && group->rate >= SURE_RATE &&
            failures_say_the_same(findings, first_of(group), failure) &&
            group_has_subject(group, failure->subject) &&
            condition_is_met(&group->condition, &failure->features))
            return group;
    }
    return NULL;
}

/* Leaves to the groups of invalid input only what it takes invalid input to show. */
static void sort_out_invalid(const Findings *findings, GPtrArray *groups)
{
    for (guint i = groups->len; i-- > 0;) {
        Group *group = groups->pdata[i];
        if (!failure_is_on_invalid(first_of(group)))
            continue;
        Group *rest = group_new(NULL);
        rest->condition = group->condition;
        rest->rate = group->rate;
        for (guint j = 0; j < group->failures->len; j++) {
            Group *home = same_crash_on_valid(findings, groups, group->failures->pdata[j]);
            group_add(home ? home : rest, group->failures->pdata[j]);
        }
        group_free(group);
        groups->pdata[i] = rest;
        if (rest->failures->len == 0)
            g_ptr_array_remove_index(groups, i);
    }
}

/* The last group with its symptom, if a piece must go there: it has no example to show, or there
 * are as many as anyone would read. */
static Group *catch_all_for(const GPtrArray *groups, const Group *piece)
{
    Group *last = NULL;
    int alike = 0;
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (first_of(group)->symptom == first_of(piece)->symptom && !group->not_implemented) {
            last = group;
            alike++;
        }
    }
    bool shown =
        group_example(piece, ROLE_SHRUNK) && (alike < MOST_OF_A_SYMPTOM || piece->not_implemented);
    return shown ? NULL : last;
}

void group_by_trigger(const Findings *findings, GPtrArray *groups)
{
    g_autoptr(GPtrArray) whole = pieces_of(findings);
    g_autoptr(GPtrArray) pieces = no_groups();
    while (whole->len > 0)
        add_split(findings, pieces, g_ptr_array_steal_index(whole, 0));
    g_ptr_array_sort(pieces, compare_sizes);

    g_autoptr(GPtrArray) faults = no_groups();
    while (pieces->len > 0)
        add_joined(findings, faults, g_ptr_array_steal_index(pieces, 0));
    sort_out_invalid(findings, faults);
    g_ptr_array_sort(faults, compare_sizes);

    GPtrArray *kept = no_groups();
    while (faults->len > 0) {
        g_autoptr(Group) group = g_ptr_array_steal_index(faults, 0);
        Group *home = catch_all_for(kept, group);
        if (home) {
            take_all(home, group);
            home->mixed = true;
            home->condition = (Condition){0};
            home->rate = 0;
        } else {
            g_ptr_array_add(kept, home = g_steal_pointer(&group));
        }
        for (guint i = 0; i < home->failures->len; i++)
            ((Failure *)home->failures->pdata[i])->group = home;
    }
    g_ptr_array_extend_and_steal(groups, kept);
}
