#include "case/steps.h"

#include <string.h>

#include "base/text.h"
#include "case/case_json.h"

int case_step_count(const Case *test)
{
    return (int)list_length(test->before);
}

static StepKind kind_named(const char *op)
{
    return g_str_equal(op, "Pad") ? STEP_PAD : g_str_equal(op, "Relu") ? STEP_RELU : STEP_POOLING;
}

static bool read_pads(json_object *list, Pad *pad)
{
    size_t length = list_length(list);
    if (length == 0 || length % 2 || length / 2 > PP_MAX_SPATIAL_AXES)
        return false;
    int axes = (int)length / 2;
    for (int i = 0; i < 2 * axes; i++) {
        int64_t *cells = i < axes ? &pad->begin[i] : &pad->end[i - axes];
        if (!integer_from_json(json_object_array_get_idx(list, (size_t)i), cells) || *cells < 0)
            return false;
    }
    pad->axes = axes;
    return true;
}

Step case_step(const Case *test, int position)
{
    json_object *entry = json_object_array_get_idx(test->before, (size_t)position);
    Step step = {.op = get_text(entry, "op"),
                 .attributes = json_object_object_get(entry, "attributes")};
    step.kind = kind_named(step.op);
    if (step.kind == STEP_PAD) {
        read_pads(json_object_object_get(step.attributes, "pads"), &step.pad);
        number_from_json(json_object_object_get(step.attributes, "value"), &step.pad.value);
    }
    return step;
}

Case *case_of_step(const Case *test, int position, Tensor *input)
{
    Step step = case_step(test, position);
    Case *alone = case_new(test->id, test->dialect, test->opset, step.op);
    if (step.attributes) {
        json_object_put(alone->attributes);
        alone->attributes = json_copy(step.attributes);
    }
    case_add_input(alone, tensor_ref(input));
    return alone;
}

void case_insert_step(Case *test, int position, const char *op, json_object *attributes)
{
    json_object *entry = json_object_new_object();
    put_text(entry, "op", op);
    if (attributes)
        put(entry, "attributes", attributes);
    int count = case_step_count(test);
    g_assert(position <= count && count < CASE_MAX_STEPS);
    g_autoptr(json_object) old = test->before;
    test->before = json_object_new_array();
    for (int i = 0; i <= count; i++)
        json_object_array_add(test->before, i == position
                                                ? entry
                                                : json_object_get(json_object_array_get_idx(
                                                      old, (size_t)(i - (i > position)))));
}

void case_insert_pad(Case *test, int position, const Pad *pad)
{
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    memcpy(pads, pad->begin, (size_t)pad->axes * sizeof *pads);
    memcpy(pads + pad->axes, pad->end, (size_t)pad->axes * sizeof *pads);
    json_object *attributes = json_object_new_object();
    put(attributes, "pads", integers_to_json(pads, 2 * pad->axes));
    if (pad->value != 0)
        put(attributes, "value", number_to_json(pad->value));
    case_insert_step(test, position, "Pad", attributes);
}

void case_remove_step(Case *test, int position)
{
    json_object_array_del_idx(test->before, (size_t)position, 1);
    if (case_step_count(test) == 0)
        g_clear_pointer(&test->before, json_object_put);
}

/* An unknown key would leave a default in force. `what` completes "is not ...". */
static bool has_only(json_object *object, const char *const *keys, const char *name,
                     const char *what, GError **error)
{
    if (!object)
        return true;
    json_object_object_foreach (object, key, value) {
        if (!value || g_strv_contains(keys, key))
            continue;
        g_autofree char *hint = spelling_hint(key, keys);
        g_autofree char *list = g_strjoinv(" and ", (char **)keys);
        return fail_malformed(error, "%s: %.60s is not %s;%s it takes %s", name, key, what, hint,
                              text_or(*list ? list : NULL, "none"));
    }
    return true;
}

static bool demand(GError **error, const char *step, const char *key, json_object *value,
                   const char *form)
{
    g_autofree char *name = g_strconcat(step, ".", key, NULL);
    return format_demand(error, name, value, form);
}

static bool check_pad(json_object *attributes, const char *name, GError **error)
{
    json_object *pads = json_object_object_get(attributes, "pads");
    json_object *value = json_object_object_get(attributes, "value");
    if (!has_only(attributes, (const char *[]){"pads", "value", NULL}, name, "an attribute of Pad",
                  error))
        return false;
    if (!read_pads(pads, &(Pad){0}))
        return demand(error, name, "attributes.pads", pads,
                      "a list of the spatial axes' beginnings and then their ends, none below 0");
    return !value || number_from_json(value, &(double){0}) ||
           demand(error, name, "attributes.value", value, "a number");
}

static bool check_step(json_object *entry, const char *name, GError **error)
{
    if (!json_object_is_type(entry, json_type_object))
        return format_demand(error, name, entry, "an object with an \"op\"");
    json_object *op = json_object_object_get(entry, "op");
    json_object *attributes = json_object_object_get(entry, "attributes");
    const char *text = get_text(entry, "op");
    if (!has_only(entry, (const char *[]){"op", "attributes", NULL}, name, "a key of a step",
                  error))
        return false;
    if (!text || !*text || strlen(text) != (size_t)json_object_get_string_len(op))
        return demand(error, name, "op", op, "\"Pad\", \"Relu\" or the name of a pooling");
    if (attributes && !json_object_is_type(attributes, json_type_object))
        return demand(error, name, "attributes", attributes, "an object");
    if (kind_named(text) == STEP_RELU)
        return has_only(attributes, (const char *[]){NULL}, name, "an attribute of Relu", error);
    return kind_named(text) != STEP_PAD || check_pad(attributes, name, error);
}

bool steps_are_well_formed(json_object *list, GError **error)
{
    if (!json_object_is_type(list, json_type_array) || list_length(list) > CASE_MAX_STEPS)
        return format_demand(error, "before", list,
                             "a list of at most " G_STRINGIFY(CASE_MAX_STEPS) " steps");
    for (size_t i = 0; i < list_length(list); i++) {
        g_autofree char *name = g_strdup_printf("before[%zu]", i);
        if (!check_step(json_object_array_get_idx(list, i), name, error))
            return false;
    }
    return true;
}
