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

static bool check_list(const char *const *list, const char **known, const char *what,
                       GError **error)
{
    for (; list && *list; list++) {
        if (g_strv_contains(known, *list))
            continue;
        g_autofree char *choices = g_strjoinv(", ", (char **)known);
        g_autofree char *hint = spelling_hint(*list, known);
        return fail(error, "'%s' is not %s;%s choose from %s", *list, what, hint, choices);
    }
    return true;
}

bool suite_check_names(const char *const *dialects, const char *const *ops,
                       const char *const *dtypes, GError **error)
{
    g_autofree const char **known_dialects = registry_names(NULL);
    g_autofree const char **known_dtypes = dtype_names(DTYPES_ALL);
    g_autoptr(GPtrArray) known_ops = g_ptr_array_new();
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++)
        if (names_admit(dialects, row->dialect))
            add_name(known_ops, row->name);
    g_ptr_array_add(known_ops, NULL);
    return check_list(dialects, known_dialects, "a dialect", error) &&
           check_list(ops, (const char **)known_ops->pdata,
                      dialects ? "an operator of those dialects" : "an operator", error) &&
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
