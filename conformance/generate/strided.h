/* AIM_STRIDED: cases of other aims, with their inputs laid out as views. */
#ifndef GENERATE_STRIDED_H
#define GENERATE_STRIDED_H

#include "generate/draft.h"

/* For the aim's row. Past smoke, the series of the type that `leads` has every kind of view, for
 * each input or geometry. */
int64_t strided_length(const Operator *row, int level, bool leads, int64_t share);
Aim strided_geometry(const Draft *draft);
bool strided_finish(Draft *draft, Case *test);

#endif
