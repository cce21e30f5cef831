#include "report/exam.h"

#include "base/error.h"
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
                   .findings = findings_new(profile, strict),
                   .huge_findings = findings_new(profile, strict),
                   .held = held_new()};
    g_mutex_init(&exam->lock);
    return exam;
}

void exam_free(Exam *exam)
{
    if (!exam)
        return;
    tally_free(exam->tally);
    findings_free(exam->findings);
    held_free(exam->held);
    findings_free(exam->huge_findings);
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

/* `waived` says that a waiver for an unsteady fault has taken it. */
static void settle(Exam *exam, const Case *test, const Operation *operation, const Answer *answer,
                   const Verdict *verdict, const Diagnosis *diagnosis, bool waived)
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
        if (waived || waivers_apply(exam->waivers, test, diagnosis))
            fate.outcome = OUTCOME_WAIVED;
        else
            findings_add(test->blanks.given ? exam->huge_findings : exam->findings, test, answer,
                         diagnosis);
        promises_note(exam->promises, test, keeps_promises(exam, operation, &fate));
    } else if (fate.outcome == OUTCOME_UNSUPPORTED) {
        waivers_note_declined(exam->waivers, test, diagnosis);
    }
    g_mutex_unlock(&exam->lock);
    count(exam, test, operation, &fate, judged && keeps_promises(exam, operation, &fate));
}

static bool hold(Exam *exam, const Case *test, const Answer *answer, const Diagnosis *diagnosis,
                 bool recheck)
{
    if (diagnosis->symptom == SYMPTOM_NONE)
        return false;
    g_mutex_lock(&exam->lock);
    bool held = waivers_need_retrial(exam->waivers, test, diagnosis) &&
                held_add(exam->held, test, answer, diagnosis, recheck);
    g_mutex_unlock(&exam->lock);
    return held;
}

void exam_record(Exam *exam, const Case *test, const Operation *operation, const Answer *answer)
{
    Terms terms = terms_for(exam->profile, exam->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, answer, &verdict, &terms);
    if (!hold(exam, test, answer, diagnosis, false))
        settle(exam, test, operation, answer, &verdict, diagnosis, false);
}

Case *exam_recheck_case(const Exam *exam, const char *id)
{
    g_autoptr(Case) test = suite_case_by_id(id, NULL);
    if (test && test->blanks.given)
        return NULL;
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
    if (!as_before && !hold(exam, test, answer, diagnosis, true))
        settle(exam, test, operation, answer, &verdict, diagnosis, false);
}

static void release(void *context, const Case *test, const Answer *answer, bool recheck,
                    Waiver *waiver, bool sure)
{
    Exam *exam = context;
    if (recheck && waiver && sure)
        return;
    g_autoptr(Operation) operation = operation_from_case(test);
    Terms terms = terms_for(exam->profile, exam->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, answer, &verdict, &terms);
    if (waiver)
        waivers_apply_unsteady(exam->waivers, waiver, test, diagnosis, sure);
    settle(exam, test, operation, answer, &verdict, diagnosis, waiver);
}

bool exam_release_held(Exam *exam, const Inquest *inquest, GError **error)
{
    Prober prober = {inquest ? *inquest : (Inquest){0}, exam->profile, .strict = exam->strict};
    return held_count(exam->held) == 0 ||
           held_release(exam->held, exam->waivers, &prober, release, exam) == 0 ||
           fail(error, "cannot read failing cases back from a temporary file");
}
