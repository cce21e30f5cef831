/* Draws a case whose attributes have given values, in any dialect. A case is drawn freely and given
 * the values. The front end says how that changes its geometry, and it is drawn again with that
 * change, so that its tensors suit. */
#ifndef GENERATE_STEERING_H
#define GENERATE_STEERING_H

#include "generate/drawing.h"
#include "generate/regions.h"

/* As recipe_case. `values` is an object of attributes, where null leaves one out. */
Case *steered_case(const Recipe *recipe, json_object *values);

/* Each makes the change to what was just drawn, if the case is being drawn again. False if the
 * result would be too large. */
bool steer_layer(Drawing *drawing);
bool steer_regions(Draft *draft, Regions *regions);

/* Sets an attribute to a copy of `value`, or leaves it out for NULL. */
void case_give(Case *test, const char *name, json_object *value);

typedef enum {
    FIT_NONE,  /* an attribute is unknown, missing or of the wrong form */
    FIT_WORDS, /* each can be read, but they clash with each other or with the inputs */
    FIT_WHOLE,
} Fit;

Fit case_fit(const Case *test);

#endif
