/* Numbers as cases write them, with words for those that JSON lacks. */
#include <math.h>
#include <string.h>

#include "case/case_json.h"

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
