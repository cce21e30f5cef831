/* Cases that follow a drawn one, for the faults that an earlier call or another thread causes. */
#ifndef GENERATE_SEQUENCE_H
#define GENERATE_SEQUENCE_H

#include "generate/draft.h"

/* Each is the `finish` of an aim, and makes the case the first of a sequence. The caller gives the
 * others their ids. */

/* The case, then one that differs in one thing which changes the answer, then other data. */
bool draw_twins(Draft *draft, Case *test);

/* One instance: a case, then other data, larger sizes and smaller ones. */
bool draw_reuse(Draft *draft, Case *test);

/* The same case, many times. */
bool draw_repeats(Draft *draft, Case *test);

/* How many things AIM_TWINS deals to change, and how many ways to grow AIM_REUSE does. */
int64_t twin_changes(const Operator *row, Dtype dtype, bool requantises);
#define REUSE_GROWTHS 4

/* How many ways AIM_THREADS deals to spread a case's work over images, channels and rows. */
#define THREAD_SPLITS 4

/* The `followers` of AIM_TWINS, AIM_REUSE and AIM_THREADS. */
int twins_of(const Operator *row, Dtype dtype, uint64_t number);
int reuses_of(const Operator *row, Dtype dtype, uint64_t number);
int repeats_of(const Operator *row, Dtype dtype, uint64_t number);

#endif
