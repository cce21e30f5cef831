/* An operation's variants: the conventions that its definition allows, and other policies. */
#include <string.h>

#include "operation/family.h"

static void allow_omission(Operation *operation)
{
    operation->may_omit_implied = true;
}

const Question implied_size_question = {
    "implied-size",
    "an unknown size can be deduced, but only from the demand that the inputs agree",
    {{"implied-size-deduced", "deduces an unknown size from another input", NULL},
     {"implied-size-optional", "may leave a size unknown that another input implies",
      allow_omission}},
    BY_CASE};

int question_convention_count(const Question *question)
{
    int count = 0;
    while (question->conventions[count].name)
        count++;
    return count;
}

void operation_ask(Operation *operation, const Question *question)
{
    for (int i = 0; i < operation->question_count; i++) {
        if (operation->questions[i] == question)
            return;
    }
    g_assert(operation->question_count < OPERATION_MAX_QUESTIONS);
    operation->questions[operation->question_count++] = question;
    if (operation->class == CLASS_VALID || operation->class == CLASS_INVALID)
        operation->class = CLASS_OPEN;
}

int operation_reading_count(const Operation *operation)
{
    int count = 1;
    for (int i = 0; i < operation->question_count; i++)
        count *= question_convention_count(operation->questions[i]);
    return count;
}

Operation *operation_reading(const Operation *operation, int reading)
{
    Operation *copy = operation_copy(operation);
    if (reading == 0)
        return copy;
    for (int i = 0; i < copy->question_count; i++) {
        int count = question_convention_count(copy->questions[i]);
        g_assert(count > 0);
        copy->choices[i] = reading % count;
        reading /= count;
        const Convention *convention = &copy->questions[i]->conventions[copy->choices[i]];
        if (convention->apply)
            convention->apply(copy);
    }
    operation_plan(copy);
    return copy;
}

static int named_choice(const Question *question, const char *const *names)
{
    for (int choice = 0; names && question->conventions[choice].name; choice++) {
        if (g_strv_contains(names, question->conventions[choice].name))
            return choice;
    }
    return 0;
}

Operation *operation_reading_named(const Operation *operation, const char *const *names)
{
    int reading = 0;
    for (int i = operation->question_count - 1; i >= 0; i--) {
        const Question *question = operation->questions[i];
        reading = reading * question_convention_count(question) + named_choice(question, names);
    }
    return operation_reading(operation, reading);
}

const char *operation_policy_name(const Operation *operation, int policy)
{
    const Family *family = operation->family;
    return family ? family->policy_name(policy) : NULL;
}

const char *operation_choice_name(const Operation *operation, int policy, int choice)
{
    return operation_policy_name(operation, policy) ? operation->family->choice_name(policy, choice)
                                                    : NULL;
}

int operation_choice(const Operation *operation, int policy)
{
    return *operation->family->policy_field(operation->parameters, policy);
}

Operation *operation_with_choice(const Operation *operation, int policy, int choice)
{
    Operation *copy = operation_copy(operation);
    *copy->family->policy_field(copy->parameters, policy) = choice;
    operation_plan(copy);
    return copy;
}

const char *operation_adopt_row(Operation *copy, int row)
{
    return copy->family && copy->family->adopt_row ? copy->family->adopt_row(copy, row) : NULL;
}

static void *parameters_in_use(const Operation *operation)
{
    void *parameters = g_memdup2(operation->parameters, operation->family->parameter_size);
    if (operation->family->clear_idle_policies)
        operation->family->clear_idle_policies(operation, parameters);
    return parameters;
}

bool operations_agree(const Operation *a, const Operation *b)
{
    if (a->family != b->family || a->status != b->status ||
        memcmp(a->inputs, b->inputs, sizeof a->inputs) != 0)
        return false;
    g_autofree void *first = parameters_in_use(a), *second = parameters_in_use(b);
    return memcmp(first, second, a->family->parameter_size) == 0;
}
