/* The aims in which steps or views meet an earlier call, or each other. */
#ifndef GENERATE_COMBINED_H
#define GENERATE_COMBINED_H

#include "generate/draft.h"

/* Their `length`, `drawn_as`, `finish` and `followers`. What they do follows from the aim's features. */
int64_t combined_length(const Operator *row, int level, bool leads, int64_t share);
Aim combined_geometry(const Draft *draft);
bool combined_finish(Draft *draft, Case *test);
int combined_followers(const Operator *row, Dtype dtype, uint64_t number);

#endif
