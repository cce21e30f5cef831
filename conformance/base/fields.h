/* Short names for building and reading JSON objects, and for refusing them. */
#ifndef BASE_FIELDS_H
#define BASE_FIELDS_H

#include "base/format.h"

/* Takes over `value`, and returns it. */
json_object *put(json_object *object, const char *key, json_object *value);

/* NULL becomes null, and bytes that are not UTF-8 become U+FFFD. */
void put_text(json_object *object, const char *key, const char *text);
void put_texts(json_object *object, const char *key, const char *const *texts);
void put_count(json_object *object, const char *key, uint64_t count);
void put_flag(json_object *object, const char *key, bool flag);

/* Appends a new object to an array, and returns it. */
json_object *append_object(json_object *array);

/* NULL if the key is absent or holds another type. */
const char *get_text(const json_object *object, const char *key);

/* A list of strings, which the caller frees; NULL if the key is absent. */
bool get_texts(const json_object *object, const char *key, char ***texts, GError **error);

/* Indented, with a last newline. */
char *document_text(json_object *object);

const char *text_or(const char *text, const char *fallback);

/* For GLib's containers. */
void json_release(void *object);
int compare_texts(const void *a, const void *b, void *unused);

/* Sets `error`, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
