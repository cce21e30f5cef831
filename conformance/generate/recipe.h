/* All that decides a case. An id is a recipe written out:
 * DIALECT.OP.DTYPE.AIM.NUMBER[.seedSEED][.in-LIMIT-LIMIT...] */
#ifndef GENERATE_RECIPE_H
#define GENERATE_RECIPE_H

#include "case/profile.h"
#include "generate/target.h"

typedef struct {
    const Target *target;
    Dtype dtype;
    Aim aim;
    uint64_t number;
    uint64_t seed;
    Limits limits;
} Recipe;

/* The caller frees it. */
char *recipe_id(const Recipe *recipe);
bool recipe_from_id(const char *id, Recipe *recipe, GError **error);

/* NULL if the recipe yields nothing that is defined and lies inside its limits. */
Case *recipe_case(const Recipe *recipe);

/* The operator's attributes in any dialect, ended by NULL. The caller frees the list alone. */
const char **operator_attributes(const char *op);

/* Why no dialect can read this value of the attribute, or NULL. The caller frees it. */
char *operator_objection(const char *op, const char *attribute, json_object *value);

#endif
