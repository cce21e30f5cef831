#include "case/profile.h"

#include <math.h>

#include "case/case_json.h"
#include "case/steps.h"

Limits limits_none(void)
{
    Limits limits = {.spatial_axes = ALL_AXES, .min_opset = 1, .max_opset = INT_MAX};
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        limits.max[limit] = UNLIMITED;
    return limits;
}

void profile_free(Profile *profile)
{
    if (!profile)
        return;
    json_object_put(profile->source);
    g_free(profile->name);
    g_strfreev(profile->dialects);
    g_strfreev(profile->ops);
    g_strfreev(profile->dtypes);
    g_free(profile);
}

bool names_admit(const char *const *names, const char *name)
{
    return !names || g_strv_contains(names, name);
}

bool profile_admits_operator(const Profile *profile, const char *dialect, const char *op,
                             Dtype dtype)
{
    return !profile || (names_admit((const char *const *)profile->dialects, dialect) &&
                        names_admit((const char *const *)profile->ops, op) &&
                        names_admit((const char *const *)profile->dtypes, dtype_name(dtype)));
}

static bool is_number(json_object *value)
{
    json_type type = json_object_get_type(value);
    return type == json_type_int || type == json_type_double || type == json_type_boolean;
}

bool attribute_values_equal(json_object *a, json_object *b)
{
    return is_number(a) && is_number(b) ? json_object_get_double(a) == json_object_get_double(b)
                                        : json_same(a, b);
}

static bool is_chosen(json_object *choices, json_object *value)
{
    for (size_t entry = 0; entry < json_object_array_length(choices); entry++)
        if (attribute_values_equal(json_object_array_get_idx(choices, entry), value))
            return true;
    return false;
}

bool profile_admits_attributes(const Profile *profile, const Case *test)
{
    json_object *bounds = profile ? json_object_object_get(profile->attributes, test->op) : NULL;
    if (!bounds)
        return true;
    json_object_object_foreach (bounds, name, choices) {
        if (!is_chosen(choices, json_object_object_get(test->attributes, name)))
            return false;
    }
    return true;
}

static bool is_finite(const Tensor *tensor)
{
    if (!tensor || !tensor->data || !dtype_is_float(tensor->dtype))
        return true;
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        if (!isfinite(tensor_get(tensor, cell)))
            return false;
    return true;
}

bool case_is_finite(const Case *test)
{
    for (int i = 0; i < case_step_count(test); i++)
        if (!isfinite(case_step(test, i).pad.value))
            return false;
    for (int input = 0; input < test->input_count; input++)
        if (!is_finite(test->inputs[input]))
            return false;
    return true;
}
