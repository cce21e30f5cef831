/* Judges the answers of one run, and keeps what its report needs. Threads may share an exam. */
#ifndef REPORT_EXAM_H
#define REPORT_EXAM_H

#include "report/roster.h"
#include "suite/promises.h"
#include "waivers/held.h"

#define TIER_BIT(tier) (1U << (tier))

typedef struct {
    const Profile *profile; /* or NULL */
    bool strict;
    Waivers *waivers;
    Promises *promises;
    unsigned spared; /* the tiers below the gate; none, unless it is set before the first case */
    Roster *roster;  /* or NULL; likewise */

    GMutex lock; /* over what follows, the waivers and the promises */
    Tally *tally;
    Findings *findings;
    Findings *huge_findings; /* of cases with blanks, which say nothing of the others */
    Held *held;
} Exam;

/* The arguments must outlive it. */
Exam *exam_new(const Profile *profile, bool strict, Waivers *waivers, Promises *promises);
void exam_free(Exam *exam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exam, exam_free)

void exam_record(Exam *exam, const Case *test, const Operation *operation, const Answer *answer);

/* For a case without an answer, whose outcome is OUTCOME_MISSING or OUTCOME_UNJUDGED. */
void exam_skip(Exam *exam, const Case *test, const Operation *operation, Outcome outcome);

/* Rebuilds one of waivers_rechecks. NULL if this run's profile has no place for it. */
Case *exam_recheck_case(const Exam *exam, const char *id);

/* Such a case joins the run only if it fails, and did not before. */
void exam_recheck(Exam *exam, const Case *test, const Operation *operation, const Answer *answer);

/* Counts the failures that were held for the waivers' sake. `inquest` is NULL if there is no backend
 * to ask. No other thread may use the exam. False if one could not be read back. */
bool exam_release_held(Exam *exam, const Inquest *inquest, GError **error);

#endif
