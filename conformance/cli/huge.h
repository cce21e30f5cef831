/* `run --huge`: after the suite, one case of more than 2^31 cells for each kind of operator that the
 * backend has shown it computes. docs/huge.md describes it. */
#ifndef CLI_HUGE_H
#define CLI_HUGE_H

#include "backend/backend.h"
#include "cli/session.h"

/* Before the first case: fails if the backend cannot be asked, or the machine is far too small. */
bool huge_can_run(const Session *session, GError **error);

/* Puts the cases, records them, and leaves the session a line on each. */
void huge_run(Session *session, Backend *backend);

/* Adds the findings of cases with blanks. `inquest` may be NULL. */
void huge_add_findings(Session *session, GPtrArray *findings, const Inquest *inquest);

#endif
