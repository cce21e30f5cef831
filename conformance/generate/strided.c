/* A view is an order of the axes in memory, and at most one way in which it is cut from a larger
 * tensor. Views are dealt, and a draw whose sizes would not show its view is thrown away. */
#include "generate/strided.h"

#include <string.h>

#include "case/placement.h"
#include "operation/input_roles.h"
#include "operation/outline.h"

typedef enum {
    ORDER_OWN,
    ORDER_OTHER,   /* see input_other_order */
    ORDER_SWAPPED, /* the last two spatial axes */
    ORDER_ANY,
} Order;

typedef enum {
    CUT_NONE,
    CUT_PITCH,    /* the rows are longer in memory */
    CUT_STEP,     /* every second or third cell of the innermost axis */
    CUT_CHANNELS, /* some of them */
    CUT_BATCH,    /* every second image, or images with a gap between them */
    CUT_ALL,      /* every axis is longer in memory */
    CUT_BROADCAST,
    CUT_OFFSET,
    CUT_UNIT_AXES, /* dense, but an axis of one cell has a stride that nothing should use */
} Cut;

typedef struct {
    Order order;
    Cut cut;
} View;

/* Runtimes have kernels of their own for the other order, so it comes up most. */
static const View views[] = {
    {ORDER_OTHER, CUT_NONE},      {ORDER_OWN, CUT_PITCH},     {ORDER_SWAPPED, CUT_NONE},
    {ORDER_OWN, CUT_BROADCAST},   {ORDER_OWN, CUT_OFFSET},    {ORDER_OTHER, CUT_CHANNELS},
    {ORDER_OWN, CUT_STEP},        {ORDER_OWN, CUT_UNIT_AXES}, {ORDER_OTHER, CUT_BATCH},
    {ORDER_OWN, CUT_CHANNELS},    {ORDER_ANY, CUT_NONE},      {ORDER_OTHER, CUT_OFFSET},
    {ORDER_OWN, CUT_BATCH},       {ORDER_OTHER, CUT_PITCH},   {ORDER_OTHER, CUT_UNIT_AXES},
    {ORDER_OTHER, CUT_BROADCAST}, {ORDER_OTHER, CUT_STEP},    {ORDER_ANY, CUT_ALL},
    {ORDER_OTHER, CUT_NONE},
};

static const Aim geometries[] = {AIM_MIXED, AIM_CHANNELS, AIM_WIDTH};

enum {
    VIEW_COUNT = G_N_ELEMENTS(views),
    GEOMETRY_COUNT = G_N_ELEMENTS(geometries),
    /* After so many draws, the operator or the profile is taken to rule out what was dealt. */
    INSISTS_ON_DETAILS = 12,
    INSISTS_ON_VIEW = 20,
    EVERY_INPUT = -1,
    OPENING = 2,
};

typedef struct {
    View view;
    int input;
    Aim geometry;
    int outputs;
} Deal;

/* Each input alone, and all together. */
static int input_choices(const Operator *row)
{
    return row->required_inputs > 1 && !(row->traits & COLUMNS) ? row->required_inputs + 1 : 1;
}

/* With several inputs, the geometry follows from the rest and is not crossed with it. */
static int64_t round_of(const Operator *row)
{
    int64_t inputs = input_choices(row);
    return VIEW_COUNT *
           (inputs > 1 ? inputs : GEOMETRY_COUNT * (INT64_C(1) + row->optional_outputs));
}

int64_t strided_length(const Operator *row, int level, bool leads, int64_t share)
{
    if (level == 0)
        return MAX(share, leads ? 1 + (input_choices(row) > 1) : 0);
    return MAX(share, OPENING + (leads ? round_of(row) : 2));
}

/* Every series opens with all that can be wrong at once, and then with what networks have most: a
 * broadcast gradient, or the other layout, which the indices or boxes have if there are any. */
static Deal deal_of(const Draft *draft)
{
    const Operator *row = draft->row;
    int most_outputs = 1 + row->optional_outputs;
    if (draft->number == 0)
        return (Deal){{ORDER_ANY, CUT_ALL}, EVERY_INPUT, AIM_CHANNELS, most_outputs};
    if (draft->number < OPENING && row->forward)
        return (Deal){{ORDER_OWN, CUT_BROADCAST}, EVERY_INPUT, AIM_MIXED, 1};
    if (draft->number < OPENING)
        return (Deal){
            {ORDER_OTHER, CUT_NONE}, input_choices(row) > 1 ? 1 : 0, AIM_CHANNELS, most_outputs};
    int64_t round = round_of(row), inputs = input_choices(row);
    int64_t dealt = draft_deal(draft, round), view = take_digit(&dealt, VIEW_COUNT);
    int64_t input = take_digit(&dealt, inputs);
    if (inputs > 1)
        dealt = view + input + (int64_t)(draft->start % 6 + draft->number / (uint64_t)round);
    Deal deal = {views[view], input + 1 == inputs ? EVERY_INPUT : (int)input,
                 geometries[take_digit(&dealt, GEOMETRY_COUNT)], 1};
    deal.outputs += (int)(dealt % most_outputs);
    /* With the channels innermost, the length of a row matters less than a special window. */
    bool channels_innermost = (deal.view.order == ORDER_OTHER) == !(row->traits & CHANNELS_LAST);
    if (deal.geometry == AIM_WIDTH && channels_innermost && view % 2 == 0 &&
        aims[AIM_REWRITTEN].suits(row))
        deal.geometry = AIM_REWRITTEN;
    return deal;
}

Aim strided_geometry(const Draft *draft)
{
    return deal_of(draft).geometry;
}

/* One input, while its view is drawn. Axes are the tensor's. */
typedef struct {
    int rank, channels, last_spatial;
    const int64_t *size;
    int order[PP_MAX_RANK];
    int64_t extent[PP_MAX_RANK], step[PP_MAX_RANK]; /* of the tensor that it is cut from */
} Parent;

static void swap(int *order, int64_t a, int64_t b)
{
    int held = order[a];
    order[a] = order[b];
    order[b] = held;
}

static void draw_order(Draft *draft, const Operation *operation, int input, Order order,
                       Parent *parent)
{
    for (int axis = 0; axis < parent->rank; axis++)
        parent->order[axis] = axis;
    if (order == ORDER_OTHER)
        input_other_order(operation, input, parent->order);
    if (order == ORDER_SWAPPED && parent->rank > 1)
        swap(parent->order, MAX(parent->last_spatial, 1), MAX(parent->last_spatial, 1) - 1);
    for (int at = parent->rank - 1; order == ORDER_ANY && at > 0; at--)
        swap(parent->order, at, draft_between(draft, 0, at));
}

/* A little, or up to a multiple of a vector. */
static void lengthen(Draft *draft, Parent *parent, int axis)
{
    int64_t size = parent->size[axis], multiple = DRAFT_INT(draft, 1, 1, 4, 16);
    parent->extent[axis] =
        multiple > 1 ? (size / multiple + 1) * multiple : size + draft_between(draft, 1, 3);
}

static void step_along(Parent *parent, int axis, int64_t step)
{
    parent->step[axis] = step;
    parent->extent[axis] = parent->size[axis] * step;
}

static void draw_cut(Draft *draft, Cut cut, Parent *parent)
{
    if (cut == CUT_PITCH)
        lengthen(draft, parent, parent->last_spatial);
    else if (cut == CUT_STEP)
        step_along(parent, parent->order[parent->rank - 1], DRAFT_INT(draft, 2, 2, 3));
    else if (cut == CUT_CHANNELS)
        lengthen(draft, parent, parent->channels);
    else if (cut == CUT_BATCH)
        step_along(parent, 0, 2);
    for (int axis = 0; cut == CUT_ALL && axis < parent->rank; axis++)
        parent->extent[axis] += draft_between(draft, parent->size[axis] > 1, 1);
}

/* Half of the slices start at their parent's first cell, so that an offset is told from a gap. */
static Placement cut_from(Draft *draft, const Parent *parent)
{
    Placement placement = {.given = true};
    bool starts_later = draft_percent(draft, 50);
    int64_t stride = 1;
    for (int at = parent->rank - 1; at >= 0; at--) {
        int axis = parent->order[at];
        int64_t spare = parent->extent[axis] - 1 - (parent->size[axis] - 1) * parent->step[axis];
        placement.strides[axis] = stride * parent->step[axis];
        placement.offset += starts_later ? stride * MIN(spare, 1) : 0;
        stride *= parent->extent[axis];
    }
    return placement;
}

static unsigned long_axes(const Tensor *tensor)
{
    unsigned axes = 0;
    for (int axis = 0; axis < tensor->shape.rank; axis++)
        axes |= (unsigned)(tensor->shape.size[axis] > 1) << axis;
    return axes;
}

/* The axes along which cells may be made equal. An index must stay in its own window or box, where
 * kernels that gather look for it, and unpooled values that share one must stay equal. */
static unsigned axes_to_broadcast(const Operation *operation, int input)
{
    const Tensor *tensor = operation->inputs[input];
    Outline outline = operation_outline(operation);
    InputRole role = input_role(operation, input);
    int channels = input_channel_axis(operation, input);
    unsigned planes = (1U | 1U << channels) & long_axes(tensor);
    if (outline.scatter_input) {
        int64_t plane = tensor->cells / tensor->shape.size[channels];
        plane /= channels > 0 ? tensor->shape.size[0] : 1;
        return outline.cells_numbered_together == plane ? planes : 0;
    }
    if (role == ROLE_INDICES)
        return outline.pools ? planes : 0;
    for (int other = 0; role == ROLE_BOXES && other < operation->input_count; other++)
        if (input_role(operation, other) == ROLE_INDICES)
            return 0;
    return long_axes(tensor) & (role == ROLE_BOXES ? 1U : ~0U);
}

/* One axis or, as with the gradient of a sum or of a mean, all or all the spatial ones. */
static unsigned draw_broadcast(Draft *draft, unsigned allowed, int channels)
{
    unsigned spatial = allowed & ~(1U | 1U << channels);
    if (!allowed || draft_percent(draft, 20))
        return allowed;
    return spatial && draft_percent(draft, 20) ? spatial
                                               : 1U << random_set_bit(&draft->random, allowed);
}

static bool strides_differ(const Tensor *tensor, const Placement *a, const Placement *b)
{
    for (int axis = 0; axis < tensor->shape.rank; axis++)
        if (tensor->shape.size[axis] > 1 && a->strides[axis] != b->strides[axis])
            return true;
    return false;
}

/* False if the tensor's sizes hide the order or the cut. */
static bool draw_placement(Draft *draft, const Operation *operation, int input, View view,
                           Placement *placement)
{
    const Tensor *tensor = operation->inputs[input];
    Parent parent = {(int)tensor->shape.rank, input_channel_axis(operation, input),
                     .size = tensor->shape.size};
    bool ends_in_channels = parent.rank > 2 && parent.channels == parent.rank - 1;
    parent.last_spatial = parent.rank - 1 - ends_in_channels;
    for (int axis = 0; axis < parent.rank; axis++)
        step_along(&parent, axis, 1);
    draw_order(draft, operation, input, view.order, &parent);
    const Placement dense = placement_of(tensor), whole = cut_from(draft, &parent);
    bool shows = view.order == ORDER_OWN || view.cut == CUT_UNIT_AXES || parent.rank == 1 ||
                 strides_differ(tensor, &dense, &whole);

    unsigned repeated =
        view.cut == CUT_BROADCAST
            ? draw_broadcast(draft, axes_to_broadcast(operation, input), parent.channels)
            : 0;
    for (int axis = 0; axis < parent.rank; axis++)
        if (repeated >> axis & 1) {
            parent.step[axis] = 0;
            parent.extent[axis] = 1;
        }
    draw_cut(draft, parent.rank == 1 && view.cut < CUT_ALL ? CUT_STEP : view.cut, &parent);
    *placement = cut_from(draft, &parent);
    if (view.cut == CUT_OFFSET) {
        /* By one element, and by what is still enough for a narrower vector. */
        int64_t bytes = DRAFT_INT(draft, 1, 1, 1, 12, 16, 32);
        placement->offset = MAX(bytes / dtype_info(tensor->dtype)->size, 1);
        return shows;
    }
    if (view.cut != CUT_UNIT_AXES)
        return shows && (view.cut == CUT_NONE || strides_differ(tensor, &whole, placement));
    for (int axis = 0; axis < parent.rank; axis++)
        if (parent.size[axis] == 1)
            placement->strides[axis] = view.order == ORDER_OTHER
                                           ? whole.strides[axis]
                                           : DRAFT_INT(draft, 0, 1, 7, 2 * tensor->cells + 1);
    return !strides_differ(tensor, &dense, placement) && tensor->cells > 1 &&
           memcmp(dense.strides, placement->strides, sizeof dense.strides) != 0;
}

static void place(Case *test, int input, const Placement *placement)
{
    g_autoptr(Tensor) shared = test->inputs[input];
    test->inputs[input] = tensor_copy(shared);
    test->inputs[input]->placement = *placement;
    placement_reconcile(test->inputs[input]);
}

/* False if no input shows its view, or if the one that was dealt does not. */
static bool place_inputs(Draft *draft, const Operation *operation, Deal deal, Case *test)
{
    /* Inputs of one shape lie alike, as when they come from one pass, or each its own way. */
    int partner = operation_outline(operation).scatter_input;
    bool tied = partner && deal.view.cut == CUT_BROADCAST;
    bool opens = draft->number < OPENING, alike = tied || (!opens && draft_percent(draft, 50));
    if (tied || (deal.input != EVERY_INPUT && input_role(operation, deal.input) == ROLE_NONE))
        deal.input = EVERY_INPUT;
    for (int input = 0; input < test->input_count; input++) {
        InputRole role = input_role(operation, input);
        if (role == ROLE_NONE || (deal.input != EVERY_INPUT && deal.input != input))
            continue;
        bool leads = input == MAX(deal.input, 0);
        View view = leads || alike || opens ? deal.view : RANDOM_ENTRY(&draft->random, views);
        if (!leads && opens && view.cut == CUT_BROADCAST)
            view = (View){ORDER_OTHER, CUT_NONE};
        if (!leads && partner && view.cut == CUT_BROADCAST)
            view.cut = CUT_NONE;
        Placement placement = test->inputs[0]->placement;
        bool copies =
            !leads && alike && role == ROLE_INDICES && (tied || deal.view.cut != CUT_BROADCAST);
        if (!copies && !draw_placement(draft, operation, input, view, &placement) &&
            (leads || (opens && draft->attempt < INSISTS_ON_DETAILS && role != ROLE_IMAGE)))
            return false;
        place(test, input, &placement);
    }
    return true;
}

bool strided_finish(Draft *draft, Case *test)
{
    Deal deal = deal_of(draft);
    if (draft->attempt < INSISTS_ON_DETAILS && draft->row->optional_outputs &&
        test->output_count != draft_cap(draft, LIMIT_OUTPUTS, deal.outputs))
        return false;
    if (draft->attempt < INSISTS_ON_DETAILS && draft->number == 0 &&
        test->inputs[0]->shape.size[0] == 1)
        return false;
    if (draft->attempt >= INSISTS_ON_VIEW)
        deal.view = RANDOM_ENTRY(&draft->random, views);
    g_autoptr(Operation) operation = operator_read(draft->row, test);
    if (!operation_has_values(operation) || test->inputs[0]->cells == 0)
        return false;
    /* Sizes that hide one draw of a view may show the next. */
    return place_inputs(draft, operation, deal, test) || place_inputs(draft, operation, deal, test);
}
