/* From a recipe to its case. The front ends say what class a case is of; a draw of the wrong class
 * is thrown away and drawn again. */
#include "suite/recipe.h"

#include "base/caps.h"
#include "dialects/registry.h"
#include "generate/steering.h"
#include "suite/graphs.h"

#define ATTEMPTS 48
#define DEALT_ATTEMPTS 3

unsigned drawn_dtypes(const Operator *row)
{
    /* With no values, the type makes no difference. */
    return row->traits & SHAPES_ONLY ? DTYPES_FLOAT32
                                     : operator_dtypes(row, NEWEST_OPSET) |
                                           operator_requantised_dtypes(row, NEWEST_OPSET);
}

bool drawn_both_ways(const Operator *row, Dtype dtype)
{
    return operator_dtypes(row, NEWEST_OPSET) & operator_requantised_dtypes(row, NEWEST_OPSET) &
           DTYPE_BIT(dtype);
}

unsigned recipe_features(const Recipe *recipe)
{
    bool plain = operator_dtypes(recipe->row, NEWEST_OPSET) & DTYPE_BIT(recipe->dtype);
    return aims[recipe->aim].features |
           (recipe->requantised || !plain ? CASE_OUTPUT_QUANTIZATION : 0);
}

bool drawn_for_aim(const Operator *row, Aim aim)
{
    return !aims[aim].suits || aims[aim].suits(row);
}

/* The values of a lone input never make a case invalid or undefined, and are slow to classify.
 * int16 keeps its own: a drawn window can pass its limit on taps, which no bare shape has. */
static Operation *resolve(const Draft *draft, const Case *test)
{
    if (test->input_count > 1 || test->blanks.given || draft->shape_only ||
        draft->dtype == DTYPE_INT16)
        return operation_from_case(test);
    Case outline = *test;
    g_autoptr(Tensor) shape = tensor_new_shape_only(draft->dtype, &test->inputs[0]->shape);
    tensor_copy_quantisation(shape, test->inputs[0]);
    outline.inputs[0] = shape;
    return operation_from_case(&outline);
}

static Case *attempt_case(Draft *draft)
{
    draft->origin = draft->random;
    Aim own = draft->aim;
    const AimRow *aim = &aims[own];
    draft->aim = aim->drawn_as ? aim->drawn_as(draft) : own;
    g_autoptr(Case) test = draft_draw(draft);
    bool drawn = test && (!(aim->features & CASE_BEFORE) || draw_steps(draft, test));
    draft->aim = own;
    if (!drawn || (aim->finish && !aim->finish(draft, test)))
        return NULL;
    for (const Case *later = test->next; later && aim->drawn_as; later = later->next) {
        g_autoptr(Operation) operation = resolve(draft, later);
        if (!operation_is_answerable(operation) || !limits_admit(draft->limits, later, operation))
            return NULL;
    }
    g_autoptr(Operation) operation = resolve(draft, test);
    bool wants_invalid = draft->aim == AIM_AXIS || draft->aim == AIM_INVALID;
    bool wanted =
        operation_is_answerable(operation) || (wants_invalid && operation->class == CLASS_INVALID);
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

static Case *whole_sequence(const Recipe *recipe)
{
    g_autofree char *id = recipe_id(recipe);
    Aim aim = recipe->aim;
    Draft draft = {
        .row = recipe->row,
        .dtype = recipe->dtype,
        .requantises = recipe_features(recipe) & CASE_OUTPUT_QUANTIZATION,
        .aim = aim,
        .limits = &recipe->limits,
        .id = id,
        .number = recipe->number,
        .start = start_of_series(recipe),
        .shape_only = aim == AIM_SHAPE || aim == AIM_UNKNOWN || recipe->row->traits & SHAPES_ONLY,
        .random = random_from_text(id),
        .values = recipe->values,
    };
    Case *test = NULL;
    caps_use_defaults(true);
    for (; !test && draft.attempt < (aims[aim].dealt ? DEALT_ATTEMPTS : ATTEMPTS); draft.attempt++)
        test = attempt_case(&draft);
    caps_use_defaults(false);
    return test;
}

Case *recipe_case(const Recipe *recipe)
{
    Recipe each = *recipe;
    each.step = 0;
    Case *sequence = whole_sequence(&each);
    for (Case *test = sequence ? sequence->next : NULL; test; test = test->next) {
        each.step++;
        g_free(test->id);
        test->id = recipe_id(&each);
    }
    for (uint64_t step = 0; sequence && step < recipe->step; step++)
        case_free(case_take_first(&sequence));
    return sequence;
}
