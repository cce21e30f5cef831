#include "findings/inquiry.h"

#include "dialects/registry.h"
#include "operation/graph.h"

/* A crash costs the backend a restart, and a hang the whole timeout. So it is asked no more about a
 * group after so many of those, and after the first once the run has had its share. */
enum {
    MOST_CRASHES = 12,
    MOST_TIMEOUTS = 2,
    MOST_RESTARTS_IN_RUN = 36,
};

#define DISTURBING_RATE 0.7

void inquiry_allot(Inquiry *inquiry, guint parts)
{
    Prober *prober = &inquiry->prober;
    gint64 now = g_get_monotonic_time(), end = prober->left.deadline - prober->kept_time;
    int64_t questions = prober_questions(prober);
    inquiry->share.questions = questions / parts + (questions % parts > 0);
    inquiry->share.deadline = end > now ? now + (end - now) / parts : now;
    prober->unsent = 0;
    inquiry->crashes = inquiry->timeouts = 0;
}

bool inquiry_may_ask(const Inquiry *inquiry)
{
    bool worn =
        inquiry->crashes >= MOST_CRASHES || inquiry->timeouts >= MOST_TIMEOUTS ||
        (inquiry->crashes + inquiry->timeouts > 0 && inquiry->restarts >= MOST_RESTARTS_IN_RUN);
    return !worn && inquiry->share.questions > 0 &&
           g_get_monotonic_time() < inquiry->share.deadline;
}

/* Whether the answer may be due to state or luck, and not to the case. */
static bool is_in_doubt(const Inquiry *inquiry, const Case *test, const Retry *retry)
{
    const Subject *subject = evidence_subject(inquiry->findings, test);
    return retry->asked && verdict_failed(&retry->verdict) &&
           ((subject && subject->unsteady) ||
            (inquiry->findings->unsteady->len > 0 && prober_restarts_cheaply(&inquiry->prober)));
}

Reply inquiry_ask(Inquiry *inquiry, Role role, const Case *test, const Operation *operation)
{
    if (!inquiry_may_ask(inquiry))
        return (Reply){0};
    Prober *prober = &inquiry->prober;
    int64_t questions = prober->left.questions;
    g_auto(Retry) retry = prober_ask(prober, test, operation);
    if (is_in_doubt(inquiry, test, &retry)) {
        retry_clear(&retry);
        retry = ask_steadily(prober, test, operation);
    }
    inquiry->share.questions -= MAX(questions - prober->left.questions, 1);
    Symptom mishap = retry.answer.mishap;
    inquiry->crashes += mishap == SYMPTOM_CRASH;
    inquiry->timeouts += mishap == SYMPTOM_TIMEOUT;
    inquiry->restarts += mishap == SYMPTOM_CRASH || mishap == SYMPTOM_TIMEOUT;
    if (!retry.asked || (retry.verdict.outcome != OUTCOME_PASS && !verdict_failed(&retry.verdict)))
        return (Reply){0};
    Findings *findings = inquiry->findings;
    Terms terms = terms_for(findings->profile, findings->strict, test);
    g_autoptr(Diagnosis) diagnosis =
        diagnose(test, operation, &retry.answer, &retry.verdict, &terms);
    return (Reply){true, evidence_add(findings, role, test, &retry.answer, diagnosis)};
}

static bool shows_on(const Group *group, const Exhibit *exhibit)
{
    return !group->cause
               ? group->condition.count > 0 && group->rate >= DISTURBING_RATE
               : cause_predicts(group->cause) && exhibit->operation->status == RESULT_OK &&
                     bearing_of(exhibit, group->cause) == BEARING_MISSES;
}

/* Whether any fault, even the one in hand, may spoil a step: no cause foretells what follows. */
static bool has_spoilt_step(const Inquiry *inquiry, const Exhibit *whole)
{
    const Graph *graph = whole->operation->graph;
    const GPtrArray *groups = inquiry->division.groups;
    for (int position = 0; graph && position < graph->count; position++) {
        if (!graph->nodes[position].pooling)
            continue;
        g_autoptr(Case) part = graph_case_up_to(graph, whole->test, position);
        g_autoptr(Operation) operation = operation_from_case(part);
        g_auto(Exhibit) exhibit = exhibit_of(part, operation, &whole->terms);
        Traits traits = traits_of(part, operation);
        Features features = features_of(part, &traits);
        for (guint i = 0; i < groups->len; i++)
            if (group_reaches(groups->pdata[i], evidence_subject(inquiry->findings, part),
                              &features) &&
                shows_on(groups->pdata[i], &exhibit))
                return true;
    }
    return false;
}

bool inquiry_is_disturbed(const Inquiry *inquiry, const Group *group, const Exhibit *exhibit,
                          const Features *features)
{
    const Subject *subject = evidence_subject(inquiry->findings, exhibit->test);
    const GPtrArray *groups = inquiry->division.groups;
    for (guint i = 0; i < groups->len; i++) {
        const Group *other = groups->pdata[i];
        /* A cause in doubt is tested on the very cases of the group that took its failures. */
        if (other != group && other != ((const Failure *)group->failures->pdata[0])->group &&
            group_reaches(other, subject, features) && shows_on(other, exhibit))
            return true;
    }
    return has_spoilt_step(inquiry, exhibit);
}
