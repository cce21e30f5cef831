/* Small helpers for strings. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

const char *text_or(const char *text, const char *fallback);

/* For GLib's containers. */
int compare_texts(const void *a, const void *b, void *unused);

/* The one of `names`, which end in NULL, that a mistyped name was meant to be; NULL if none is near. Case, '_' and '-' count for
 * nothing, and a name is near if at most a third of it must be retyped. */
const char *spelling_nearest(const char *typed, const char *const *names);

/* " did you mean NAME?", to follow a semicolon; or "" if none is near. The caller frees it. */
char *spelling_hint(const char *typed, const char *const *names);

#endif
