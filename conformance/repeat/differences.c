#include "repeat/differences.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"

static void add_if(GArray *list, bool differs, Aspect aspect)
{
    if (differs)
        g_array_append_val(list, ((Difference){.aspect = aspect}));
}

static void add_attributes(GArray *list, const Case *one, const Case *other, bool absent_only)
{
    json_object_object_foreach (one->attributes, name, value) {
        json_object *theirs = json_object_object_get(other->attributes, name);
        if (absent_only ? !theirs && value : !json_same(value, theirs))
            g_array_append_val(list, ((Difference){ASPECT_ATTRIBUTE, g_intern_string(name)}));
    }
}

static bool placements_differ(const Tensor *a, const Tensor *b)
{
    const Placement *one = &a->placement, *other = &b->placement;
    if (!one->given || !other->given || !shape_equal(&a->shape, &b->shape))
        return one->given != other->given;
    return one->offset != other->offset ||
           memcmp(one->strides, other->strides, (size_t)a->shape.rank * sizeof *one->strides) != 0;
}

static void add_inputs(GArray *list, const Case *earlier, const Case *test)
{
    bool quantisation = false, type = false, placement = false, shape = false, data = false;
    for (int i = 0; i < CASE_MAX_INPUTS; i++) {
        const Tensor *a = i < earlier->input_count ? earlier->inputs[i] : NULL;
        const Tensor *b = i < test->input_count ? test->inputs[i] : NULL;
        shape |= !a != !b;
        if (!a || !b)
            continue;
        quantisation |= a->quantised && b->quantised &&
                        (a->scale != b->scale || a->zero_point != b->zero_point);
        type |= a->dtype != b->dtype;
        placement |= placements_differ(a, b);
        shape |= !shape_equal(&a->shape, &b->shape);
        data |= a->dtype == b->dtype && (!a->data != !b->data || (a->data && !tensor_equal(a, b)));
    }
    add_if(list, quantisation, ASPECT_QUANTISATION);
    add_if(list, type, ASPECT_TYPE);
    add_if(list, placement, ASPECT_PLACEMENT);
    add_if(list, shape, ASPECT_SHAPE);
    add_if(list, data && !shape, ASPECT_DATA);
}

GArray *differences_between(const Case *earlier, const Case *test)
{
    if (strcmp(earlier->dialect, test->dialect) != 0 || strcmp(earlier->op, test->op) != 0)
        return NULL;
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Difference));
    add_attributes(list, test, earlier, false);
    add_attributes(list, earlier, test, true);
    add_if(list, earlier->opset != test->opset, ASPECT_OPSET);
    add_if(list, earlier->output_count != test->output_count, ASPECT_OUTPUT_COUNT);
    add_if(list, !json_same(earlier->before, test->before), ASPECT_STEPS);
    Quantisation a = earlier->output_quantisation, b = test->output_quantisation;
    add_if(list,
           a.given != b.given || (a.given && (a.scale != b.scale || a.zero_point != b.zero_point)),
           ASPECT_OUTPUT_QUANTISATION);
    add_inputs(list, earlier, test);
    return list;
}

static Tensor *tensor_grafted(Tensor *own, Tensor *other, Aspect aspect)
{
    if (aspect == ASPECT_SHAPE)
        return tensor_ref(other);
    if (!own || !other || !own->data || !other->data)
        return tensor_ref(own);
    bool same_shape = shape_equal(&own->shape, &other->shape);
    if (aspect == ASPECT_DATA && same_shape && own->dtype == other->dtype) {
        Tensor *copy = tensor_copy(other);
        tensor_copy_quantisation(copy, own);
        return copy;
    }
    Tensor *copy = aspect == ASPECT_TYPE && own->dtype != other->dtype
                       ? tensor_converted(own, other->dtype)
                       : tensor_copy(own);
    if (aspect == ASPECT_TYPE || aspect == ASPECT_QUANTISATION)
        tensor_copy_quantisation(copy, other);
    if (aspect == ASPECT_PLACEMENT && (same_shape || !other->placement.given))
        copy->placement = other->placement;
    for (int64_t cell = 0; aspect == ASPECT_DATA && other->cells > 0 && cell < copy->cells; cell++)
        tensor_set(copy, cell, tensor_get(other, cell % other->cells));
    return copy;
}

Case *case_grafted(const Case *test, const Case *earlier, Difference difference)
{
    Case *copy = case_copy(test);
    json_object *value = difference.attribute
                             ? json_object_object_get(earlier->attributes, difference.attribute)
                             : NULL;
    switch (difference.aspect) {
    case ASPECT_ATTRIBUTE:
        if (value)
            put(copy->attributes, difference.attribute, json_copy(value));
        else
            json_object_object_del(copy->attributes, difference.attribute);
        break;
    case ASPECT_OPSET:
        copy->opset = earlier->opset;
        break;
    case ASPECT_OUTPUT_COUNT:
        copy->output_count = earlier->output_count;
        break;
    case ASPECT_STEPS:
        json_object_put(copy->before);
        copy->before = json_copy(earlier->before);
        break;
    case ASPECT_OUTPUT_QUANTISATION:
        copy->output_quantisation = earlier->output_quantisation;
        break;
    default:
        for (int i = 0; i < MIN(test->input_count, earlier->input_count); i++) {
            tensor_unref(copy->inputs[i]);
            copy->inputs[i] =
                tensor_grafted(test->inputs[i], earlier->inputs[i], difference.aspect);
        }
    }
    return copy;
}

static bool answers(const Case *test, const Answer *answer, const Terms *terms)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    return answer->result && answer->result->status == RESULT_OK &&
           operation->status == RESULT_OK &&
           judge(operation, answer, terms).outcome == OUTCOME_PASS;
}

static bool has_output_shape_of(const Case *test, const Answer *answer)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    const Result *result = answer->result;
    return operation->status == RESULT_OK && result && result->status == RESULT_OK &&
           result->output_count > 0 && result->outputs[0] &&
           shape_equal(&result->outputs[0]->shape, &operation->outputs[0]->shape);
}

bool answer_is_stale(const Case *earlier, const Case *test, Difference difference,
                     const Answer *answer, const Terms *terms)
{
    g_autoptr(Case) grafted = case_grafted(test, earlier, difference);
    return answers(grafted, answer, terms) ||
           (difference.aspect == ASPECT_SHAPE && has_output_shape_of(earlier, answer) &&
            !has_output_shape_of(test, answer));
}

static const char *name_of(Difference difference)
{
    static const char *const names[] = {
        [ASPECT_OPSET] = "opset",
        [ASPECT_OUTPUT_COUNT] = "number of outputs",
        [ASPECT_STEPS] = "steps before the operator",
        [ASPECT_OUTPUT_QUANTISATION] = "output's scale and zero point",
        [ASPECT_QUANTISATION] = "scale and zero point",
        [ASPECT_TYPE] = "type",
        [ASPECT_PLACEMENT] = "strides and offset",
        [ASPECT_SHAPE] = "shape",
        [ASPECT_DATA] = "data",
    };
    return text_or(difference.attribute, names[difference.aspect]);
}

/* NULL where the name says enough. */
static char *value_of(const Case *test, Difference difference)
{
    if (difference.attribute) {
        json_object *value = json_object_object_get(test->attributes, difference.attribute);
        return value ? json_excerpt(value) : g_strdup("left out");
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < test->input_count; i++) {
        const Tensor *input = test->inputs[i];
        g_autofree char *shape = input ? shape_text(&input->shape) : NULL;
        if (shape && difference.aspect == ASPECT_SHAPE)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", shape);
        if (shape && difference.aspect == ASPECT_TYPE && i == 0)
            g_string_append(text, dtype_name(input->dtype));
    }
    return g_string_free(text, text->len == 0);
}

static void append_differences(GString *text, const GArray *list, const Case *earlier,
                               const Case *test)
{
    g_string_append(text, list->len == 1 ? "Only in " : "In ");
    for (guint i = 0; i < list->len; i++) {
        Difference difference = g_array_index(list, Difference, i);
        g_autofree char *then = value_of(earlier, difference), *now = value_of(test, difference);
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", difference.attribute ? "" : "the ",
                               name_of(difference));
        if (then && now)
            g_string_append_printf(text, " (%s, then %s)", then, now);
    }
    g_string_append_c(text, '.');
}

char *contrast_text(const Case *earlier, const Case *test, const Answer *answer, const Terms *terms)
{
    g_autoptr(GArray) list = differences_between(earlier, test);
    GString *text = g_string_new(NULL);
    if (!list)
        g_string_printf(text, "In the operator (%s %s, then %s %s).", earlier->dialect, earlier->op,
                        test->dialect, test->op);
    else if (list->len == 0)
        g_string_append(text, "In nothing: it is the same case again.");
    else
        append_differences(text, list, earlier, test);
    for (guint i = 0; list && i < list->len; i++) {
        Difference difference = g_array_index(list, Difference, i);
        if (!answer_is_stale(earlier, test, difference, answer, terms))
            continue;
        if (difference.aspect == ASPECT_SHAPE && !answers(earlier, answer, terms))
            g_string_append(text, " The answer has the size that the earlier shape would give.");
        else
            g_string_append_printf(text, " The answer is the one that the earlier %s would give.",
                                   difference.aspect == ASPECT_SHAPE ? "input"
                                                                     : name_of(difference));
        return g_string_free(text, FALSE);
    }
    if (answers(earlier, answer, terms))
        g_string_append(text, " The answer is that of the earlier case.");
    return g_string_free(text, FALSE);
}
