/* Shrinks a group's example. Where its cause or trigger foretells which cases fail, that is done
 * without the backend, which is then asked only about the outcome. */
#include <string.h>

#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "findings/inquiry.h"
#include "findings/shrink.h"

enum {
    MOST_CANDIDATES = 600,

    /* Only slow answers are timed, so that a quick backend's example never hangs on the clock. */
    SLOW_ANSWER = G_USEC_PER_SEC,
    SLOW_TIMEOUTS = 2,
};

#define SURE_RATE 0.9

typedef struct {
    Inquiry *inquiry;
    const Group *group;
    const Failure *start;
    bool claimed;      /* the profile claims the case, so its minimal form must stay within that */
    unsigned oddities; /* of the best so far; none may be added */
    bool overlaps;     /* with another fault from the start, which can then not be kept out */
    Tier tier;
    bool asks;
    gint64 slow_time;
    Failure *last; /* that the backend was asked, and failed alike */
} Retrial;

/* Whether the failure would join the group, and not be an example of another. */
static bool shows_fault(const Retrial *retrial, const Failure *failure)
{
    const Group *group = retrial->group;
    if (group->cause)
        return failure_is_reproduced(retrial->inquiry->findings, failure, group->cause) &&
               (failure->tier <= retrial->start->tier || retrial->tier == TIER_PRECISION);
    const GPtrArray *groups = retrial->inquiry->division.groups;
    for (guint i = 0; i < groups->len; i++) {
        const Group *other = groups->pdata[i];
        if (other->cause && group_has_subject(other, failure->subject) &&
            group_explains(other, failure))
            return false;
    }
    bool noisy =
        group->not_implemented || (is_refusal(failure->symptom) && has_noisy_messages(group));
    return failure->symptom == retrial->start->symptom && failure->tier <= retrial->start->tier &&
           (noisy || failures_say_the_same(retrial->inquiry->findings, failure, retrial->start));
}

static bool is_foretold(const Retrial *retrial, const Exhibit *exhibit, const Features *features)
{
    const Group *group = retrial->group;
    if (!condition_holds(&group->condition, features))
        return false;
    Verdict verdict;
    g_autoptr(Result) failure =
        group->cause ? failure_foretold(exhibit, group->cause, &verdict) : NULL;
    if (!failure)
        return !group->cause;
    Manner manner = manner_of(exhibit->operation, failure, &verdict, &exhibit->terms);
    return (!manner.slight || retrial->tier == TIER_PRECISION || retrial->start->manner.slight) &&
           (!manner.zero_sign || retrial->start->manner.zero_sign);
}

static bool ask(Retrial *retrial, const Case *candidate, const Operation *operation)
{
    gint64 began = g_get_monotonic_time();
    Failure *failure = inquiry_ask(retrial->inquiry, ROLE_PROBE, candidate, operation).failure;
    gint64 time = g_get_monotonic_time() - began;
    retrial->slow_time += time > SLOW_ANSWER ? time : 0;
    bool shows = failure && shows_fault(retrial, failure);
    Failure *spent = shows ? retrial->last : failure;
    if (spent)
        forget_example(spent);
    retrial->last = shows ? failure : retrial->last;
    return shows;
}

static bool may_ask(const Retrial *retrial)
{
    gint64 timeout = retrial->inquiry->prober.left.timeout;
    return inquiry_may_ask(retrial->inquiry) &&
           (timeout == 0 || retrial->slow_time < SLOW_TIMEOUTS * timeout);
}

static bool still_fails(void *context, const Case *candidate, const Operation *operation)
{
    Retrial *retrial = context;
    const Findings *findings = retrial->inquiry->findings;
    const Group *group = retrial->group;
    Terms terms = terms_for(findings->profile, findings->strict, candidate);
    Traits traits = traits_of(candidate, operation);
    Features features = features_of(candidate, &traits);
    unsigned oddities = oddities_of(operation, &traits);
    if (!may_ask(retrial) || (retrial->claimed && !terms.claimed) ||
        oddities & ~retrial->oddities ||
        !group_has_subject(group, evidence_subject(findings, candidate)))
        return false;
    g_auto(Exhibit) exhibit = exhibit_of(candidate, operation, &terms);
    bool foreseen = !retrial->asks || (group->cause && cause_predicts(group->cause));
    if ((foreseen && !is_foretold(retrial, &exhibit, &features)) ||
        (!retrial->overlaps &&
         inquiry_is_disturbed(retrial->inquiry, group, &exhibit, &features)) ||
        (retrial->asks && !ask(retrial, candidate, operation)))
        return false;
    retrial->oddities = oddities;
    return true;
}

static bool is_foreseeable(const Group *group)
{
    return group->cause ? cause_predicts(group->cause)
                        : group->not_implemented || group->rate >= SURE_RATE;
}

static bool starts_disturbed(const Inquiry *inquiry, const Group *group, const Failure *start)
{
    g_autoptr(Operation) operation = operation_from_case(start->test);
    Terms terms = terms_for(inquiry->findings->profile, inquiry->findings->strict, start->test);
    g_auto(Exhibit) exhibit = exhibit_of(start->test, operation, &terms);
    return inquiry_is_disturbed(inquiry, group, &exhibit, &start->features);
}

Failure *shrink_example(Inquiry *inquiry, const Group *group)
{
    const Failure *start = group_example(group, ROLE_FRESH),
                  *origin = group_example(group, ROLE_RUN);
    if (!origin || !inquiry_may_ask(inquiry))
        return NULL;
    g_autofree char *id = g_strconcat(origin->test->id, ".shrunk", NULL);
    Retrial retrial = {inquiry,
                       group,
                       start,
                       profile_claims(inquiry->findings->profile, start->test),
                       .oddities = start->oddities,
                       .tier = group_tier(group),
                       .overlaps = starts_disturbed(inquiry, group, start)};
    g_autoptr(Case) foreseen = is_foreseeable(group)
                                   ? shrink(start->test, id, MOST_CANDIDATES, still_fails, &retrial)
                                   : NULL;
    g_autoptr(Operation) operation = foreseen ? operation_from_case(foreseen) : NULL;
    bool borne_out = foreseen && ask(&retrial, foreseen, operation);
    /* A cause says all there is to know, but a trigger may have more clauses than it needs. */
    if (!borne_out || (!group->cause && !group->not_implemented)) {
        retrial.asks = true;
        retrial.oddities = borne_out ? retrial.oddities : start->oddities;
        case_free(
            shrink(borne_out ? foreseen : start->test, id, MOST_CANDIDATES, still_fails, &retrial));
    }
    if (retrial.last)
        retrial.last->role = ROLE_SHRUNK;
    return retrial.last;
}
