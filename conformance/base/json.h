/* Short names for building and reading JSON objects, and for refusing them. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <json.h>
#include <stdint.h>

#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Takes over `value`, and returns it. */
json_object *put(json_object *object, const char *key, json_object *value);

/* NULL becomes null, and bytes that are not UTF-8 become U+FFFD. */
void put_text(json_object *object, const char *key, const char *text);
void put_texts(json_object *object, const char *key, const char *const *texts);
void put_count(json_object *object, const char *key, uint64_t count);
void put_flag(json_object *object, const char *key, bool flag);

/* Appends a new object to an array, and returns it. */
json_object *append_object(json_object *array);

/* 0 for any other value than a list. */
size_t list_length(json_object *value);
/* NULL if the key is absent or holds another type. */
const char *get_text(const json_object *object, const char *key);

/* A list of strings, which the caller frees; NULL if the key is absent. */
bool get_texts(const json_object *object, const char *key, char ***texts, GError **error);

/* Indented, with a last newline. */
char *document_text(json_object *object);

/* The object on one line, without a newline. The object owns the text. */
const char *line_text(json_object *object);

/* An integer, or a number such as 2.0 that equals one. False if it does not fit in 64 bits. */
bool integer_from_json(json_object *object, int64_t *value);
json_object *integers_to_json(const int64_t *values, int count);

/* A deep copy: json-c's objects are not safe to share between threads. */
json_object *json_copy(json_object *object);

/* The start of a value's JSON text, for a message; the caller frees it. */
char *json_excerpt(json_object *object);

/* Sets "NAME is VALUE; it must be DEMAND", where NULL is "missing", and returns false. */
bool format_demand(GError **error, const char *name, json_object *value, const char *demand);

/* For GLib's containers. */
void json_release(void *object);

#endif
