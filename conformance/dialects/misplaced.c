#include "dialects/misplaced.h"

#include "base/json.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"

static bool belongs(GError **error, const char *key, const char *where)
{
    g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED, "%.60s is not a key of a case; %s",
                key, where);
    return false;
}

static bool is_missed_by_input(const Case *test, const char *key, json_object *value)
{
    const Tensor *x = test->inputs[0];
    if (x && (g_str_equal(key, "scale") || g_str_equal(key, "zero_point")))
        return !dtype_is_float(x->dtype) && !x->quantised && number_from_json(value, &(double){0});
    return case_is_shape_only(test) && g_str_equal(key, "data") &&
           json_object_is_type(value, json_type_array);
}

static bool is_list_of_integers(json_object *value)
{
    return json_object_is_type(value, json_type_array) &&
           integer_from_json(json_object_array_get_idx(value, 0), &(int64_t){0});
}

/* An object of nothing but attributes, of which the case lacks one, whatever it is called. */
static bool holds_missed_attributes(const Case *test, json_object *group, const char *const *names)
{
    bool missed = false;
    if (!json_object_is_type(group, json_type_object))
        return false;
    json_object_object_foreach (group, key, value) {
        if (!g_strv_contains(names, key))
            return false;
        missed |= value && !json_object_object_get(test->attributes, key);
    }
    return missed;
}

bool check_placement(const Case *test, const char *key, json_object *value, GError **error)
{
    if (is_missed_by_input(test, key, value))
        return belongs(error, key, "it belongs in inputs[0]");
    g_autofree const char **names = case_attribute_names(test);
    if (holds_missed_attributes(test, value, names))
        return belongs(error, key, "did you mean attributes?");

    /* A user's "model" is as near to "mode" as "stride" is to "strides", so the value decides. */
    const char *meant = spelling_nearest(key, names);
    if (!meant || !(g_strv_contains(names, key) || is_list_of_integers(value)) ||
        json_same(value, json_object_object_get(test->attributes, meant)))
        return true;
    g_autofree char *where = g_strdup_printf("%s belongs in attributes", meant);
    return belongs(error, key, where);
}
