#include "diagnosis/oddity.h"

#include <math.h>

#include "operation/graph.h"
#include "operation/outline.h"

enum {
    LARGEST_REAL_PLANE = 1 << 26,
    NEIGHBOURS = 16,
    READABLE_CELLS = 1 << 14,
};

/* Which of the values for one cell an unpooling keeps is open. Neighbours are enough to look at. */
static bool repeats_an_index(const Operation *operation)
{
    int input = operation_has_values(operation) ? operation_outline(operation).scatter_input : 0;
    const Tensor *indices = operation->inputs[input];
    for (int64_t cell = 1; input && cell < MIN(indices->cells, READABLE_CELLS); cell++)
        for (int64_t other = MAX(cell - NEIGHBOURS, 0); other < cell; other++)
            if (tensor_get(indices, cell) == tensor_get(indices, other))
                return true;
    return false;
}

unsigned oddities_of(const Operation *operation, const Traits *traits)
{
    const int64_t *of = traits->of;
    const struct {
        unsigned oddity;
        bool present;
    } all[] = {
        {ODD_EMPTY, of[TRAIT_EMPTY] || of[TRAIT_INVALID]},
        {ODD_EMPTY_WINDOW, of[TRAIT_EMPTY_WINDOW] > 0},
        {ODD_WINDOW, of[TRAIT_NO_FIT] > 0 || of[TRAIT_WIDE_PAD] > 0},
        {ODD_VALUES,
         of[TRAIT_NAN] || of[TRAIT_INFINITY] || of[TRAIT_SUBNORMAL] || of[TRAIT_EXTREME]},
        {ODD_BOX, of[TRAIT_INVERTED_BOX] > 0 || of[TRAIT_OUTSIDE_BOX] > 0 || of[TRAIT_ODD_BOX] > 0},
        {ODD_SIZE,
         MAX(of[TRAIT_PLANE], MAX(of[TRAIT_CHANNELS], of[TRAIT_BATCH])) > LARGEST_REAL_PLANE},
        {ODD_OPEN, operation->class == CLASS_OPEN || repeats_an_index(operation)},
        {ODD_SHAPE_ONLY, operation->shape_only},
        {ODD_UNKNOWN, of[TRAIT_UNKNOWN] > 0},
        {ODD_ONE_TAP, of[TRAIT_KERNEL_SIDE] == 1},
        {ODD_CRAMPED, of[TRAIT_WHOLE_WINDOWS] == 0 || of[TRAIT_WHOLE_WINDOWS] == 1 ||
                          of[TRAIT_LONG_WINDOW] > 0 || of[TRAIT_PLANE] == 1},
    };
    unsigned oddities = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        oddities |= all[i].present ? all[i].oddity : 0;
    return oddities;
}

double cells_of(const Operation *operation)
{
    double cells = operation_has_values(operation) ? (double)operation->outputs[0]->cells : 0;
    for (int i = 0; operation->graph && !operation->shape_only && i < operation->graph->count; i++)
        cells += (double)graph_input(operation->graph, i)->cells;
    for (int i = 0; i < operation->input_count; i++)
        if (operation->inputs[i] && operation->inputs[i]->data)
            cells += (double)operation->inputs[i]->cells;
    return cells;
}

double example_rank(const Operation *operation, unsigned oddities)
{
    double cells = cells_of(operation);
    /* A maximum, and then an average, is the easiest to check by eye. */
    Outline outline = operation_outline(operation);
    double effort = outline.selects ? 0 : outline.averages ? 2 : 5;
    effort += operation->graph ? 8 * operation->graph->count : 0;
    return effort + log2(cells + 1) + (cells > READABLE_CELLS ? 15 : 0) +
           10 * __builtin_popcount(oddities & ODD_FOR_A_NETWORK) +
           10 * __builtin_popcount(oddities & ODD_FOR_A_READER) + 6 * __builtin_popcount(oddities);
}
