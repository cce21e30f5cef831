#include "generate/target.h"

#include "base/error.h"
#include "base/text.h"
#include "dialects/registry.h"

static const Target *const tables[] = {onnx_targets, pytorch_targets, runtime_targets,
                                       region_targets, system_targets};

const Target *target_at(int position)
{
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++)
        for (const Target *target = tables[table]; target->op; target++)
            if (position-- == 0)
                return target;
    return NULL;
}

const Target *target_find(const char *dialect, const char *op)
{
    const Target *target;
    for (int position = 0; (target = target_at(position)); position++)
        if (g_str_equal(target->op, op) && g_str_equal(target->dialect, dialect))
            break;
    return target;
}

unsigned target_dtypes(const Target *target)
{
    unsigned dtypes = 0;
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++)
        if (g_str_equal(row->name, target->op) && g_str_equal(row->dialect, target->dialect))
            dtypes |= row->dtypes;
    /* With no values, the type makes no difference. */
    return target->traits & SHAPES_ONLY ? dtypes & DTYPES_FLOAT32 : dtypes;
}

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

bool target_check_names(const char *const *dialects, const char *const *ops,
                        const char *const *dtypes, GError **error)
{
    g_autoptr(GPtrArray) known_dialects = g_ptr_array_new();
    g_autoptr(GPtrArray) known_ops = g_ptr_array_new();
    g_autoptr(GPtrArray) known_dtypes = g_ptr_array_new();
    const Target *target;
    for (int position = 0; (target = target_at(position)); position++) {
        add_name(known_dialects, target->dialect);
        if (!dialects || g_strv_contains(dialects, target->dialect))
            add_name(known_ops, target->op);
    }
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        add_name(known_dtypes, dtype_name(dtype));
    return check_list(dialects, known_dialects, "a dialect", error) &&
           check_list(ops, known_ops, dialects ? "an operator of those dialects" : "an operator",
                      error) &&
           check_list(dtypes, known_dtypes, "a type", error);
}

bool target_has_aim(const Target *target, Aim aim)
{
    if (aim == AIM_SHAPE)
        return !(target->traits & NO_SHAPE_CASES);
    if (aim == AIM_INVALID)
        return !(target->traits & NEVER_REFUSES);
    if (aim == AIM_VALUES)
        return !(target->traits & SHAPES_ONLY);
    return true;
}

const char *aim_name(Aim aim)
{
    static const char *const names[AIM_COUNT] = {
        "axis",   "mixed", "values",  "wide",  "channels", "width",
        "window", "plane", "network", "whole", "shape",    "invalid",
    };
    return names[aim];
}
