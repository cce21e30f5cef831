/* Checks the names and values in options, profiles and waivers against the dialects' tables. */
#ifndef SUITE_NAMES_H
#define SUITE_NAMES_H

#include "case/case.h"

/* Fails on the first name in these lists that the suite lacks. Each ends in NULL, or is NULL. */
bool suite_check_names(const char *const *dialects, const char *const *ops,
                       const char *const *dtypes, GError **error);

/* The operator's attributes in any dialect, ended by NULL. The caller frees the list alone. */
const char **operator_attributes(const char *op);

/* Why no dialect can read this value of the attribute, or NULL. The caller frees it. */
char *operator_objection(const char *op, const char *attribute, json_object *value);

#endif
