/* From a recipe to its case. The front ends say what class a case is of; a draw of the wrong class
 * is thrown away and drawn again. */
#include "generate/recipe.h"

#include "base/caps.h"
#include "base/json.h"
#include "dialects/registry.h"
#include "generate/spoil.h"
#include "operation/limits.h"

#define ATTEMPTS 48
/* These aims deal what matters, so another attempt changes little. */
#define DEALT_ATTEMPTS 3

static bool is_answerable(const Operation *operation)
{
    return operation->class == CLASS_VALID || operation->class == CLASS_OPEN;
}

/* The values of a lone input never make a case invalid or undefined, and are slow to classify. */
static Operation *resolve(const Draft *draft, const Case *test)
{
    if (test->input_count > 1 || draft->shape_only)
        return operation_from_case(test);
    Case outline = *test;
    g_autoptr(Tensor) shape = tensor_new_shape_only(draft->dtype, &test->inputs[0]->shape);
    tensor_copy_quantisation(shape, test->inputs[0]);
    outline.inputs[0] = shape;
    return operation_from_case(&outline);
}

static Case *attempt_case(Draft *draft)
{
    g_autoptr(Case) test = draft->target->spell(draft);
    if (!test)
        return NULL;
    g_autoptr(Operation) operation = resolve(draft, test);
    bool wants_invalid = draft->aim == AIM_AXIS || draft->aim == AIM_INVALID;
    bool wanted = is_answerable(operation) || (wants_invalid && operation->class == CLASS_INVALID);
    if (!wanted || !limits_admit(draft->limits, test, operation))
        return NULL;
    if (draft->aim == AIM_INVALID && operation->class != CLASS_INVALID) {
        spoil_case(draft, test);
        g_autoptr(Operation) spoilt = resolve(draft, test);
        if (spoilt->class != CLASS_INVALID)
            return NULL;
    }
    return g_steal_pointer(&test);
}

static uint64_t start_of_series(const Recipe *recipe)
{
    Recipe first = *recipe;
    first.number = 0;
    g_autofree char *id = recipe_id(&first);
    Random random = random_from_text(id);
    random.state = ~random.state;
    return random_bits(&random);
}

Case *recipe_case(const Recipe *recipe)
{
    g_autofree char *id = recipe_id(recipe);
    Aim aim = recipe->aim;
    Draft draft = {
        .target = recipe->target,
        .dtype = recipe->dtype,
        .aim = aim,
        .limits = &recipe->limits,
        .id = id,
        .number = recipe->number,
        .start = start_of_series(recipe),
        .shape_only = aim == AIM_SHAPE || recipe->target->traits & SHAPES_ONLY,
        .random = random_from_text(id),
    };
    bool dealt = aim == AIM_AXIS || aim == AIM_NETWORK || aim == AIM_WHOLE || aim == AIM_PLANE;
    Case *test = NULL;
    caps_use_defaults(true);
    for (; !test && draft.attempt < (dealt ? DEALT_ATTEMPTS : ATTEMPTS); draft.attempt++)
        test = attempt_case(&draft);
    caps_use_defaults(false);
    return test;
}

/* Enough cases of the operator to meet every dialect, opset, type and mode. */
static GPtrArray *samples_of(const char *op)
{
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    Recipe recipe = {.aim = AIM_MIXED, .limits = limits_none()};
    for (int position = 0; (recipe.target = target_at(position)); position++) {
        for (recipe.number = 0; g_str_equal(recipe.target->op, op) && recipe.number < 32;
             recipe.number++) {
            Random random = {recipe.number};
            recipe.dtype = random_set_bit(&random, target_dtypes(recipe.target));
            Case *test = recipe_case(&recipe);
            if (test)
                g_ptr_array_add(samples, test);
        }
    }
    return samples;
}

/* A front end names its attributes only by asking for them, so it is given a case to read. */
static Operation *read_noting_attributes(const Case *test, GPtrArray *names)
{
    Operation *operation = operation_new(test);
    const Operator *row = operator_find(test->dialect, test->op, test->opset);
    Attributes attributes = {.row = row, .test = test, .operation = operation};
    row->read(operation, &attributes);
    for (int asked = 0; asked < attributes.asked_count; asked++)
        if (!g_ptr_array_find_with_equal_func(names, attributes.asked[asked], g_str_equal, NULL))
            g_ptr_array_add(names, (void *)g_intern_string(attributes.asked[asked]));
    return operation;
}

const char **operator_attributes(const char *op)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GPtrArray) samples = samples_of(op);
    for (guint i = 0; i < samples->len; i++)
        operation_free(read_noting_attributes(samples->pdata[i], names));
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

char *operator_objection(const char *op, const char *attribute, json_object *value)
{
    g_autofree char *objection = NULL;
    g_autoptr(GPtrArray) samples = samples_of(op);
    for (guint i = 0; i < samples->len; i++) {
        Case *test = samples->pdata[i];
        json_object_object_add(test->attributes, attribute, json_copy(value));
        g_autoptr(GPtrArray) asked = g_ptr_array_new();
        g_autoptr(Operation) operation = read_noting_attributes(test, asked);
        if (!g_ptr_array_find_with_equal_func(asked, attribute, g_str_equal, NULL))
            continue;
        if (operation->mistake == MISTAKE_NONE)
            return NULL;
        if (!objection && g_str_has_prefix(operation->error, attribute))
            objection = g_strdup(operation->error);
    }
    return g_steal_pointer(&objection);
}
