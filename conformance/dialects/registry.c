#include "dialects/registry.h"

#include <string.h>

#include "base/text.h"
#include "operation/limits.h"

#define TABLE(name) extern const Operator name[];
#include "dialects/tables.def"
#undef TABLE

static const Operator *const tables[] = {
#define TABLE(name) name,
#include "dialects/tables.def"
#undef TABLE
};

typedef struct {
    GPtrArray *rows;
    GPtrArray *questions;
} Registry;

static void *build_registry(void *unused)
{
    (void)unused;
    Registry *all = g_new(Registry, 1);
    *all = (Registry){g_ptr_array_new(), g_ptr_array_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Operator *row = tables[i]; row->name; row++) {
            g_ptr_array_add(all->rows, (void *)row);
            for (const Question *const *question = row->questions; question && *question;
                 question++) {
                if (!g_ptr_array_find(all->questions, *question, NULL))
                    g_ptr_array_add(all->questions, (void *)*question);
            }
        }
    }
    return all;
}

static const Registry *registry(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, build_registry, NULL);
}

static const void *entry_at(const GPtrArray *entries, int position)
{
    return (guint)position < entries->len ? entries->pdata[position] : NULL;
}

const Operator *operator_at(int position)
{
    return entry_at(registry()->rows, position);
}

const Question *question_at(int position)
{
    return entry_at(registry()->questions, position);
}

bool convention_exists(const char *name)
{
    const Question *question;
    for (int i = 0; (question = question_at(i)); i++) {
        for (const Convention *known = question->conventions; known->name; known++) {
            if (strcmp(known->name, name) == 0)
                return true;
        }
    }
    return false;
}

const Operator *operator_find(const char *dialect, const char *name, int opset)
{
    const Operator *row;
    for (int i = 0; (row = operator_at(i)); i++) {
        if (strcmp(row->name, name) == 0 && strcmp(row->dialect, dialect) == 0 &&
            row->first_opset <= opset && (row->last_opset == 0 || opset <= row->last_opset))
            return row;
    }
    return NULL;
}

const char **registry_names(const char *dialect)
{
    GPtrArray *names = g_ptr_array_new();
    const Operator *row;
    for (int i = 0; (row = operator_at(i)); i++) {
        const char *name = dialect ? row->name : row->dialect;
        if ((!dialect || strcmp(row->dialect, dialect) == 0) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (void *)name);
    }
    bool none = names->len == 0;
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, none);
}

/* Says what is wrong with a case that has no row, and lists the names that would do. */
static void refuse_unknown_operator(Operation *operation, const Case *test)
{
    const Operator *row;
    for (int i = 0; (row = operator_at(i)); i++) {
        if (strcmp(row->dialect, test->dialect) == 0 && strcmp(row->name, test->op) == 0) {
            operation_refuse_mistake(operation, test->opset ? CLASS_INVALID : CLASS_UNDEFINED,
                                     "%s %s needs an \"opset\" of %d or more", row->dialect,
                                     row->name, row->first_opset);
            return;
        }
    }
    g_autofree const char **operators = registry_names(test->dialect);
    g_autofree const char **dialects = registry_names(NULL);
    const char *typed = operators ? test->op : test->dialect;
    const char **names = operators ? operators : dialects;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *hint = spelling_hint(typed, names);
    g_autofree char *given = g_strescape(typed, NULL);
    operation_refuse(operation, CLASS_UNSUPPORTED, "unknown %s %.60s;%s there are %s",
                     operators ? "operator" : "dialect", given, hint, list);
    operation->mistake = *hint ? MISTAKE_MISSPELT : MISTAKE_LIKELY;
}

static void check_counts(Operation *operation, const Operator *row)
{
    int most_inputs = row->required_inputs + row->optional_inputs;
    for (int i = 0; i < row->required_inputs; i++) {
        if (!operation->inputs[i])
            operation_refuse(operation, CLASS_INVALID, "inputs[%d] is missing; %s needs %d", i,
                             row->name, row->required_inputs);
    }
    if (operation->input_count > most_inputs)
        operation_refuse(operation, CLASS_INVALID, "there are %d inputs; %s takes at most %d",
                         operation->input_count, row->name, most_inputs);
    if (operation->output_count > 1 + row->optional_outputs)
        operation_refuse(operation, CLASS_INVALID, "outputs is %d; %s has at most %d",
                         operation->output_count, row->name, 1 + row->optional_outputs);
}

static void check_dtype(Operation *operation, const Operator *row)
{
    Dtype given = operation->inputs[0]->dtype;
    if (row->dtypes & DTYPE_BIT(given))
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (row->dtypes & DTYPE_BIT(dtype))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", dtype_name(dtype));
    }
    if (row->unsupported_dtypes & DTYPE_BIT(given))
        operation_refuse(operation, CLASS_UNSUPPORTED,
                         "inputs[0] is %s; poolproof computes %s only in %s", dtype_name(given),
                         row->name, list->str);
    else
        operation_refuse(operation, CLASS_INVALID, "inputs[0] is %s; %s%s takes %s",
                         dtype_name(given), row->name, row->first_opset ? " at this opset" : "",
                         list->str);
}

static Attributes read_case(Operation *operation, const Operator *row, const Case *test)
{
    Attributes attributes = {.row = row, .test = test, .operation = operation};
    check_counts(operation, row);
    if (!operation_refused(operation))
        check_dtype(operation, row);
    if (!operation_refused(operation)) {
        row->read(operation, &attributes);
        attributes_refuse_unknown(&attributes);
    }
    return attributes;
}

const char **case_attribute_names(const Case *test)
{
    const char **names = g_new0(const char *, ATTRIBUTES_MAX + 1);
    const Operator *row = operator_find(test->dialect, test->op, test->opset);
    if (row) {
        g_autoptr(Operation) operation = operation_new(test);
        Attributes attributes = read_case(operation, row, test);
        memcpy(names, attributes.asked, sizeof attributes.asked);
    }
    return names;
}

Operation *operation_from_case(const Case *test)
{
    Operation *operation = operation_new(test);
    const Operator *row = operator_find(test->dialect, test->op, test->opset);
    if (!row) {
        refuse_unknown_operator(operation, test);
        return operation;
    }
    read_case(operation, row, test);
    if (operation_refused(operation)) {
        operation_set_family(operation, NULL); /* so that no replanning lifts the refusal */
    } else {
        operation_plan(operation);
        if (row->classify)
            row->classify(operation, test);
    }
    if (row->refusal_requirement && operation->class == CLASS_INVALID &&
        operation->requirement_count == 0)
        operation_cite(operation, row->refusal_requirement);
    return operation;
}

Result *case_evaluate(const Case *test, Path path)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    return operation_run(operation, path);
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
