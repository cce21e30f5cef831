#include "generate/unknown.h"

#include "case/unknown.h"

#define PATIENCE 24 /* attempts */

/* What an axis of an input stands for. */
enum {
    BATCH = 1 << 0,
    CHANNELS = 1 << 1,
    BOXES = 1 << 2,
    FIRST_SPATIAL = 1 << 3,
    LAST_SPATIAL = 1 << 4,
    INNER_SPATIAL = 1 << 5,
    SPATIAL = FIRST_SPATIAL | LAST_SPATIAL | INNER_SPATIAL,

    EVERY = BATCH | CHANNELS | BOXES | SPATIAL,

    /* In place of roles: each axis is drawn, alike in the inputs that share it or apart. */
    ANY_ALIKE = 1 << 6,
    ANY_APART = 1 << 7,

    /* Beside roles: the last of several inputs alone loses them, or alone keeps them. */
    ONLY_LAST = 1 << 8,
    BUT_LAST = 1 << 9,
};

/* The sizes that the cases of a series lose, in turn. A short series has the first two. */
static const unsigned turns[] = {
    FIRST_SPATIAL | BOXES,
    BATCH | CHANNELS,
    BATCH,
    LAST_SPATIAL,
    ANY_APART,
    CHANNELS,
    BATCH | BOXES | SPATIAL,
    BOXES,
    SPATIAL,
    ANY_ALIKE,
    EVERY,
    EVERY | ONLY_LAST,
    EVERY | BUT_LAST,
    INNER_SPATIAL,
    BATCH | LAST_SPATIAL,
};

int64_t unknown_series_length(G_GNUC_UNUSED const Operator *row, int level, bool leads,
                              int64_t share)
{
    /* Shape inference seldom looks at the type, so the first one gets most. */
    static const int least[LEVEL_COUNT][2] = {
        {0, 2}, {3, 4 * G_N_ELEMENTS(turns)}, {2 * G_N_ELEMENTS(turns), 24 * G_N_ELEMENTS(turns)}};
    return least[level][leads] + (leads ? share : 0);
}

/* The rows of col2im's input count as its channels, and the windows as its one spatial axis. */
static unsigned role_of(const Outline *outline, bool is_columns, int rank, int axis)
{
    int batched = is_columns ? rank == 3 : rank == outline->image.rank;
    int first = batched + !outline->channels_last, last = rank - 1 - outline->channels_last;
    if (axis < batched)
        return BATCH;
    if (axis < first || axis > last)
        return CHANNELS;
    unsigned ends = (axis == first ? FIRST_SPATIAL : 0) | (axis == last ? LAST_SPATIAL : 0);
    return ends ? ends : INNER_SPATIAL;
}

static unsigned axes_to_forget(Draft *draft, const Outline *outline, const Case *test, int input,
                               unsigned roles)
{
    int rank = (int)test->inputs[input]->shape.rank;
    if (roles == ANY_APART)
        return (unsigned)draft_between(draft, 0, (1 << rank) - 1);
    if (outline->box_input && input >= outline->box_input)
        return roles & BOXES ? 1 : 0;
    bool is_columns = input == 0 && draft->row->traits & COLUMNS && outline->stated_size[0];
    unsigned axes = 0;
    for (int axis = 0; axis < rank; axis++)
        axes |= role_of(outline, is_columns, rank, axis) & roles ? 1U << axis : 0;
    return axes;
}

/* What the first attempts wait for: a spatial axis that stays known beside one that does not, and,
 * in a maximum's first case, padding that is worked out from the sizes. */
static bool is_telling(const Draft *draft, const Outline *outline, unsigned roles)
{
    unsigned spatial = roles & SPATIAL;
    bool wants_same =
        draft->number == 0 && draft->row->use == USE_SELECT && draft->row->traits & HAS_SAME;
    return (!spatial || spatial == SPATIAL || outline->image.rank > 3 ||
            operator_axes(draft->row) == 1) &&
           (!wants_same || outline->padding >= PP_PADDING_SAME_UPPER);
}

bool forget_some_sizes(Draft *draft, Case *test)
{
    g_autoptr(Operation) operation = operator_read(draft->row, test);
    if (operation->status != RESULT_OK)
        return false;
    Outline outline = operation_outline(operation);
    unsigned roles = turns[draft->number % G_N_ELEMENTS(turns)];
    if (draft->attempt < PATIENCE && !is_telling(draft, &outline, roles))
        return false;
    int last = test->input_count - 1;
    while (last > 0 && (!test->inputs[last] || test->inputs[last]->data))
        last--;
    bool lacks_roles = (roles == BOXES && !outline.box_input) ||
                       (roles == INNER_SPATIAL && outline.image.rank < 5) ||
                       (roles & (ONLY_LAST | BUT_LAST) && last == 0);
    if (roles == ANY_ALIKE || lacks_roles || draft->attempt >= PATIENCE)
        roles = (unsigned)draft_between(draft, 1, EVERY);
    for (int input = 0; input <= last; input++) {
        if (!test->inputs[input] || test->inputs[input]->data ||
            roles & (input == last ? BUT_LAST : ONLY_LAST))
            continue;
        unsigned axes = axes_to_forget(draft, &outline, test, input, roles);
        g_autoptr(Tensor) whole = test->inputs[input];
        pp_shape shape = whole->shape;
        forget_axes(&shape, axes);
        test->inputs[input] = tensor_new_shape_only(whole->dtype, &shape);
        tensor_copy_quantisation(test->inputs[input], whole);
    }
    return case_features(test) & CASE_UNKNOWN_SIZES;
}
