#include "dialects/attributes.h"

#include <string.h>

#include "base/text.h"
#include "case/case_json.h"

static bool was_asked(const Attributes *attributes, const char *name)
{
    for (int i = 0; i < attributes->asked_count; i++) {
        if (strcmp(attributes->asked[i], name) == 0)
            return true;
    }
    return false;
}

json_object *attribute_json(Attributes *attributes, const char *name)
{
    if (!was_asked(attributes, name)) {
        g_assert(attributes->asked_count < ATTRIBUTES_MAX);
        attributes->asked[attributes->asked_count++] = name;
    }
    return json_object_object_get(attributes->test->attributes, name);
}

bool attribute_given(Attributes *attributes, const char *name)
{
    return attribute_json(attributes, name) != NULL;
}

bool attribute_require(Attributes *attributes, const char *name)
{
    if (attribute_given(attributes, name))
        return true;
    operation_refuse_mistake(attributes->operation, CLASS_INVALID, "%s needs the attribute %s",
                             attributes->test->op, name);
    return false;
}

static void demand_as(Attributes *attributes, CaseClass class, const char *name, const char *demand)
{
    g_autoptr(GError) error = NULL;
    format_demand(&error, name, attribute_json(attributes, name), demand);
    operation_refuse_mistake(attributes->operation, class, "%s", error->message);
}

void attribute_demand(Attributes *attributes, const char *name, const char *demand)
{
    demand_as(attributes, CLASS_INVALID, name, demand);
}

int64_t attribute_int(Attributes *attributes, const char *name, int64_t fallback)
{
    json_object *json = attribute_json(attributes, name);
    int64_t value;
    if (integer_from_json(json, &value))
        return value;
    if (json)
        attribute_demand(attributes, name, "a 64-bit integer");
    return fallback;
}

double attribute_double(Attributes *attributes, const char *name, double fallback)
{
    json_object *json = attribute_json(attributes, name);
    double value;
    if (number_from_json(json, &value))
        return value;
    if (json)
        attribute_demand(attributes, name, "a number");
    return fallback;
}

const char *attribute_string(Attributes *attributes, const char *name, const char *fallback)
{
    json_object *json = attribute_json(attributes, name);
    if (json_object_is_type(json, json_type_string))
        return json_object_get_string(json);
    if (json)
        attribute_demand(attributes, name, "a string");
    return fallback;
}

bool attribute_bool(Attributes *attributes, const char *name, bool fallback)
{
    json_object *json = attribute_json(attributes, name);
    int64_t value;
    if (json_object_is_type(json, json_type_boolean))
        return json_object_get_boolean(json);
    bool whole = integer_from_json(json, &value);
    if (whole && (value == 0 || value == 1))
        return value;
    if (json)
        demand_as(attributes, whole ? CLASS_UNDEFINED : CLASS_INVALID, name, "true, false, 0 or 1");
    return fallback;
}

int attribute_choice(Attributes *attributes, const char *name, const char *const *choices,
                     int fallback)
{
    json_object *json = attribute_json(attributes, name);
    if (!json)
        return fallback;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(json_object_get_string(json), choices[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_autofree char *demand = g_strconcat("one of ", list, NULL);
    attribute_demand(attributes, name, demand);
    return fallback;
}

int attribute_choice_in_any_case(Attributes *attributes, const char *name,
                                 const char *const *choices, int fallback)
{
    json_object *json = attribute_json(attributes, name);
    for (int i = 0; json && choices[i]; i++) {
        if (g_ascii_strcasecmp(json_object_get_string(json), choices[i]) == 0)
            return i;
    }
    return attribute_choice(attributes, name, choices, fallback);
}

bool attribute_is_empty_list(Attributes *attributes, const char *name)
{
    json_object *json = attribute_json(attributes, name);
    return json_object_is_type(json, json_type_array) && json_object_array_length(json) == 0;
}

static bool read_list(json_object *list, int count, int64_t *values)
{
    if (!json_object_is_type(list, json_type_array) ||
        json_object_array_length(list) != (size_t)count)
        return false;
    for (int i = 0; i < count; i++) {
        if (!integer_from_json(json_object_array_get_idx(list, i), &(int64_t){0}))
            return false;
    }
    for (int i = 0; i < count; i++)
        integer_from_json(json_object_array_get_idx(list, i), &values[i]);
    return true;
}

static bool demand_list(Attributes *attributes, const char *name, const char *prefix, int count)
{
    g_autofree char *demand =
        g_strdup_printf("%sa list of %d integer%s", prefix, count, count == 1 ? "" : "s");
    attribute_demand(attributes, name, demand);
    return false;
}

bool attribute_ints(Attributes *attributes, const char *name, int count, int64_t *values)
{
    json_object *json = attribute_json(attributes, name);
    return json && (read_list(json, count, values) || demand_list(attributes, name, "", count));
}

bool attribute_ints_or_scalar(Attributes *attributes, const char *name, int count, int64_t *values)
{
    json_object *json = attribute_json(attributes, name);
    int64_t scalar;
    if (!json || attribute_is_empty_list(attributes, name))
        return false;
    if (integer_from_json(json, &scalar) || read_list(json, 1, &scalar)) {
        for (int i = 0; i < count; i++)
            values[i] = scalar;
        return true;
    }
    return read_list(json, count, values) || demand_list(attributes, name, "an integer or ", count);
}

static void refuse_unknown(Attributes *attributes, const char *key)
{
    const char *asked[ATTRIBUTES_MAX + 1] = {0}, *absent[ATTRIBUTES_MAX + 1] = {0};
    for (int i = 0, count = 0; i < attributes->asked_count; i++) {
        asked[i] = attributes->asked[i];
        if (!attribute_given(attributes, asked[i]))
            absent[count++] = asked[i];
    }
    Operation *operation = attributes->operation;
    g_autofree char *hint = g_strv_contains(CHOICES("opset", "outputs"), key)
                                ? g_strdup(" it belongs beside attributes;")
                                : spelling_hint(key, absent);
    /* What was refused so far is probably the absence of the name that was meant. */
    if (*hint && operation->mistake != MISTAKE_MISSPELT) {
        operation->status = RESULT_OK;
        g_clear_pointer(&operation->error, g_free);
    }
    g_autofree char *known = *asked ? g_strjoinv(", ", (char **)asked) : g_strdup("none");
    g_autofree char *name = g_strescape(key, NULL);
    operation_refuse_mistake(operation, CLASS_INVALID, "unknown attribute %.60s;%s %s%s takes %s",
                             name, hint, attributes->test->op,
                             attributes->test->opset ? " at this opset" : "", known);
    if (*hint)
        operation->mistake = MISTAKE_MISSPELT;
}

void attributes_refuse_unknown(Attributes *attributes)
{
    json_object_iter entry;
    json_object_object_foreachC(attributes->test->attributes, entry)
    {
        if (!was_asked(attributes, entry.key))
            refuse_unknown(attributes, entry.key);
    }
}
