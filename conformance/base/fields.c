#include "base/fields.h"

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

const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

void json_release(void *object)
{
    json_object_put(object);
}

int compare_texts(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return g_strcmp0(a, b);
}
