/* Draws a case whose attributes have given values, in any dialect. A case is drawn freely and given
 * the values. The front end says how that changes its geometry, and it is drawn again with that
 * change, so that its tensors suit. */
#ifndef GENERATE_STEERING_H
#define GENERATE_STEERING_H

#include "generate/draft.h"

/* Of a window, a pad or an image; it keeps every product of sizes from overflowing. */
#define MOST_EXTENT (1 << 22)

/* As the operator's `draw`, with the draft's `values` if it has any. There, null leaves an attribute
 * out. */
Case *draft_draw(Draft *draft);

/* For the second draw: changes a field if the values changed it, and to something that can be
 * drawn. True if so. */
bool follow(int64_t *field, int64_t drawn, int64_t wanted, int64_t least);

/* The same for a size that an attribute repeats. False if the values do not give it. */
bool follow_size(const Draft *draft, Repeats size, int64_t *field);

/* Sets an attribute to a copy of `value`, or leaves it out for NULL. */
void case_give(Case *test, const char *name, json_object *value);

typedef enum {
    FIT_NONE,  /* an attribute is unknown, missing or of the wrong form */
    FIT_WORDS, /* each can be read, but they clash with each other or with the inputs */
    FIT_WHOLE,
} Fit;

Fit case_fit(const Operator *row, const Case *test);

#endif
