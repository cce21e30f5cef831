/* AIM_UNKNOWN: shape inference with sizes that are not known. These fill its row of `aims`. */
#ifndef GENERATE_UNKNOWN_H
#define GENERATE_UNKNOWN_H

#include "generate/draft.h"

int64_t unknown_series_length(const Operator *row, int level, bool leads, int64_t share);

bool forget_some_sizes(Draft *draft, Case *test);

#endif
