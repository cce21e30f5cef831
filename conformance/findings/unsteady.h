/* Keeps state and luck out of diagnosis, and gives them findings of their own. */
#ifndef FINDINGS_UNSTEADY_H
#define FINDINGS_UNSTEADY_H

#include "findings/inquiry.h"
#include "repeat/faults.h"

/* Asks for the run's failures again. Those that do not come back leave the evidence for
 * `findings->unsteady`, and the rest are divided anew. */
void set_aside_unsteady(Inquiry *inquiry);

/* Puts the example of each group to a newly started backend. A group whose example passes there is
 * set aside too. */
void try_examples_anew(Inquiry *inquiry);

/* For a finding whose example the budget kept from that. */
void describe_untried(Finding *finding, Journal *journal);

/* Adds a finding for each fault among those set aside. `list` has a finding for each group. */
void add_unsteady_findings(Inquiry *inquiry, GPtrArray *list);

/* Makes the cases of a showing smaller, and as alike as they can be. */
void pare_showing(Prober *prober, Showing *showing);

/* With this example, and no case counted. */
Finding *finding_new(const Case *test, const Answer *answer, const Verdict *verdict);

void finding_count(Finding *finding, const Failure *failure, const char *cause);

#endif
