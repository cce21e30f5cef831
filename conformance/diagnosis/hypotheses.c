#include "diagnosis/hypotheses.h"

#include <math.h>
#include <string.h>

#include "base/containers.h"
#include "base/json.h"
#include "dialects/registry.h"

#define DIALECT "dialect:"

static const char *const misreadings[] = {"ignores:", "reverses:", "first-entry:"};
enum {
    IGNORES,
    REVERSES,
    FIRST_ENTRY,
    MISREADINGS,
};

static void add_misreadings(GStrvBuilder *causes, const Case *test)
{
    json_object_object_foreach (test->attributes, name, value) {
        for (int how = 0; how < (list_length(value) < 2 ? REVERSES : MISREADINGS); how++)
            add_taken(causes, g_strconcat(misreadings[how], name, NULL));
    }
}

static bool slip_stands_for(const Operation *operation, const char *choice)
{
    for (const Slip *slip = operation_slips(operation); slip->cause; slip++)
        if (slip->choice && g_str_equal(slip->choice, choice))
            return true;
    return false;
}

static void add_policies(GStrvBuilder *causes, const Operation *operation)
{
    for (int policy = 0; operation_policy_name(operation, policy); policy++) {
        for (int choice = 0; operation_choice_name(operation, policy, choice); choice++) {
            g_autofree char *cause =
                g_strconcat(operation_policy_name(operation, policy), "=",
                            operation_choice_name(operation, policy, choice), NULL);
            if (choice != operation_choice(operation, policy) && !slip_stands_for(operation, cause))
                g_strv_builder_add(causes, cause);
        }
    }
}

/* A plus sign would read as CAUSE_JOINT. */
static char *with_number(const char *cause, double number)
{
    char digits[TENSOR_CELL_TEXT_SIZE];
    number_text((float)number == number ? DTYPE_FLOAT32 : DTYPE_FLOAT64, number, digits);
    GString *text = g_string_new(NULL);
    if (number == floor(number) && fabs(number) <= 1e10)
        g_string_printf(text, "%s:%.0f", cause, number);
    else
        g_string_printf(text, "%s:%s", cause, digits);
    g_string_replace(text, CAUSE_JOINT, "", 0);
    return g_string_free(text, FALSE);
}

GStrv causes_about(const Case *test, const Operation *operation, double wrong_value)
{
    g_autoptr(GStrvBuilder) causes = g_strv_builder_new();
    g_strv_builder_add_many(causes, CAUSE_NARROW_SUMS, CAUSE_FLOAT32_SUMS, CAUSE_FLUSHES, NULL);
    add_misreadings(causes, test);
    add_policies(causes, operation);
    for (const Slip *slip = operation_slips(operation); slip->cause; slip++) {
        for (const int *number = slip->numbers; number && *number; number++)
            if (!slip->number_from_answer || *number != wrong_value)
                add_taken(causes, with_number(slip->cause, *number));
        if (slip->number_from_answer && isfinite(wrong_value))
            add_taken(causes, with_number(slip->cause, wrong_value));
        if (!slip->numbers && !slip->number_from_answer)
            g_strv_builder_add(causes, slip->cause);
    }
    return g_strv_builder_end(causes);
}

GStrv causes_of_dialects(const Operation *operation)
{
    g_autoptr(GStrvBuilder) causes = g_strv_builder_new();
    g_autoptr(Operation) copy = operation_copy(operation);
    const char *name = NULL;
    for (int row = 0; (name = operation_adopt_row(copy, row)); row++)
        add_taken(causes, g_strconcat(DIALECT, name, NULL));
    return g_strv_builder_end(causes);
}

bool cause_is_allowance(const char *cause)
{
    return g_str_equal(cause, CAUSE_NARROW_SUMS) || g_str_equal(cause, CAUSE_FLOAT32_SUMS) ||
           g_str_equal(cause, CAUSE_FLUSHES);
}

bool cause_predicts(const char *cause)
{
    return !cause_is_allowance(cause) && !g_str_equal(cause, CAUSE_MIXES) &&
           !g_str_has_prefix(cause, CAUSE_CONVENTION);
}

bool cause_is_within(const char *cause, const char *whole)
{
    if (!strstr(whole, CAUSE_JOINT))
        return g_str_equal(cause, whole);
    g_auto(GStrv) parts = g_strsplit(cause, CAUSE_JOINT, -1);
    g_auto(GStrv) all = g_strsplit(whole, CAUSE_JOINT, -1);
    for (int i = 0; parts[i]; i++)
        if (!g_strv_contains((const char *const *)all, parts[i]))
            return false;
    return true;
}

const Slip *cause_slip(const char *cause, const Operation *operation)
{
    size_t length = strcspn(cause, ":");
    for (const Slip *slip = operation_slips(operation); slip->cause; slip++)
        if (*slip->cause == *cause && strncmp(slip->cause, cause, length) == 0 &&
            !slip->cause[length])
            return slip;
    return NULL;
}

/* MISREADINGS for a cause of another kind. */
static int misreading_of(const char *cause)
{
    int how = 0;
    while (how < MISREADINGS && !g_str_has_prefix(cause, misreadings[how]))
        how++;
    return how;
}

bool cause_is_misreading(const char *cause)
{
    return misreading_of(cause) < MISREADINGS;
}

static bool misread(Case *copy, const char *cause)
{
    int how = misreading_of(cause);
    const char *name = strchr(cause, ':') + 1;
    json_object *value = json_object_object_get(copy->attributes, name);
    size_t length = list_length(value);
    if (!value || (how != IGNORES && length < 2))
        return false;
    if (how == IGNORES) {
        json_object_object_del(copy->attributes, name);
        return true;
    }
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < length; i++)
        json_object_array_add(list, json_object_get(json_object_array_get_idx(
                                        value, how == REVERSES ? length - 1 - i : 0)));
    json_object_object_add(copy->attributes, name, list);
    return true;
}

static Operation *as_misread(const Case *test, const Operation *operation, const Terms *terms,
                             char **parts)
{
    g_autoptr(Case) copy = NULL;
    for (char **part = parts; *part; part++) {
        if (misreading_of(*part) == MISREADINGS ||
            !json_object_object_get(test->attributes, strchr(*part, ':') + 1))
            continue;
        copy = copy ? copy : case_copy(test);
        misread(copy, *part);
    }
    g_autoptr(Operation) read = copy ? operation_from_case(copy) : NULL;
    return operation_under(read ? read : operation, terms);
}

static bool allow(Model *model, const char *cause)
{
    const Tensor *input = model->variant->inputs[0];
    Terms *terms = &model->terms;
    if (g_str_equal(cause, CAUSE_FLOAT32_SUMS))
        return terms->float64_in_float32 = input->dtype == DTYPE_FLOAT64;
    if (g_str_equal(cause, CAUSE_FLUSHES))
        return !terms->flushes_subnormals &&
               (terms->flushes_subnormals = dtype_is_float(input->dtype));
    if (input->dtype != DTYPE_FLOAT16 && input->dtype != DTYPE_BFLOAT16)
        return false;
    terms->accumulator = input->dtype;
    return terms->has_accumulator = true;
}

static bool choose(Model *model, const char *cause)
{
    const Operation *variant = model->variant;
    size_t length = strcspn(cause, "=");
    const char *name = NULL;
    for (int policy = 0; (name = operation_policy_name(variant, policy)); policy++) {
        if (strncmp(name, cause, length) != 0 || name[length])
            continue;
        for (int choice = 0; (name = operation_choice_name(variant, policy, choice)); choice++) {
            if (!g_str_equal(name, cause + length + 1))
                continue;
            g_autoptr(Operation) before = model->variant;
            model->variant = operation_with_choice(before, policy, choice);
            return true;
        }
    }
    return false;
}

static bool adopt(Operation *copy, const char *dialect)
{
    const char *name = NULL;
    for (int row = 0; (name = operation_adopt_row(copy, row)) && !g_str_equal(name, dialect); row++)
        continue;
    return name;
}

/* False if the part does not apply. */
static bool apply_part(Model *model, const char *cause)
{
    if (cause_is_allowance(cause))
        return allow(model, cause);
    if (strchr(cause, '='))
        return choose(model, cause);
    const Slip *slip = cause_slip(cause, model->variant);
    if (slip && slip->rewrite) {
        if (model->rewriter)
            return false;
        model->rewriter = slip;
        model->number = strchr(cause, ':') ? g_ascii_strtod(strchr(cause, ':') + 1, NULL) : 0;
        return true;
    }
    g_autoptr(Operation) copy = operation_copy(model->variant);
    if (slip ? !slip->apply(copy)
             : !g_str_has_prefix(cause, DIALECT) || !adopt(copy, cause + strlen(DIALECT)))
        return false;
    operation_plan(copy);
    operation_free(model->variant);
    model->variant = g_steal_pointer(&copy);
    return true;
}

Model model_of(const Case *test, const Operation *operation, const Terms *terms, const char *cause)
{
    g_auto(GStrv) parts = g_strsplit(cause, CAUSE_JOINT, -1);
    Model model = {.variant = as_misread(test, operation, terms, parts), .terms = *terms};
    /* The variant holds it now, and a cause may change it. */
    model.terms.has_integer_rounding = false;
    bool applies = false;
    for (char **part = parts; *part && model.variant->family; part++)
        applies |= misreading_of(*part) < MISREADINGS || apply_part(&model, *part);
    if (!applies || model.variant->status != RESULT_OK)
        model_clear(&model);
    return model;
}

void model_clear(Model *model)
{
    g_clear_pointer(&model->variant, operation_free);
}

Result *model_rewrite(const Model *model, const Operation *reading, const Result *plain,
                      const Result *answer, int64_t first, int64_t end)
{
    g_autoptr(Result) result = result_duplicate(plain);
    Rewrite rewrite = {reading, result, first, end, model->number, answer};
    return model->rewriter->rewrite(&rewrite) ? g_steal_pointer(&result) : NULL;
}
