/* Whether a case lies inside a profile. */
#include "case/case_json.h"
#include "dialects/registry.h"
#include "generate/profile.h"

static bool lists(char *const *names, const char *name)
{
    return !names || g_strv_contains((const char *const *)names, name);
}

bool profile_admits_operator(const Profile *profile, const char *dialect, const char *op,
                             Dtype dtype)
{
    return !profile || (lists(profile->dialects, dialect) && lists(profile->ops, op) &&
                        lists(profile->dtypes, dtype_name(dtype)));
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

bool profile_claims(const Profile *profile, const Case *test)
{
    if (!profile || !profile->claims_support || test->input_count == 0 || !test->inputs[0] ||
        !profile_admits_operator(profile, test->dialect, test->op, test->inputs[0]->dtype) ||
        !profile_admits_attributes(profile, test) ||
        (case_is_shape_only(test) && !profile->shape_inference))
        return false;
    g_autoptr(Operation) operation = operation_from_case(test);
    bool answerable = operation->class == CLASS_VALID || operation->class == CLASS_OPEN;
    return answerable && limits_admit(&profile->limits, test, operation);
}
