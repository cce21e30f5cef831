/* What a case exercises, as a set of facets: "ceil_mode is 1", "9 to 16 channels", "has NaN". */
#ifndef SUITE_FACETS_H
#define SUITE_FACETS_H

#include "case/case.h"

#define MAX_FACETS 96

typedef struct {
    int count;
    uint64_t of[MAX_FACETS]; /* hashes, which are the same on every machine */
    bool computes;           /* a right answer holds values */
    bool invalid;
    int64_t cells;  /* that are sent and computed */
    unsigned cases; /* in its sequence */
} Facets;

Facets facets_of(const Case *test);

#endif
