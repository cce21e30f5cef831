#include "base/json.h"

#include <math.h>
#include <string.h>

#define EXCERPT_CHARACTERS 60

json_object *put(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
    return value;
}

void put_text(json_object *object, const char *key, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    put(object, key, valid ? json_object_new_string(valid) : NULL);
}

void put_count(json_object *object, const char *key, uint64_t count)
{
    put(object, key, json_object_new_uint64(count));
}

void put_flag(json_object *object, const char *key, bool flag)
{
    put(object, key, json_object_new_boolean(flag));
}

json_object *append_object(json_object *array)
{
    json_object *object = json_object_new_object();
    json_object_array_add(array, object);
    return object;
}

const char *get_text(const json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

void put_texts(json_object *object, const char *key, const char *const *texts)
{
    json_object *list = put(object, key, json_object_new_array());
    for (; *texts; texts++) {
        g_autofree char *valid = g_utf8_make_valid(*texts, -1);
        json_object_array_add(list, json_object_new_string(valid));
    }
}

bool get_texts(const json_object *object, const char *key, char ***texts, GError **error)
{
    json_object *list = json_object_object_get(object, key);
    *texts = NULL;
    if (!list)
        return true;
    if (!json_object_is_type(list, json_type_array))
        return fail(error, "\"%s\" must be a list of strings", key);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        json_object *each = json_object_array_get_idx(list, i);
        if (!json_object_is_type(each, json_type_string))
            return fail(error, "\"%s\" must be a list of strings", key);
        g_strv_builder_add(found, json_object_get_string(each));
    }
    *texts = g_strv_builder_end(found);
    return true;
}

char *document_text(json_object *object)
{
    int flags = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    return g_strconcat(json_object_to_json_string_ext(object, flags), "\n", NULL);
}

void json_release(void *object)
{
    json_object_put(object);
}

const char *line_text(json_object *object)
{
    return json_object_to_json_string_ext(object,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

bool integer_from_json(json_object *object, int64_t *value)
{
    if (json_object_is_type(object, json_type_int)) {
        *value = json_object_get_int64(object);
        return json_object_get_uint64(object) <= INT64_MAX;
    }
    if (!json_object_is_type(object, json_type_double))
        return false;
    /* From 2^53 on, the digits that were written may have been rounded. */
    double number = json_object_get_double(object);
    if (!(fabs(number) < 0x1p53) || number != trunc(number))
        return false;
    *value = (int64_t)number;
    return true;
}

json_object *integers_to_json(const int64_t *values, int count)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < count; i++)
        json_object_array_add(list, json_object_new_int64(values[i]));
    return list;
}

json_object *json_copy(json_object *object)
{
    json_object *copy = NULL;
    if (object && json_object_deep_copy(object, &copy, NULL) != 0)
        g_error("out of memory");
    return copy;
}

char *json_excerpt(json_object *object)
{
    char *text = g_utf8_make_valid(line_text(object), -1);
    if (g_utf8_strlen(text, -1) > EXCERPT_CHARACTERS)
        memcpy(g_utf8_offset_to_pointer(text, EXCERPT_CHARACTERS - 3), "...", sizeof "...");
    return text;
}

bool format_demand(GError **error, const char *name, json_object *value, const char *demand)
{
    g_autofree char *excerpt = value ? json_excerpt(value) : g_strdup("missing");
    return fail_malformed(error, "%s is %s; it must be %s", name, excerpt, demand);
}

size_t list_length(json_object *value)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
}
