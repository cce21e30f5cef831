/* Single JSON values. */
#include <math.h>
#include <string.h>

#include "case/lines.h"

#define EXCERPT_CHARACTERS 60

G_DEFINE_QUARK(poolproof_format_error, format_error)

json_object *number_to_json(double value)
{
    char text[TENSOR_CELL_TEXT_SIZE];
    number_text(DTYPE_FLOAT64, value, text);
    return isfinite(value) ? json_object_new_double_s(value, text) : json_object_new_string(text);
}

bool number_from_json(json_object *object, double *value)
{
    if (json_object_is_type(object, json_type_int) ||
        json_object_is_type(object, json_type_double)) {
        *value = json_object_get_double(object);
        return true;
    }
    if (!json_object_is_type(object, json_type_string))
        return false;
    const char *text = json_object_get_string(object);
    if (strcmp(text, "nan") == 0)
        *value = NAN;
    else if (strcmp(text, "inf") == 0)
        *value = INFINITY;
    else if (strcmp(text, "-inf") == 0)
        *value = -INFINITY;
    else
        return false;
    return true;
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

static bool number_or_flag(json_object *json, double *number)
{
    *number = json_object_get_boolean(json);
    return json_object_is_type(json, json_type_boolean) || number_from_json(json, number);
}

static bool same_number(json_object *a, json_object *b)
{
    double x, y;
    return number_or_flag(a, &x) && number_or_flag(b, &y) &&
           (isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y));
}

// NOLINTNEXTLINE(misc-no-recursion): CAP_NESTING bounds it
bool json_same(json_object *a, json_object *b)
{
    json_type type = json_object_get_type(a);
    if (type != json_object_get_type(b) || type == json_type_double)
        return same_number(a, b);
    if (type == json_type_array) {
        size_t count = json_object_array_length(a), same = 0;
        while (same < count &&
               json_same(json_object_array_get_idx(a, same), json_object_array_get_idx(b, same)))
            same++;
        return same == count && count == json_object_array_length(b);
    }
    if (type != json_type_object)
        return json_object_equal(a, b);
    json_object_object_foreach (a, key, value) {
        json_object *other;
        if (!json_object_object_get_ex(b, key, &other) || !json_same(value, other))
            return false;
    }
    return json_object_object_length(a) == json_object_object_length(b);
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
    g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED, "%s is %s; it must be %s", name,
                excerpt, demand);
    return false;
}
