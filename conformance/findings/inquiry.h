/* Questions to the backend, once the run's cases are in. */
#ifndef FINDINGS_INQUIRY_H
#define FINDINGS_INQUIRY_H

#include "findings/group.h"
#include "repeat/prober.h"

typedef struct {
    Findings *findings;
    Prober prober;
    Inquest share; /* of its budget, for the group in hand */
    Division division;
    int crashes, timeouts; /* on the group in hand */
    int restarts;          /* on all */
} Inquiry;

/* Gives the next group one of so many equal parts of what is left. */
void inquiry_allot(Inquiry *inquiry, guint parts);
bool inquiry_may_ask(const Inquiry *inquiry);

typedef struct {
    bool judged;      /* false if the backend declined, or could not be asked */
    Failure *failure; /* NULL if it passed */
} Reply;

/* The answer joins the evidence. */
Reply inquiry_ask(Inquiry *inquiry, Role role, const Case *test, const Operation *operation);

/* Whether some other fault than the group's is expected to show on a case. */
bool inquiry_is_disturbed(const Inquiry *inquiry, const Group *group, const Exhibit *exhibit,
                          const Features *features);

/* Tests the causes of the division, and those that its other groups hint at, on fresh cases; and
 * divides the failures again as often as that calls for. It spends up to 1 / `parts` of what is
 * left each time. */
void confirm_causes(Inquiry *inquiry, guint parts);

/* Adds a failure of ROLE_SHRUNK to the evidence, if there is a plainer one than the group's best,
 * and returns it. */
Failure *shrink_example(Inquiry *inquiry, const Group *group);

#endif
