#include "tests/faults/specimen.h"

#include <string.h>

#include "dialects/registry.h"
#include "tests/faults/catalogue.h"

const Kind *fault_kind_at(int position)
{
    static const Kind kinds[] = {
        {"output shape", shape_faults},
        {"divisor", divisor_faults},
        {"indices", index_faults},
        {"NaN, infinity and initial values", special_value_faults},
        {"pooling formula", formula_faults},
        {"boxes, bins and samples", roi_faults},
        {"attributes and defaults", attribute_faults},
        {"integer rounding and range", integer_faults},
        {"floating-point precision", precision_faults},
        {"vector edges and tails", vector_faults},
        {"memory layout", layout_faults},
        {"large sizes", size_faults},
        {"columns and gradients", scatter_faults},
        {"validation", validation_faults},
    };
    return position < (int)G_N_ELEMENTS(kinds) ? &kinds[position] : NULL;
}

const GPtrArray *all_legal_backends(void)
{
    static GPtrArray *all;
    if (all)
        return all;
    all = g_ptr_array_new();
    for (const Specimen *specimen = legal_backends; specimen->name; specimen++)
        g_ptr_array_add(all, (void *)specimen);
    for (int i = 0; question_at(i); i++) {
        for (const Convention *other = &question_at(i)->conventions[1]; other->name; other++) {
            Specimen specimen = {other->name, other->summary, .scope = "*",
                                 .convention = other->name};
            g_ptr_array_add(all, g_memdup2(&specimen, sizeof specimen));
        }
    }
    return all;
}

const Specimen *specimen_named(const char *name)
{
    for (int i = 0; fault_kind_at(i); i++)
        for (const Specimen *specimen = fault_kind_at(i)->specimens; specimen->name; specimen++)
            if (g_str_equal(specimen->name, name))
                return specimen;
    const GPtrArray *legal = all_legal_backends();
    for (guint i = 0; i < legal->len; i++)
        if (g_str_equal(((const Specimen *)legal->pdata[i])->name, name))
            return legal->pdata[i];
    return NULL;
}

bool specimen_covers(const Specimen *specimen, const char *dialect, const char *op)
{
    g_autofree char *name = g_strconcat(dialect, "/", op, NULL);
    g_auto(GStrv) patterns = g_strsplit(specimen->scope, " ", -1);
    for (int i = 0; patterns[i]; i++)
        if (g_pattern_match_simple(patterns[i], name))
            return true;
    return false;
}

static bool raises_convention(const Operation *operation, const char *name)
{
    for (int i = 0; i < operation->question_count; i++)
        for (const Convention *convention = operation->questions[i]->conventions; convention->name;
             convention++)
            if (g_str_equal(convention->name, name))
                return true;
    return false;
}

bool specimen_acts(const Specimen *specimen, const Operation *operation, const Traits *traits)
{
    if (specimen->accepts)
        return operation->class == CLASS_INVALID && strstr(operation->error, specimen->accepts);
    if (specimen->convention)
        return raises_convention(operation, specimen->convention);
    if (operation->status != RESULT_OK ||
        (specimen->dtypes && !(specimen->dtypes & DTYPE_BIT(operation->inputs[0]->dtype))))
        return false;
    bool needs_values = specimen->window || specimen->rewrite;
    if (needs_values && operation->shape_only && !specimen->from[TRAIT_SHAPE_ONLY])
        return false;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        if (traits->of[trait] < specimen->from[trait] && specimen->from[trait] > 0)
            return false;
    return !specimen->when || specimen->when(operation);
}

static Operation *with_policy(const Operation *operation, const char *policy)
{
    for (int number = 0; operation_policy_name(operation, number); number++) {
        const char *name = operation_policy_name(operation, number);
        if (!g_str_has_prefix(policy, name) || policy[strlen(name)] != '=')
            continue;
        for (int choice = 0; operation_choice_name(operation, number, choice); choice++)
            if (g_str_equal(policy + strlen(name) + 1,
                            operation_choice_name(operation, number, choice)))
                return operation_with_choice(operation, number, choice);
    }
    g_error("%s is not a policy of the family %s", policy, operation->family->name);
}

/* What the specimen takes the case to mean. */
static Operation *understanding(const Specimen *specimen, const Case *test,
                                const Operation *operation)
{
    if (specimen->convention)
        return operation_reading_named(operation, CHOICES(specimen->convention));
    if (specimen->policy)
        return with_policy(operation, specimen->policy);
    if (specimen->ignores || specimen->misread) {
        g_autoptr(Case) copy = case_copy(test);
        if (specimen->ignores)
            json_object_object_del(copy->attributes, specimen->ignores);
        else
            specimen->misread(copy);
        return operation_from_case(copy);
    }
    Operation *copy = operation_copy(operation);
    if (specimen->alter) {
        specimen->alter(copy);
        operation_plan(copy);
    }
    return copy;
}

Answer specimen_act(const Specimen *specimen, const Case *test, const Operation *operation)
{
    if (specimen->mishap)
        return (Answer){.mishap = specimen->mishap};
    if (specimen->refuses)
        return (Answer){.result = result_new(test->id, RESULT_REJECTED, specimen->refuses)};
    if (specimen->accepts) { /* what it then computes does not matter */
        Result *result = result_new(test->id, RESULT_OK, NULL);
        result_add_output(result, tensor_new(DTYPE_FLOAT32, SHAPE(1)));
        return (Answer){.result = result};
    }
    g_autoptr(Operation) understood = understanding(specimen, test, operation);
    /* A fault is not caught by tripping over the reference's own checks. */
    if (understood->status != RESULT_OK && !specimen->convention)
        return (Answer){.result = operation_run(operation, PATH_REF)};
    Result *result = operation_run(understood, PATH_REF);
    if (result->status == RESULT_OK && specimen->window)
        redo_windows(understood, result, specimen->window);
    if (result->status == RESULT_OK && specimen->rewrite)
        specimen->rewrite(understood, result);
    return (Answer){.result = result};
}

Answer specimen_answer(void *specimen, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    if (specimen_covers(specimen, test->dialect, test->op) &&
        specimen_acts(specimen, operation, &traits))
        return specimen_act(specimen, test, operation);
    return (Answer){.result = operation_run(operation, PATH_REF)};
}
