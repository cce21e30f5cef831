/* How much a run may ask of its backend, and how that is shared between cases and what follows. */
#ifndef CLI_BUDGET_H
#define CLI_BUDGET_H

#include "findings/findings.h"
#include "report/spending.h"

/* What a question to the backend is for, in the order of a run. */
typedef enum {
    PURPOSE_CASE,
    PURPOSE_RECHECK,
    PURPOSE_INQUEST,
} Purpose;

/* {0} sets no limit. The caller serialises calls. */
typedef struct {
    char *typed_cases, *typed_time; /* or NULL */
    gboolean no_shrink;

    gint64 started;
    bool needs_inquest, needs_rechecks; /* so that a share is kept for each */
    Spending spending;
} Budget;

void budget_options_add(Budget *budget, GOptionContext *context);

/* Reads the options, and starts the clock. */
bool budget_start(Budget *budget, GError **error);
void budget_clear(Budget *budget);

/* Reads the value of --max-cases; no text gives 0. */
bool read_max_cases(const char *text, uint64_t *count, GError **error);

/* Counts a question, unless that purpose has had its share. */
bool budget_spend(Budget *budget, Purpose purpose);

/* Gives an inquest all that is left. */
void budget_limit(const Budget *budget, Inquest *inquest);

/* How much is spent, from 0 to 1; negative if there is no limit. */
double budget_fraction(const Budget *budget);

#endif
