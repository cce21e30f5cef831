/* Keys at the top of a case that belong further in. Other keys there are the user's own. */
#ifndef DIALECTS_MISPLACED_H
#define DIALECTS_MISPLACED_H

#include "case/case.h"

/* Fails if `key`, which is no key of a case, holds what `test` was meant to have as an attribute or
 * in its first input. Ignoring it would leave a default in force. */
bool check_placement(const Case *test, const char *key, json_object *value, GError **error);

#endif
