/* Cases under a profile that lists the values of attributes. One value of each is chosen, and they
 * are written after the recipe's id: RECIPE.with-kernel_shape=14x14+auto_pad=null */
#ifndef SUITE_LISTED_H
#define SUITE_LISTED_H

#include "suite/recipe.h"

#define LISTED_MARK ".with-"

/* `lists` gives each attribute's values. How many cases of AIM_MIXED try all of them. */
uint64_t listed_first_round(json_object *lists);

/* NULL if the recipe yields nothing with these values. */
Case *listed_case(const Recipe *recipe, json_object *lists);

/* The same for the values that follow the mark in an id. */
Case *listed_case_by_text(const Recipe *recipe, const char *text);

#endif
