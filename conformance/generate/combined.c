#include "generate/combined.h"

#include "case/steps.h"

enum {
    USUAL_TAPS = 9,
    GROWTH = 2,
};

typedef enum {
    VIEW_DENSE,
    VIEW_LONGER_ROWS,
    VIEW_REVERSED, /* the first axis is the innermost */
    VIEW_COUNT,
} View;

int64_t combined_length(G_GNUC_UNUSED const Operator *row, int level, bool leads, int64_t share)
{
    return level > 0 && leads ? MAX(share, VIEW_COUNT) : share;
}

Aim combined_geometry(const Draft *draft)
{
    return aims[draft->aim].features & CASE_BEFORE ? AIM_GRAPH : AIM_TWINS;
}

/* Takes over `input`. */
static void set_first_input(Case *test, Tensor *input)
{
    tensor_unref(test->inputs[0]);
    test->inputs[0] = input;
}

static void give_view(Case *test, View view)
{
    Tensor *input = tensor_copy(test->inputs[0]);
    int64_t rank = input->shape.rank, stride = 1;
    input->placement = (Placement){.given = true};
    for (int64_t i = 0; i < rank; i++) {
        int64_t axis = view == VIEW_REVERSED ? i : rank - 1 - i;
        input->placement.strides[axis] = stride;
        stride *= input->shape.size[axis] + (view == VIEW_LONGER_ROWS && i == 0);
    }
    set_first_input(test, input);
}

/* A copy with other values, and `growth` more cells on one spatial axis. */
static Case *with_other_image(Draft *draft, const Case *model, int64_t growth, bool positive)
{
    pp_shape shape = model->inputs[0]->shape;
    shape.size[shape.rank - (draft->row->traits & CHANNELS_LAST ? 2 : 1)] += growth;
    Tensor *input = draft_tensor(draft, &shape, draft->row->use, USUAL_TAPS);
    tensor_copy_quantisation(input, model->inputs[0]);
    Case *test = case_copy(model);
    set_first_input(test, input);
    draft_keep_in_sight(draft, test);
    if (positive)
        make_positive(input);
    return test;
}

/* A copy whose last Pad has another value, or else one without its steps. */
static Case *with_other_steps(const Case *model)
{
    Case *test = case_copy(model);
    Step step = case_step(test, case_step_count(test) - 1);
    if (step.kind == STEP_PAD && !test->inputs[0]->quantised) {
        json_object_object_add(step.attributes, "value",
                               json_object_new_int(step.pad.value == 12 ? 3 : 12));
    } else {
        g_clear_pointer(&test->before, json_object_put);
    }
    return test;
}

bool combined_finish(Draft *draft, Case *test)
{
    unsigned features = aims[draft->aim].features;
    if (case_is_shape_only(test) || test->inputs[0]->cells < 2)
        return false;
    if (features & CASE_INSTANCE)
        test->instance = g_strdup(draft->id);
    bool positive = has_no_negatives(test->inputs[0]);
    if (features == CASE_BEFORE) {
        test->next = with_other_steps(test);
    } else if (features == (CASE_BEFORE | CASE_INSTANCE)) {
        bool may_grow = operator_takes_image(draft->row);
        Case *last = test->next = with_other_image(draft, test, 0, positive);
        last = last->next = with_other_image(draft, test, may_grow ? GROWTH : 0, positive);
        last->next = with_other_image(draft, test, 0, positive);
    } else if (!(features & CASE_BEFORE)) {
        test->next = case_copy(test);
        test->next->next = case_copy(test);
    }
    /* A series goes through each view in each place of a sequence. */
    uint64_t turn = draft->number + 1;
    for (Case *each = test; each && features & CASE_STRIDES; each = each->next)
        give_view(each, (View)(turn++ % VIEW_COUNT));
    return true;
}

int combined_followers(G_GNUC_UNUSED const Operator *row, G_GNUC_UNUSED Dtype dtype,
                       G_GNUC_UNUSED uint64_t number)
{
    return 3;
}
