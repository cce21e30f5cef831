/* Turns each group of failures into a finding. */
#include <string.h>

#include "dialects/registry.h"
#include "findings/buckets.h"
#include "findings/diagnose.h"
#include "findings/shrink.h"

/* How often the backend is asked while one case is shrunk. A crash costs it a restart, and a hang
 * the whole timeout, so shrinking stops after so many of those, and at the first once the run has
 * had its share. */
enum {
    MOST_QUESTIONS = 600,
    MOST_CRASHES = 12,
    MOST_TIMEOUTS = 2,
    MOST_RESTARTS_IN_RUN = 36,
};

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[] = {"wrong-answer", "refused-valid", "accepted-invalid",
                                        "crash", "memory"};
    return names[kind];
}

static FindingKind kind_of(Symptom symptom)
{
    switch (symptom) {
    case SYMPTOM_REFUSED_VALID:
    case SYMPTOM_UNSUPPORTED_CLAIMED:
        return FINDING_REFUSED_VALID;
    case SYMPTOM_ACCEPTED_INVALID:
        return FINDING_ACCEPTED_INVALID;
    case SYMPTOM_CRASH:
    case SYMPTOM_TIMEOUT:
    case SYMPTOM_MALFORMED:
        return FINDING_CRASH;
    case SYMPTOM_STRAY_READ:
    case SYMPTOM_STRAY_WRITE:
    case SYMPTOM_MISSING_WRITE:
        return FINDING_MEMORY;
    default:
        return FINDING_WRONG_ANSWER;
    }
}

typedef struct {
    const Findings *findings;
    const GPtrArray *groups;
    const Group *group;
    Ask ask;
    void *backend;
    bool claimed; /* the profile claims the case, so its minimal form must stay within that */
    int crashes, timeouts;
    int earlier_restarts; /* while other findings were shrunk */
    Answer answer;        /* to the last candidate that still failed */
} Retrial;

/* An unexplained case must not shrink into an example of another finding. */
static bool shows_fault(const Retrial *retrial, const Diagnosis *diagnosis)
{
    if (retrial->group->diagnosed)
        return diagnosis_has_cause(diagnosis, retrial->group->cause);
    for (guint i = 0; i < retrial->groups->len; i++) {
        const Group *other = retrial->groups->pdata[i];
        if (other->diagnosed && diagnosis_has_cause(diagnosis, other->cause))
            return false;
    }
    return diagnosis->plain == retrial->group->cause;
}

static bool is_worn_out(const Retrial *retrial)
{
    int restarts = retrial->crashes + retrial->timeouts;
    return retrial->crashes >= MOST_CRASHES || retrial->timeouts >= MOST_TIMEOUTS ||
           (restarts > 0 && retrial->earlier_restarts + restarts >= MOST_RESTARTS_IN_RUN);
}

static bool still_fails(void *context, const Case *candidate, const Operation *operation)
{
    Retrial *retrial = context;
    const Profile *profile = retrial->findings->profile;
    Terms terms = terms_for(profile, retrial->findings->strict, candidate);
    if (is_worn_out(retrial) || (retrial->claimed && !terms.claimed))
        return false;
    g_auto(Answer) answer = retrial->ask(retrial->backend, candidate);
    retrial->crashes += answer.mishap == SYMPTOM_CRASH;
    retrial->timeouts += answer.mishap == SYMPTOM_TIMEOUT;

    Verdict verdict = judge(operation, &answer, &terms);
    if (!verdict_failed(&verdict))
        return false;
    g_autoptr(Diagnosis) diagnosis = diagnose(candidate, operation, &answer, &verdict, &terms);
    if (!shows_fault(retrial, diagnosis))
        return false;
    answer_clear(&retrial->answer);
    retrial->answer = answer_copy(&answer);
    return true;
}

/* 0 if the bucket shows the group's cause and nothing else, 1 otherwise. */
static int blur(const Bucket *bucket, const Group *group)
{
    if (!group->diagnosed)
        return bucket->fitting->len > 0;
    return g_ptr_array_find(bucket->fitting, group->cause, NULL) ? 0 : 1;
}

static const Bucket *clearest_bucket(const Group *group)
{
    const Bucket *best = group->buckets->pdata[0];
    for (guint i = 1; i < group->buckets->len; i++) {
        const Bucket *bucket = group->buckets->pdata[i];
        int difference = blur(bucket, group) - blur(best, group);
        if (difference < 0 ||
            (difference == 0 && case_is_smaller(bucket->smallest, best->smallest)))
            best = bucket;
    }
    return best;
}

static void add_part(GArray *parts, const Bucket *bucket, const Group *group)
{
    const char *cause =
        group->diagnosed ? bucket_cause_within(bucket, group->cause) : bucket->plain;
    for (guint i = 0; i < parts->len; i++) {
        FindingPart *part = &g_array_index(parts, FindingPart, i);
        if (part->op == bucket->op && part->cause == cause) {
            part->count += bucket->envelope.cases;
            return;
        }
    }
    FindingPart part = {bucket->dialect, bucket->op, cause, bucket->envelope.cases};
    g_array_append_val(parts, part);
}

/* The minimal case counts too: shrinking has taken from it what does not matter. */
static char *common_traits(const Findings *findings, const Group *group, const Traits *minimal,
                           bool shrunk)
{
    Envelope envelope = envelope_of(minimal);
    Census census = {0};
    g_autoptr(GHashTable) ops = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->buckets->len; i++) {
        const Bucket *bucket = group->buckets->pdata[i];
        envelope_merge(&envelope, &bucket->envelope);
        if (g_hash_table_add(ops, (void *)bucket->op))
            census_merge(&census, findings_census(findings, bucket));
    }
    envelope.cases--;
    return envelope_describe(&envelope, &census, shrunk);
}

static void set_minimal_case(Finding *finding, const Bucket *example, Retrial *retrial)
{
    finding->origin = g_strdup(example->smallest->id);
    if (retrial->ask) {
        g_autofree char *id = g_strconcat(finding->origin, ".shrunk", NULL);
        retrial->claimed = profile_claims(retrial->findings->profile, example->smallest);
        finding->test = shrink(example->smallest, id, MOST_QUESTIONS, still_fails, retrial);
    }
    finding->shrunk = finding->test != NULL;
    if (finding->shrunk) {
        finding->answer = retrial->answer;
    } else {
        finding->test = case_copy(example->smallest);
        finding->answer = answer_copy(&example->answer);
    }
}

static Finding *finding_of(Retrial *retrial)
{
    const Findings *findings = retrial->findings;
    const Group *group = retrial->group;
    const Bucket *example = clearest_bucket(group);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){.dialect = example->dialect,
                         .cause = group->cause,
                         .diagnosed = group->diagnosed,
                         .parts = g_array_new(FALSE, FALSE, sizeof(FindingPart))};
    WorstError worst = {0};
    for (guint i = 0; i < group->buckets->len; i++) {
        const Bucket *bucket = group->buckets->pdata[i];
        finding->count += bucket->envelope.cases;
        add_part(finding->parts, bucket, group);
        worst = worse_error(worst, bucket->worst);
    }
    set_minimal_case(finding, example, retrial);

    g_autoptr(Operation) operation = operation_from_case(finding->test);
    Terms terms = terms_for(findings->profile, findings->strict, finding->test);
    finding->verdict = judge(operation, &finding->answer, &terms);
    finding->expected = verdict_expected(&finding->verdict, operation);
    finding->kind = kind_of(finding->verdict.symptom);
    finding->summary = group->diagnosed
                           ? cause_summary(group->cause, operation)
                           : symptom_summary(example->symptom, operation, &finding->answer);
    /* TOSA states its precision, so to miss it is a fault. */
    if (worst.share > 0 && !operation->tosa_accuracy)
        finding->profile_key = profile_key_for(group->cause, worst.dtype);
    finding->worst_error = finding->profile_key ? worst_error_text(worst) : NULL;
    static const Tier tiers[] = {TIER_ORDINARY, TIER_REFUSAL, TIER_LENIENCY, TIER_CRASH,
                                 TIER_MEMORY};
    finding->tier = finding->profile_key ? TIER_PRECISION : tiers[finding->kind];
    Traits traits = traits_of(finding->test, operation);
    finding->common = common_traits(findings, group, &traits, finding->shrunk);
    return finding;
}

static void finding_free(void *data)
{
    Finding *finding = data;
    g_free(finding->summary);
    g_free(finding->common);
    g_free(finding->profile_key);
    g_free(finding->worst_error);
    g_array_unref(finding->parts);
    g_free(finding->origin);
    case_free(finding->test);
    answer_clear(&finding->answer);
    result_free(finding->expected);
    g_free(finding);
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->origin, b->origin);
}

GPtrArray *findings_conclude(Findings *findings, const Inquest *inquest)
{
    Ask ask = inquest && inquest->shrinks ? inquest->ask : NULL;
    void *backend = inquest ? inquest->backend : NULL;
    g_autoptr(GPtrArray) groups = group_buckets(findings);
    GPtrArray *list = g_ptr_array_new_with_free_func(finding_free);
    int restarts = 0;
    for (guint i = 0; i < groups->len; i++) {
        Retrial retrial = {findings, groups,  groups->pdata[i],
                           ask,      backend, .earlier_restarts = restarts};
        g_ptr_array_add(list, finding_of(&retrial));
        restarts += retrial.crashes + retrial.timeouts;
    }
    g_ptr_array_sort(list, compare_findings);
    return list;
}
