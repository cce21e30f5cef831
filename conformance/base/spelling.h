/* The name that a mistyped one was probably meant to be. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

/* The nearest of `names`, which end in NULL; NULL if none is near. Case, '_' and '-' count for
 * nothing, and a name is near if at most a third of it must be retyped. */
const char *spelling_nearest(const char *typed, const char *const *names);

/* " did you mean NAME?", to follow a semicolon; or "" if none is near. The caller frees it. */
char *spelling_hint(const char *typed, const char *const *names);

#endif
