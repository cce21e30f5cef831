#include "report/exam.h"

#include "diagnosis/oddity.h"
#include "dialects/registry.h"

Exam *exam_new(const Profile *profile, bool strict, Waivers *waivers, Promises *promises)
{
    Exam *exam = g_new(Exam, 1);
    *exam = (Exam){profile,
                   strict,
                   waivers,
                   promises,
                   .tally = tally_new(),
                   .findings = findings_new(profile, strict)};
    g_mutex_init(&exam->lock);
    return exam;
}

void exam_free(Exam *exam)
{
    if (!exam)
        return;
    tally_free(exam->tally);
    findings_free(exam->findings);
    g_mutex_clear(&exam->lock);
    g_free(exam);
}

static void count(Exam *exam, const Case *test, const Operation *operation, Fate *fate,
                  bool values_judged)
{
    if (exam->roster)
        roster_note(exam->roster, test, fate, values_judged);
    digest_add_case(&fate->digest, test);
    g_mutex_lock(&exam->lock);
    tally_add(exam->tally, test, operation, fate);
    g_mutex_unlock(&exam->lock);
}

void exam_skip(Exam *exam, const Case *test, const Operation *operation, Outcome outcome)
{
    count(exam, test, operation, &(Fate){.outcome = outcome}, false);
}

/* A failure without values stands in for them only if it is waived, or fails the run. */
static bool keeps_promises(const Exam *exam, const Operation *operation, const Fate *fate)
{
    if (fate->weight == WEIGHT_VALUES)
        return true;
    return fate->outcome != OUTCOME_PASS && operation_has_values(operation) &&
           (fate->outcome == OUTCOME_WAIVED || !(exam->spared & TIER_BIT(fate->tier)));
}

static void settle(Exam *exam, const Case *test, const Operation *operation, const Answer *answer,
                   const Verdict *verdict, const Diagnosis *diagnosis)
{
    bool judged = verdict->outcome == OUTCOME_PASS || verdict_failed(verdict);
    Fate fate = {.outcome = verdict->outcome,
                 .weight = weight_of(verdict, operation, answer),
                 .verdict = verdict,
                 .answered = judged && answer->result && answer->result->status == RESULT_OK,
                 .layer = diagnosis->oddities & ODD_FOR_A_NETWORK ? TIER_CORNER : TIER_ORDINARY,
                 .tier = diagnosis->tier};
    g_mutex_lock(&exam->lock);
    if (judged) {
        if (waivers_apply(exam->waivers, test, diagnosis))
            fate.outcome = OUTCOME_WAIVED;
        else
            findings_add(exam->findings, test, answer, diagnosis);
        promises_note(exam->promises, test, keeps_promises(exam, operation, &fate));
    } else if (fate.outcome == OUTCOME_UNSUPPORTED) {
        waivers_note_declined(exam->waivers, test, diagnosis);
    }
    g_mutex_unlock(&exam->lock);
    count(exam, test, operation, &fate, judged && keeps_promises(exam, operation, &fate));
}

void exam_record(Exam *exam, const Case *test, const Operation *operation, const Answer *answer)
{
    Terms terms = terms_for(exam->profile, exam->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, answer, &verdict, &terms);
    settle(exam, test, operation, answer, &verdict, diagnosis);
}

Case *exam_recheck_case(const Exam *exam, const char *id)
{
    g_autoptr(Case) test = suite_case_by_id(id, NULL);
    bool bounded = exam->profile && exam->profile->claims_support;
    return test && (!bounded || profile_claims(exam->profile, test)) ? g_steal_pointer(&test)
                                                                     : NULL;
}

void exam_recheck(Exam *exam, const Case *test, const Operation *operation, const Answer *answer)
{
    Terms terms = terms_for(exam->profile, exam->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    if (verdict.outcome != OUTCOME_PASS && !verdict_failed(&verdict))
        return;
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, answer, &verdict, &terms);
    g_mutex_lock(&exam->lock);
    bool as_before = waivers_recheck(exam->waivers, test, diagnosis);
    g_mutex_unlock(&exam->lock);
    if (!as_before)
        settle(exam, test, operation, answer, &verdict, diagnosis);
}
