/* Keys at the top of a case that are misspelt or belong further in. Others are the user's own. */
#include "base/json.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"

static bool refuse_key(GError **error, const char *key, const char *advice)
{
    return fail_malformed(error, "%.60s is not a key of a case; %s", key, advice);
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
    return list_length(value) > 0 &&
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

/* "y_scale":0.5, or an object with a scale under a name such as "output_quantisation". */
static bool is_missed_by_output(const Case *test, const char *key, json_object *value)
{
    static const char *const parts[] = {"output_scale", "output_zero_point", "y_scale",
                                        "y_zero_point", NULL};
    static const char *const wholes[] = {"output_quantization", "output_quant", "quantization",
                                         "output", NULL};
    if (test->output_quantisation.given || !test->inputs[0] ||
        dtype_is_float(test->inputs[0]->dtype))
        return false;
    if (json_object_is_type(value, json_type_object))
        return json_object_object_get(value, "scale") && spelling_nearest(key, wholes);
    return g_strv_contains(parts, key) && number_from_json(value, &(double){0});
}

/* A list of steps under another name. Other lists have no "op". */
static bool is_missed_steps(const Case *test, const char *key, json_object *value)
{
    static const char *const names[] = {"before", "steps", "pre", "prefix", "preceded_by", NULL};
    json_object *first = list_length(value) ? json_object_array_get_idx(value, 0) : value;
    return !test->before && json_object_is_type(first, json_type_object) && get_text(first, "op") &&
           spelling_nearest(key, names);
}

static bool check_placement(const Case *test, const char *key, json_object *value, GError **error)
{
    if (is_missed_by_input(test, key, value))
        return refuse_key(error, key, "it belongs in inputs[0]");
    if (is_missed_steps(test, key, value))
        return refuse_key(error, key, "did you mean before?");
    if (g_str_equal(key, "after") && list_length(value) > 0 &&
        json_object_object_get(json_object_array_get_idx(value, 0), "op"))
        return refuse_key(error, key, "steps can only stand in before");
    if (!test->instance && json_object_is_type(value, json_type_string) &&
        spelling_nearest(key, CHOICES("instance")))
        return refuse_key(error, key, "did you mean instance?");
    const Operator *row = operator_find(test->dialect, test->op);
    if (!row)
        return true;
    if (operator_requantised_dtypes(row, NEWEST_OPSET) && is_missed_by_output(test, key, value))
        return refuse_key(error, key, "did you mean output_quantization?");
    g_autofree const char **names = operator_attribute_names(row, operator_opset(row, test));
    if (holds_missed_attributes(test, value, names))
        return refuse_key(error, key, "did you mean attributes?");

    /* A user's "model" is as near to "mode" as "stride" is to "strides", so the value decides. */
    const char *meant = spelling_nearest(key, names);
    if (!meant || !(g_strv_contains(names, key) || is_list_of_integers(value)) ||
        json_same(value, json_object_object_get(test->attributes, meant)))
        return true;
    g_autofree char *where = g_strdup_printf("%s belongs in attributes", meant);
    return refuse_key(error, key, where);
}

/* The optional key that an unknown one stands for, by its spelling and its value. NULL if there is
 * none, or if the value is the default. */
static const char *optional_key_meant(const char *key, json_object *value)
{
    static const char *const aliases[][2] = {
        {"attr", "attributes"},     {"attrs", "attributes"},    {"attribs", "attributes"},
        {"opset_version", "opset"}, {"num_outputs", "outputs"}, {"output_count", "outputs"},
    };
    const char *meant =
        spelling_nearest(key, (const char *[]){"attributes", "opset", "outputs", NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_ascii_strcasecmp(key, aliases[i][0]) == 0)
            meant = aliases[i][1];
    }
    if (g_strcmp0(meant, "attributes") == 0)
        return json_object_is_type(value, json_type_object) && json_object_object_length(value) > 0
                   ? meant
                   : NULL;
    bool is_default = g_strcmp0(meant, "outputs") == 0 && json_object_get_int64(value) == 1;
    return integer_from_json(value, &(int64_t){0}) && !is_default ? meant : NULL;
}

/* Other keys are ignored, so a misspelt or misplaced one would leave a default in force. */
static bool check_other_keys(json_object *object, const Case *test, GError **error)
{
    static const char *const known[] = {"id",         "dialect",
                                        "op",         "opset",
                                        "attributes", "inputs",
                                        "outputs",    "format",
                                        "class",      "requirements",
                                        "expected",   "promises",
                                        "from_model", "output_quantization",
                                        "blanks",     "before",
                                        "instance",   NULL};
    json_object_object_foreach (object, key, value) {
        if (!value || g_strv_contains(known, key))
            continue;
        const char *meant = optional_key_meant(key, value);
        if (meant && !json_object_object_get(object, meant))
            return fail_malformed(error, "%.60s is not a key of a case; did you mean %s?", key,
                                  meant);
        if (!check_placement(test, key, value, error))
            return false;
    }
    return true;
}

Case *case_read(json_object *object, GError **error)
{
    g_autoptr(Case) test = case_from_json(object, error);
    return test && check_other_keys(object, test, error) ? g_steal_pointer(&test) : NULL;
}
