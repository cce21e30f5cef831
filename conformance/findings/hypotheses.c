#include "findings/hypotheses.h"

#include "base/json.h"
#include "dialects/registry.h"

static void hypothesis_clear(void *hypothesis)
{
    operation_free(((Hypothesis *)hypothesis)->variant);
}

/* Takes over the variant. */
G_GNUC_PRINTF(3, 4)
static void propose(GArray *hypotheses, Hypothesis hypothesis, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    hypothesis.cause = g_intern_string(cause);
    g_array_append_val(hypotheses, hypothesis);
}

/* `value` is taken over; NULL removes the attribute. */
static void propose_attribute(GArray *hypotheses, const Case *test, const char *misreading,
                              const char *name, json_object *value)
{
    g_autoptr(Case) misread = case_copy(test);
    if (value)
        json_object_object_add(misread->attributes, name, value);
    else
        json_object_object_del(misread->attributes, name);
    propose(hypotheses, (Hypothesis){.variant = operation_from_case(misread), .policy = -1},
            "%s:%s", misreading, name);
}

static void propose_misreadings(GArray *hypotheses, const Case *test)
{
    json_object_object_foreach (test->attributes, name, value) {
        propose_attribute(hypotheses, test, "ignores", name, NULL);
        size_t length = list_length(value);
        if (length < 2)
            continue;
        json_object *reversed = json_object_new_array(), *repeated = json_object_new_array();
        for (size_t i = 0; i < length; i++) {
            json_object_array_add(
                reversed, json_object_get(json_object_array_get_idx(value, length - 1 - i)));
            json_object_array_add(repeated, json_object_get(json_object_array_get_idx(value, 0)));
        }
        propose_attribute(hypotheses, test, "reverses", name, reversed);
        propose_attribute(hypotheses, test, "first-entry", name, repeated);
    }
}

Operation *hypothesis_apply(const Hypothesis *hypothesis, const Operation *operation)
{
    if (hypothesis->policy >= 0)
        return operation_with_choice(operation, hypothesis->policy, hypothesis->choice);
    g_autoptr(Operation) copy = operation_copy(operation);
    if (!hypothesis->slip || !hypothesis->slip->apply || !hypothesis->slip->apply(copy))
        return NULL;
    operation_plan(copy);
    return g_steal_pointer(&copy);
}

static void propose_policies(GArray *hypotheses, const Operation *operation)
{
    for (int policy = 0; operation_policy_name(operation, policy); policy++) {
        for (int choice = 0; operation_choice_name(operation, policy, choice); choice++) {
            if (choice == operation_choice(operation, policy))
                continue;
            Hypothesis hypothesis = {.policy = policy, .choice = choice};
            hypothesis.variant = hypothesis_apply(&hypothesis, operation);
            propose(hypotheses, hypothesis, "%s=%s", operation_policy_name(operation, policy),
                    operation_choice_name(operation, policy, choice));
        }
    }
}

static void propose_slips(GArray *hypotheses, const Operation *operation)
{
    for (const Slip *slip = operation_slips(operation); slip->cause; slip++) {
        Hypothesis hypothesis = {.slip = slip, .policy = -1};
        hypothesis.variant = hypothesis_apply(&hypothesis, operation);
        if (hypothesis.variant)
            propose(hypotheses, hypothesis, "%s", slip->cause);
    }
}

static GArray *no_hypotheses(void)
{
    GArray *hypotheses = g_array_new(FALSE, FALSE, sizeof(Hypothesis));
    g_array_set_clear_func(hypotheses, hypothesis_clear);
    return hypotheses;
}

GArray *hypotheses_of_dialects(const Operation *operation)
{
    GArray *hypotheses = no_hypotheses();
    for (int row = 0;; row++) {
        g_autoptr(Operation) copy = operation_copy(operation);
        const char *name = operation_adopt_row(copy, row);
        if (!name)
            return hypotheses;
        operation_plan(copy);
        propose(hypotheses, (Hypothesis){.variant = g_steal_pointer(&copy), .policy = -1},
                "dialect:%s", name);
    }
}

GArray *hypotheses_about(const Case *test, const Operation *operation)
{
    GArray *hypotheses = no_hypotheses();
    propose_misreadings(hypotheses, test);
    propose_policies(hypotheses, operation);
    propose_slips(hypotheses, operation);
    return hypotheses;
}
