/* The usual wrong folds. Those that merge two nodes act on the operator and the step before it: one
 * that comes earlier is found in the step that it spoils. */
#include <math.h>
#include <string.h>

#include "operation/graph.h"
#include "operation/pooling/pooling.h"
#include "operation/slips.h"

static const Node *last_step(const Operation *operation, StepKind kind)
{
    const Graph *graph = operation->graph;
    const Node *last = graph && graph->count ? &graph->nodes[graph->count - 1] : NULL;
    return last && last->kind == kind ? last : NULL;
}

static bool drop_last_step(Operation *copy)
{
    return operation_set_steps(copy, copy->graph->nodes, copy->graph->count - 1);
}

/* The pooling, with the pads that it was planned with spelt out; NULL if it has no sliding windows. */
static Pooling *with_explicit_pads(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    if (!pooling || pooling->pool.windows != PP_WINDOWS_SLIDING || operation_refused(copy))
        return NULL;
    pp_pool *pool = &pooling->pool;
    for (int axis = 0; axis + 2 < pooling->image.rank; axis++) {
        pool->axis[axis].pad_begin = pooling->geometry.pad_begin[axis];
        pool->axis[axis].pad_end = pooling->geometry.pad_end[axis];
    }
    if (pool->padding != PP_PADDING_EXPLICIT)
        pool->ceil_mode = 0;
    pool->padding = PP_PADDING_EXPLICIT;
    pool->policy.pad_limit = PP_PAD_LIMIT_NONE;
    /* They are about the pads as they were stated. */
    for (int i = 0; i < copy->question_count; i++)
        if (g_str_equal(copy->questions[i]->name, "zero-pads"))
            return NULL;
    return pooling;
}

static bool fold_pad(Operation *copy)
{
    const Node *node = last_step(copy, STEP_PAD);
    Pooling *pooling = node ? with_explicit_pads(copy) : NULL;
    for (int axis = 0; pooling && axis < node->pad.axes; axis++) {
        pp_pool_axis *own = &pooling->pool.axis[axis];
        if (__builtin_add_overflow(own->pad_begin, node->pad.begin[axis], &own->pad_begin) ||
            __builtin_add_overflow(own->pad_end, node->pad.end[axis], &own->pad_end))
            return false;
    }
    return pooling && drop_last_step(copy);
}

static bool fold_pad_and_count(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    if (!pooling || pooling->kind != POOLING_AVERAGE || pooling->pool.count_padding)
        return false;
    pooling->pool.count_padding = 1;
    return fold_pad(copy);
}

static bool move_relu(Operation *copy)
{
    Pooling *pooling = last_step(copy, STEP_RELU) ? pooling_of(copy) : NULL;
    if (!pooling || operation_refused(copy) || pooling->requantised.given)
        return false;
    pp_pool *pool = &pooling->pool;
    float zero = (float)stored_value(copy->outputs[0], 0);
    pool->clamp_low = pool->clamp ? fmaxf(pool->clamp_low, zero) : zero;
    if (!pool->clamp)
        pool->clamp_high = dtype_is_float(copy->outputs[0]->dtype)
                               ? INFINITY
                               : (float)dtype_info(copy->outputs[0]->dtype)->highest;
    pool->clamp = 1;
    return drop_last_step(copy);
}

static bool is_plain(const Outline *step)
{
    bool plain = step->pools && step->windows == PP_WINDOWS_SLIDING && !step->ceil_mode;
    for (int axis = 0; plain && axis + 2 < step->image.rank; axis++)
        plain = step->axis[axis].dilation == 1 && !step->pad_begin[axis] && !step->pad_end[axis];
    return plain;
}

/* Right for two maxima without gaps, and for two averages of whole tiles. */
static bool merge_poolings(Operation *copy)
{
    enum {
        MOST = 1 << 20 /* so that no product overflows */
    };
    const Node *node = last_step(copy, STEP_POOLING);
    Outline first = node ? operation_outline(node->pooling) : (Outline){0};
    Pooling *second = node && is_plain(&first) ? with_explicit_pads(copy) : NULL;
    if (!second || pooling_of(node->pooling)->kind != second->kind)
        return false;
    for (int axis = 0; axis + 2 < second->image.rank; axis++) {
        pp_pool_axis a = first.axis[axis], *b = &second->pool.axis[axis];
        if (b->dilation != 1 || MAX(a.kernel, b->kernel) > MOST ||
            MAX(a.stride, b->stride) > MOST || MAX(ABS(b->pad_begin), ABS(b->pad_end)) > MOST)
            return false;
        *b = (pp_pool_axis){.kernel = a.kernel + (b->kernel - 1) * a.stride,
                            .stride = a.stride * b->stride,
                            .dilation = 1,
                            .pad_begin = b->pad_begin * a.stride,
                            .pad_end = b->pad_end * a.stride};
    }
    return drop_last_step(copy);
}

/* An optimiser drops the one that it has just looked at. */
static bool ignore_last(Operation *copy, StepKind kind)
{
    Node nodes[CASE_MAX_STEPS];
    int count = copy->graph ? copy->graph->count : 0, last = count - 1;
    while (last >= 0 && copy->graph->nodes[last].kind != kind)
        last--;
    for (int i = 0; last >= 0 && i + 1 < count; i++)
        nodes[i] = copy->graph->nodes[i + (i >= last)];
    return last >= 0 && operation_set_steps(copy, nodes, count - 1);
}

static bool ignore_pad(Operation *copy)
{
    return ignore_last(copy, STEP_PAD);
}

static bool ignore_relu(Operation *copy)
{
    return ignore_last(copy, STEP_RELU);
}

static bool ignore_pooling(Operation *copy)
{
    return ignore_last(copy, STEP_POOLING);
}

/* Copies the steps, and returns the position of the last one of kind `first` that a `second`
 * follows; or -1. */
static int find_pair(const Graph *graph, StepKind first, StepKind second, Node *nodes)
{
    int found = -1;
    for (int i = 0; graph && i < graph->count; i++) {
        nodes[i] = graph->nodes[i];
        if (i > 0 && nodes[i - 1].kind == first && nodes[i].kind == second)
            found = i - 1;
    }
    return found;
}

static bool merge_pads(Operation *copy, bool keeps_first)
{
    Node nodes[CASE_MAX_STEPS];
    int at = find_pair(copy->graph, STEP_PAD, STEP_PAD, nodes);
    if (at < 0)
        return false;
    /* That is the same as two Pads of one value. */
    nodes[at + keeps_first].pad.value = nodes[at + !keeps_first].pad.value;
    return operation_set_steps(copy, nodes, copy->graph->count);
}

static bool merge_pads_as_first(Operation *copy)
{
    return merge_pads(copy, true);
}

static bool merge_pads_as_second(Operation *copy)
{
    return merge_pads(copy, false);
}

static bool swap_steps(Operation *copy, StepKind first, StepKind second)
{
    Node nodes[CASE_MAX_STEPS];
    int at = find_pair(copy->graph, first, second, nodes);
    if (at < 0)
        return false;
    nodes[at] = copy->graph->nodes[at + 1];
    nodes[at + 1] = copy->graph->nodes[at];
    return operation_set_steps(copy, nodes, copy->graph->count);
}

static bool move_relu_after_pad(Operation *copy)
{
    return swap_steps(copy, STEP_RELU, STEP_PAD);
}

static bool move_relu_before_pad(Operation *copy)
{
    return swap_steps(copy, STEP_PAD, STEP_RELU);
}

static bool edit_steps(Operation *copy, StepKind kind, void (*edit)(Node *node))
{
    Node nodes[CASE_MAX_STEPS];
    int count = copy->graph ? copy->graph->count : 0;
    bool found = false;
    for (int i = 0; i < count; i++) {
        nodes[i] = copy->graph->nodes[i];
        found |= nodes[i].kind == kind;
        if (nodes[i].kind == kind)
            edit(&nodes[i]);
    }
    return found && operation_set_steps(copy, nodes, count);
}

/* Defines the `apply` NAME. The body that follows edits each step of that kind. */
#define STEP_SLIP(name, kind)                                                                      \
    static void name##_in(Node *node);                                                             \
    static bool name(Operation *copy)                                                              \
    {                                                                                              \
        return edit_steps(copy, kind, name##_in);                                                  \
    }                                                                                              \
    static void name##_in(Node *node)

STEP_SLIP(pad_with_zeros, STEP_PAD)
{
    node->pad.value = 0;
}

/* The real value that a stored 0 stands for. */
static double stored_zero(const Tensor *tensor)
{
    return tensor->quantised ? -(double)tensor->zero_point * tensor->scale : 0;
}

STEP_SLIP(pad_without_zero_point, STEP_PAD)
{
    node->pad.value += stored_zero(node->output);
}

STEP_SLIP(clip_without_zero_point, STEP_RELU)
{
    node->threshold = stored_zero(node->output);
}

STEP_SLIP(swap_pad_ends, STEP_PAD)
{
    Pad given = node->pad;
    memcpy(node->pad.begin, given.end, sizeof given.end);
    memcpy(node->pad.end, given.begin, sizeof given.begin);
}

STEP_SLIP(pad_evenly, STEP_PAD)
{
    memcpy(node->pad.end, node->pad.begin, sizeof node->pad.end);
}

STEP_SLIP(reverse_pad_axes, STEP_PAD)
{
    Pad given = node->pad;
    for (int axis = 0; axis < given.axes; axis++) {
        node->pad.begin[axis] = given.begin[given.axes - 1 - axis];
        node->pad.end[axis] = given.end[given.axes - 1 - axis];
    }
}

const Slip graph_slips[] = {
    {"pad-folded", "folds a Pad into the operator's own padding, where its cells hold no value",
     .apply = fold_pad},
    {"pad-folded-and-counted",
     "folds a Pad into an average's own padding, and then counts all of that padding",
     .apply = fold_pad_and_count},
    {"pad-step-ignored", "leaves out a Pad before the operator", .apply = ignore_pad},
    {"pad-value-ignored", "fills a Pad with zeros, whatever its value", .apply = pad_with_zeros},
    {"pad-step-without-zero-point",
     "fills a Pad of a quantised tensor without adding the zero point",
     .apply = pad_without_zero_point},
    {"pad-step-mirrored", "swaps a Pad's beginnings and ends", .apply = swap_pad_ends},
    {"pad-step-even", "takes a Pad's beginnings for its ends too", .apply = pad_evenly},
    {"pad-step-axes-reversed", "reads a Pad's axes backwards", .apply = reverse_pad_axes},
    {"relu-ignored", "leaves out a Relu before the operator", .apply = ignore_relu},
    {"relu-moved-after", "applies a Relu after the operator instead of before it",
     .apply = move_relu},
    {"relu-without-zero-point", "clips a quantised tensor at a stored 0 instead of its zero point",
     .apply = clip_without_zero_point},
    {"pads-merged-as-first", "merges two Pads in a row into one with the first one's value",
     .apply = merge_pads_as_first},
    {"pads-merged-as-second", "merges two Pads in a row into one with the second one's value",
     .apply = merge_pads_as_second},
    {"relu-moved-after-pad", "applies a Relu after the Pad that follows it",
     .apply = move_relu_after_pad},
    {"relu-moved-before-pad", "applies a Relu before the Pad that precedes it",
     .apply = move_relu_before_pad},
    {"pooling-step-ignored", "leaves out a pooling before the operator", .apply = ignore_pooling},
    {"poolings-merged", "merges two poolings into one whose window spans both",
     .apply = merge_poolings},
    {0},
};

bool is_graph_slip(const char *cause)
{
    const Slip *slip = graph_slips;
    while (slip->cause && !g_str_equal(slip->cause, cause))
        slip++;
    return slip->cause;
}
