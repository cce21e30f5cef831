/* A run's budget, and what it left out. */
#ifndef REPORT_SPENDING_H
#define REPORT_SPENDING_H

#include "base/json.h"

typedef struct {
    uint64_t max_cases; /* or 0 */
    double seconds;     /* or 0 */
    uint64_t asked;     /* of the backend, for any purpose */

    bool cut;               /* cases of the selection were left out */
    uint64_t run, selected; /* the latter counts the suite's places, of which a few hold no case */
    bool selected_is_bound, of_model;
    unsigned unreached; /* pairs of operator and type, or layers of a model, with no case run */
    uint64_t rechecks_left_out;
} Spending;

bool spending_is_limited(const Spending *spending);

/* For the scope. The caller frees it. */
char *spending_text(const Spending *spending);

/* Adds a sentence to a verdict, if cases were left out. */
void spending_append_cut(GString *verdict, const Spending *spending);

/* NULL if there is no budget. */
json_object *spending_to_json(const Spending *spending);

#endif
