#include "findings/inquiry.h"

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
    const Inquest *left = &inquiry->left;
    gint64 now = g_get_monotonic_time();
    inquiry->share = *left;
    inquiry->share.questions = left->questions / parts + (left->questions % parts > 0);
    inquiry->share.deadline = left->deadline > now ? now + (left->deadline - now) / parts : now;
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

Reply inquiry_ask(Inquiry *inquiry, Role role, const Case *test, const Operation *operation)
{
    if (!inquiry_may_ask(inquiry))
        return (Reply){0};
    inquiry->left.questions--;
    inquiry->share.questions--;
    g_auto(Answer) answer = inquiry->left.ask(inquiry->left.backend, test);
    inquiry->crashes += answer.mishap == SYMPTOM_CRASH;
    inquiry->timeouts += answer.mishap == SYMPTOM_TIMEOUT;
    inquiry->restarts += answer.mishap == SYMPTOM_CRASH || answer.mishap == SYMPTOM_TIMEOUT;

    Findings *findings = inquiry->findings;
    Terms terms = terms_for(findings->profile, findings->strict, test);
    Verdict verdict = judge(operation, &answer, &terms);
    /* Whoever asks for us declines, without a reason, what it may not or cannot send. */
    bool unsent =
        answer.result && answer.result->status == RESULT_UNSUPPORTED && !answer.result->error;
    if (unsent || answer.adapter_fault ||
        (verdict.outcome != OUTCOME_PASS && !verdict_failed(&verdict)))
        return (Reply){0};
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, &answer, &verdict, &terms);
    return (Reply){true, evidence_add(findings, role, test, &answer, diagnosis)};
}

bool inquiry_is_disturbed(const Inquiry *inquiry, const Group *group, const Exhibit *exhibit,
                          const Features *features)
{
    const Subject *subject = evidence_subject(inquiry->findings, exhibit->test);
    const GPtrArray *groups = inquiry->division.groups;
    for (guint i = 0; i < groups->len; i++) {
        const Group *other = groups->pdata[i];
        /* A cause in doubt is tested on the very cases of the group that took its failures. */
        if (other == group || other == ((const Failure *)group->failures->pdata[0])->group ||
            !group_reaches(other, subject, features))
            continue;
        if (!other->cause
                ? other->condition.count > 0 && other->rate >= DISTURBING_RATE
                : cause_predicts(other->cause) && exhibit->operation->status == RESULT_OK &&
                      bearing_of(exhibit, other->cause) == BEARING_MISSES)
            return true;
    }
    return false;
}
