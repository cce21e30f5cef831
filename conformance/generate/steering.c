#include "generate/steering.h"

#include "base/json.h"

#define SAMPLES 12

void case_give(Case *test, const char *name, json_object *value)
{
    if (value)
        json_object_object_add(test->attributes, name, json_copy(value));
    else if (json_object_object_get(test->attributes, name))
        json_object_object_del(test->attributes, name);
}

Fit case_fit(const Operator *row, const Case *test)
{
    g_autoptr(Operation) operation = operator_read(row, test);
    if (operation->mistake != MISTAKE_NONE)
        return FIT_NONE;
    return operation->family ? FIT_WHOLE : FIT_WORDS;
}

bool follow(int64_t *field, int64_t drawn, int64_t wanted, int64_t least)
{
    bool changed = wanted != drawn && wanted >= least && wanted <= MOST_EXTENT;
    if (changed)
        *field = wanted;
    return changed;
}

bool follow_size(const Draft *draft, Repeats size, int64_t *field)
{
    int64_t wanted;
    for (const Attribute *line = draft->row->attributes; line->name; line++) {
        if (line->repeats == size &&
            integer_from_json(json_object_object_get(draft->steering->values, line->name),
                              &wanted)) {
            follow(field, *field, wanted, 1);
            return true;
        }
    }
    return false;
}

static void give_values(Case *test, json_object *values)
{
    json_object_object_foreach (values, name, value) {
        case_give(test, name, value);
    }
}

/* A mode, such as bilinear, decides which boxes and values are drawn. So a draw that has the right
 * ones by itself is the better start. */
static int count_other_modes(const Case *test, json_object *values)
{
    int count = 0;
    json_object_object_foreach (values, name, value) {
        json_object *own = json_object_object_get(test->attributes, name);
        json_object *either = value ? value : own;
        count += (json_object_is_type(either, json_type_string) ||
                  json_object_is_type(either, json_type_boolean)) &&
                 !attribute_values_equal(own, value);
    }
    return count;
}

Case *draft_draw(Draft *draft)
{
    const Operator *row = draft->row;
    json_object *values = draft->values;
    if (!values)
        return row->draw(draft);
    const Variation *variation = g_steal_pointer(&draft->variation);
    g_autoptr(Operation) drawn = NULL, wanted = NULL;
    Random start = draft->random;
    int fewest = INT_MAX;
    for (int sample = 0; sample < SAMPLES && fewest > 0; sample++) {
        Random before = draft->random;
        g_autoptr(Case) test = row->draw(draft);
        int others = test ? count_other_modes(test, values) : INT_MAX;
        if (others >= fewest)
            continue;
        g_autoptr(Case) given = case_copy(test);
        give_values(given, values);
        if (case_fit(row, given) == FIT_NONE)
            continue;
        g_clear_pointer(&drawn, operation_free);
        g_clear_pointer(&wanted, operation_free);
        drawn = operator_read_attributes(row, test);
        wanted = operator_read_attributes(row, given);
        start = before;
        fewest = others;
    }
    if (!wanted || !wanted->family || wanted->family != drawn->family)
        return NULL;

    Random after = draft->random;
    draft->random = start;
    draft->variation = variation;
    draft->steering = &(Steering){values, operation_outline(drawn), operation_outline(wanted)};
    Case *test = row->draw(draft);
    draft->steering = NULL;
    draft->random = after;
    if (!test)
        return NULL;
    give_values(test, values);
    if (operation_outline(wanted).needs_positive)
        make_positive(test->inputs[0]);
    /* Some aims take invalid cases, but not for a slip of ours. */
    if (case_fit(row, test) == FIT_NONE)
        g_clear_pointer(&test, case_free);
    return test;
}
