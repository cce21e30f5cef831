/* AIM_GRAPH: steps before a case that its dialect has drawn. They come from other rows of that
 * dialect, which is why this is not in generate/. */
#ifndef SUITE_GRAPHS_H
#define SUITE_GRAPHS_H

#include "generate/draft.h"

/* The first input gives way to one from which the steps make a tensor of the same shape, so the
 * rest of the case still suits. False to draw again. */
bool draw_steps(Draft *draft, Case *test);

#endif
