#include "findings/group.h"

#include <string.h>

#include "dialects/registry.h"

enum {
    MOST_SAMPLES = 400,
    FEW_MESSAGES = 3,
};

#define PROBE_WEIGHT 0.5

Group *group_new(const char *cause)
{
    Group *group = g_new(Group, 1);
    *group = (Group){cause, g_ptr_array_new(), .failures = g_ptr_array_new(),
                     .blamed = g_array_new(FALSE, FALSE, sizeof(Blamed))};
    return group;
}

void group_free(Group *group)
{
    g_ptr_array_unref(group->subjects);
    g_ptr_array_unref(group->failures);
    g_array_unref(group->blamed);
    g_free(group);
}

bool group_has_subject(const Group *group, const Subject *subject)
{
    return g_ptr_array_find(group->subjects, subject, NULL);
}

void group_add(Group *group, Failure *failure)
{
    g_ptr_array_add(group->failures, failure);
    if (!group_has_subject(group, failure->subject))
        g_ptr_array_add(group->subjects, failure->subject);
}

int64_t group_count(const Group *group)
{
    int64_t count = 0;
    for (guint i = 0; i < group->failures->len; i++)
        count += ((const Failure *)group->failures->pdata[i])->role == ROLE_RUN;
    return count;
}

int64_t group_explained(const Group *group)
{
    int64_t count = 0;
    for (guint i = 0; group->cause && i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        count += failure->role == ROLE_RUN && group_explains(group, failure);
    }
    return count;
}

guint group_shapes(const Group *group)
{
    g_autoptr(GHashTable) shapes = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < group->failures->len; i++) {
        Failure *failure = group->failures->pdata[i];
        if (failure->role == ROLE_RUN)
            g_hash_table_add(shapes, &failure->shape);
    }
    return g_hash_table_size(shapes);
}

bool group_reaches(const Group *group, const Subject *subject, const Features *features)
{
    return group_has_subject(group, subject) && condition_holds(&group->condition, features);
}

bool group_explains(const Group *group, const Failure *failure)
{
    bool joint = strstr(group->cause, CAUSE_JOINT);
    for (guint i = 0; joint && i < failure->fitting->len; i++)
        if (cause_is_within(failure->fitting->pdata[i], group->cause))
            return true;
    return group_reproduces(group, failure);
}

bool group_reproduces(const Group *group, const Failure *failure)
{
    return failure->also_fits == group->cause || failure_fits(failure, group->cause);
}

Failure *group_example(const Group *group, Role role)
{
    Failure *best = NULL;
    for (guint i = 0; i < group->failures->len; i++) {
        Failure *failure = group->failures->pdata[i];
        if (!failure->test || failure->role > role)
            continue;
        /* An answer that the cause only has a part in would not show it. */
        int clearer = !best || !group->cause
                          ? 0
                          : group_reproduces(group, failure) - group_reproduces(group, best);
        if (!best || clearer > 0 || (clearer == 0 && is_better_example(failure, best)))
            best = failure;
    }
    return best;
}

static bool counts_cases_of(const Group *group, const Subject *subject)
{
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (failure->role == ROLE_RUN && failure->subject == subject)
            return true;
    }
    return false;
}

Failure *example_to_show(const Group *group)
{
    Failure *best = NULL;
    for (guint i = 0; i < group->failures->len; i++) {
        Failure *failure = group->failures->pdata[i];
        if (failure->role == ROLE_SHRUNK && (!group->cause || group_explains(group, failure)) &&
            counts_cases_of(group, failure->subject) && (!best || is_better_example(failure, best)))
            best = failure;
    }
    return best ? best : group_example(group, ROLE_RUN);
}

bool has_noisy_messages(const Group *group)
{
    g_autoptr(GHashTable) messages = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < group->failures->len && g_hash_table_size(messages) <= FEW_MESSAGES;
         i++) {
        Failure *failure = group->failures->pdata[i];
        if (failure->role == ROLE_RUN)
            g_hash_table_add(messages, failure->plain);
    }
    return g_hash_table_size(messages) > FEW_MESSAGES;
}

static bool is_about_precision(const Group *group)
{
    const Failure *example = group->cause ? group_example(group, ROLE_SHRUNK) : NULL;
    g_autoptr(Operation) operation = example ? operation_from_case(example->test) : NULL;
    const Slip *slip = operation ? cause_slip(group->cause, operation) : NULL;
    return (slip && slip->of_precision) || (group->cause && cause_is_allowance(group->cause));
}

Tier group_tier(const Group *group)
{
    Tier tier = TIER_LENIENCY;
    for (guint i = 0; i < group->failures->len; i++)
        tier = MIN(tier, ((const Failure *)group->failures->pdata[i])->tier);
    return is_about_precision(group) ? TIER_PRECISION : tier;
}

Manners group_manners(const Group *group)
{
    Manners manners = {0};
    for (guint i = 0; i < group->failures->len; i++)
        manners_add(&manners, &((const Failure *)group->failures->pdata[i])->manner);
    return manners;
}

Steps group_steps(const Group *group)
{
    Steps steps = {0};
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        if (failure->role == ROLE_RUN)
            steps_add(&steps, &failure->manner.steps);
    }
    return steps;
}

/* Failures come in the order of a hash, so those at a stride are a fair sample. */
static void add_failures(GArray *samples, const GPtrArray *failures, guint most)
{
    guint stride = failures->len / most + 1;
    for (guint i = 0; i < failures->len; i += stride) {
        const Failure *failure = failures->pdata[i];
        Sample sample = {&failure->features, failure->role == ROLE_PROBE ? PROBE_WEIGHT : stride};
        g_array_append_val(samples, sample);
    }
}

/* Whether a case that passed could have had the symptom. */
static bool could_show(const Pass *pass, Symptom symptom, bool on_invalid)
{
    if (symptom == SYMPTOM_WRONG_VALUE || symptom == SYMPTOM_WRONG_INDEX)
        return pass->answered && pass->has_values;
    return pass->answered || (symptom >= SYMPTOM_CRASH && (on_invalid || !pass->invalid));
}

Contrast group_contrast(const Findings *findings, const Group *group, bool with_probes)
{
    Contrast contrast = contrast_new();
    add_failures(contrast.wanted, group->failures, with_probes ? G_MAXUINT : MOST_SAMPLES);
    Symptom symptom = SYMPTOM_COUNT;
    bool on_invalid = false;
    for (guint i = 0; i < group->failures->len; i++) {
        symptom = MIN(symptom, ((const Failure *)group->failures->pdata[i])->symptom);
        on_invalid |= failure_is_on_invalid(group->failures->pdata[i]);
    }

    for (guint i = 0; i < group->subjects->len; i++) {
        const Subject *subject = group->subjects->pdata[i];
        for (guint j = 0; j < subject->passes->len; j++) {
            const Pass *pass = subject->passes->pdata[j];
            bool probe = pass->role == ROLE_PROBE;
            Sample sample = {&pass->features, probe ? PROBE_WEIGHT : pass_weight(subject, pass)};
            if (could_show(pass, symptom, on_invalid) && (with_probes || !probe))
                g_array_append_val(contrast.others, sample);
        }
    }
    g_autoptr(GPtrArray) answered = g_ptr_array_new();
    for (guint i = 0; !is_wrong_answer(symptom) && i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        if (is_wrong_answer(failure->symptom) && group_has_subject(group, failure->subject))
            g_ptr_array_add(answered, failure);
    }
    add_failures(contrast.others, answered, MOST_SAMPLES);
    return contrast;
}
