/* All that decides a case. An id is a recipe written out:
 * DIALECT.OP.DTYPE.AIM.NUMBER[.seedSEED][.in-LIMIT-LIMIT...] */
#ifndef SUITE_RECIPE_H
#define SUITE_RECIPE_H

#include "generate/draft.h"

typedef struct {
    const Operator *row;
    Dtype dtype;
    Aim aim;
    uint64_t number;
    uint64_t seed;
    Limits limits;
    json_object *values; /* that attributes must have, as in draw_steered; or NULL */
} Recipe;

/* The types and the aims that the suite has series of. */
unsigned drawn_dtypes(const Operator *row);
bool drawn_for_aim(const Operator *row, Aim aim);

/* The caller frees it. */
char *recipe_id(const Recipe *recipe);
bool recipe_from_id(const char *id, Recipe *recipe, GError **error);

/* NULL if the recipe yields nothing that is defined and lies inside its limits. */
Case *recipe_case(const Recipe *recipe);

#endif
