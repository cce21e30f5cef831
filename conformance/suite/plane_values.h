/* Values for one given pooling layer, on which a small mistake in a window makes a large error. */
#ifndef SUITE_PLANE_VALUES_H
#define SUITE_PLANE_VALUES_H

#include "case/case.h"
#include "generate/random.h"

/* Each plane of a tensor gets one pattern. So many turns give every plane each of them. */
#define PLANE_PATTERNS 12

/* How many turns, from the first, give each pattern to some plane. */
unsigned plane_turns_needed(int64_t planes);

/* The first input, for a layer that pools and has no values. The caller owns it. */
Tensor *plane_values(const Case *layer, unsigned turn, Random *random);

#endif
