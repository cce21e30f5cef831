#include "frontend/operator.h"

const Operator *operator_named(const Operator *table, const char *name)
{
    while (!g_str_equal(table->name, name))
        table++;
    return table;
}

int operator_opset(const Operator *row, const Case *test)
{
    return test->opset ? test->opset : row->default_opset;
}

int operator_first_opset(const Operator *row)
{
    return row->versions && !row->default_opset ? row->versions[0] : 0;
}

unsigned operator_dtypes(const Operator *row, int opset)
{
    unsigned dtypes = row->dtypes;
    for (size_t i = 0; i < G_N_ELEMENTS(row->later); i++)
        if (opset >= row->later[i].since)
            dtypes |= row->later[i].dtypes;
    return dtypes;
}

int operator_axes(const Operator *row)
{
    return __builtin_popcount(row->spatial_axes) == 1 ? __builtin_ctz(row->spatial_axes) : 0;
}

bool operator_has(const Operator *row, const Attribute *attribute)
{
    return !attribute->of || attribute->of & row->is;
}

static bool has_at(const Operator *row, const Attribute *attribute, int opset)
{
    return operator_has(row, attribute) && attribute->since <= opset &&
           (!attribute->until || opset <= attribute->until);
}

const Attribute *operator_attribute(const Operator *row, int opset, const char *name)
{
    for (const Attribute *attribute = row->attributes; attribute->name; attribute++)
        if (has_at(row, attribute, opset) && g_str_equal(attribute->name, name))
            return attribute;
    return NULL;
}

const char **operator_attribute_names(const Operator *row, int opset)
{
    GPtrArray *names = g_ptr_array_new();
    for (const Attribute *attribute = row->attributes; attribute->name; attribute++)
        if (has_at(row, attribute, opset))
            g_ptr_array_add(names, (void *)attribute->name);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}
