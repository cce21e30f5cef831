/* Checks the names and values in options, profiles and waivers against the dialects' tables. */
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "suite/recipe.h"
#include "suite/suite.h"

static void add_name(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (char *)name);
}

static bool check_list(const char *const *list, GPtrArray *known, const char *what, GError **error)
{
    g_ptr_array_add(known, NULL);
    for (; list && *list; list++) {
        if (g_strv_contains((const char *const *)known->pdata, *list))
            continue;
        g_autofree char *choices = g_strjoinv(", ", (char **)known->pdata);
        g_autofree char *hint = spelling_hint(*list, (const char *const *)known->pdata);
        return fail(error, "'%s' is not %s;%s choose from %s", *list, what, hint, choices);
    }
    return true;
}

bool suite_check_names(const char *const *dialects, const char *const *ops,
                       const char *const *dtypes, GError **error)
{
    g_autoptr(GPtrArray) known_dialects = g_ptr_array_new();
    g_autoptr(GPtrArray) known_ops = g_ptr_array_new();
    g_autoptr(GPtrArray) known_dtypes = g_ptr_array_new();
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++) {
        add_name(known_dialects, row->dialect);
        if (names_admit(dialects, row->dialect))
            add_name(known_ops, row->name);
    }
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        add_name(known_dtypes, dtype_name(dtype));
    return check_list(dialects, known_dialects, "a dialect", error) &&
           check_list(ops, known_ops, dialects ? "an operator of those dialects" : "an operator",
                      error) &&
           check_list(dtypes, known_dtypes, "a type", error);
}

const char **operator_attributes(const char *op)
{
    GPtrArray *names = g_ptr_array_new();
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++)
        for (const Attribute *line = row->attributes; line->name; line++)
            if (g_str_equal(row->name, op) && operator_has(row, line))
                add_name(names, line->name);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

/* What a value may be can depend on the opset, the type and the other attributes, so it is tried in
 * enough cases to meet all of those. */
static bool takes_value(const Operator *row, const char *attribute, json_object *value,
                        char **objection)
{
    Recipe recipe = {row, .aim = AIM_MIXED, .limits = limits_none()};
    for (; recipe.number < 32; recipe.number++) {
        recipe.dtype = random_set_bit(&(Random){recipe.number}, drawn_dtypes(row));
        g_autoptr(Case) test = recipe_case(&recipe);
        if (!test || !operator_attribute(row, operator_opset(row, test), attribute))
            continue;
        json_object_object_add(test->attributes, attribute, json_copy(value));
        g_autoptr(Operation) operation = operator_read_attributes(row, test);
        if (operation->mistake == MISTAKE_NONE)
            return true;
        if (!*objection && g_str_has_prefix(operation->error, attribute))
            *objection = g_strdup(operation->error);
    }
    return false;
}

char *operator_objection(const char *op, const char *attribute, json_object *value)
{
    g_autofree char *objection = NULL;
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++)
        if (g_str_equal(row->name, op) && takes_value(row, attribute, value, &objection))
            return NULL;
    return g_steal_pointer(&objection);
}
