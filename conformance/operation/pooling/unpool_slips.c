/* Mistakes in max-unpool. */
#include "case/unknown.h"
#include "operation/pooling/pooling.h"
#include "operation/slips.h"

/* The indices of an unpooling that has values, or NULL. */
static const Tensor *indices_of(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    bool scatters = pooling->kind == POOLING_UNPOOL && operation_has_values(operation) &&
                    operation->inputs[0]->cells > 0;
    return scatters ? operation->inputs[pooling->index_input] : NULL;
}

/* Each value becomes the sum of those that share its cell, so it does not matter which wins. */
static bool add_repeats(Operation *copy)
{
    const Tensor *indices = indices_of(copy), *given = copy->inputs[0];
    if (!indices)
        return false;
    int64_t together = operation_outline(copy).cells_numbered_together;
    int64_t targets = copy->outputs[0]->cells / (given->cells / together);
    g_autoptr(Tensor) sums = tensor_new(DTYPE_FLOAT64, &copy->outputs[0]->shape);
    g_autoptr(Tensor) summed = tensor_copy(given);
    for (int pass = 0; pass < 2; pass++) {
        for (int64_t cell = 0; cell < given->cells; cell++) {
            int64_t target = cell / together * targets + tensor_get_int(indices, cell);
            double sum = tensor_get(sums, target), value = tensor_get(given, cell);
            if (pass == 0)
                tensor_set(sums, target, sum + value);
            else if (sum != value)
                tensor_set(summed, cell, sum);
        }
    }
    if (tensor_equal(summed, given))
        return false;
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = g_steal_pointer(&summed);
    return true;
}

/* Makes the cells asked for anew, with each index counted from the start of its own run of `runs`,
 * and dropped if it lies past the run's end. */
static void scatter(const Rewrite *rewrite, int64_t runs)
{
    const Tensor *x = rewrite->operation->inputs[0], *indices = indices_of(rewrite->operation);
    Tensor *y = rewrite->result->outputs[0];
    int64_t first = rewrite->first, end = MIN(rewrite->end, y->cells);
    if (!indices || first >= end)
        return;
    int64_t sources = x->cells / runs, targets = y->cells / runs;
    for (int64_t cell = first; cell < end; cell++)
        tensor_set(y, cell, 0);
    for (int64_t cell = first / targets * sources; cell / sources * targets < end; cell++) {
        int64_t index = tensor_get_int(indices, cell), target = cell / sources * targets + index;
        if (index < targets && first <= target && target < end)
            tensor_set(y, target, tensor_get(x, cell));
    }
}

static bool index_within_planes(const Rewrite *rewrite)
{
    const Pooling *pooling = pooling_of(rewrite->operation);
    if (!indices_of(rewrite->operation) || pooling->pool.policy.index == PP_INDEX_PLANE)
        return false;
    int64_t planes = pooling->image.size[0] * pooling->image.size[1];
    if (planes > 1)
        scatter(rewrite, planes);
    return planes > 1;
}

/* Unlike the like slips of pooling, this has an answer where an index no longer fits. */
static bool read_pads_in_pairs(const Rewrite *rewrite, bool last_axis_first)
{
    const Pooling *pooling = pooling_of(rewrite->operation);
    if (pooling->kind != POOLING_UNPOOL || pooling->image_given)
        return false;
    pp_shape image = pooling->image;
    int64_t axes = image.rank - 2;
    for (int64_t place = 0; place < 2 * axes; place++) {
        const pp_pool_axis *given = &pooling->pool.axis[place % axes];
        int64_t pad = place < axes ? given->pad_begin : given->pad_end;
        image.size[2 + place % axes] += pad;
        image.size[2 + (last_axis_first ? axes - 1 - place / 2 : place / 2)] -= pad;
    }
    for (int64_t axis = 2; axis < image.rank; axis++)
        if (image.size[axis] < 0 && pooling->image.size[axis] != SIZE_UNKNOWN)
            return false;
    forget_axes(&image, unknown_axes(&pooling->image));
    Dtype dtype = rewrite->result->outputs[0]->dtype;
    if (shape_equal(&image, &pooling->image) ||
        !(rewrite->operation->shape_only || tensor_fits(dtype, &image)))
        return false;
    image = stored_shape(pooling->order, &image);
    tensor_unref(rewrite_replace(rewrite, 0, dtype, &image));
    Rewrite whole = *rewrite;
    if (rewrite->end >= rewrite->operation->outputs[0]->cells)
        whole.end = INT64_MAX;
    scatter(&whole, 1);
    return true;
}

static bool pair_pads(const Rewrite *rewrite)
{
    return read_pads_in_pairs(rewrite, false);
}

static bool pair_pads_from_last_axis(const Rewrite *rewrite)
{
    return read_pads_in_pairs(rewrite, true);
}

const Slip unpool_slips[] = {
    {"unpool-adds", "adds up the values that have the same index", .apply = add_repeats},
    {"unpool-within-plane",
     "counts an index from the start of its own plane, and drops one past it",
     .rewrite = index_within_planes},
    {"unpool-pads-in-pairs",
     "sizes the output from the pads read as a begin and an end for each axis",
     .rewrite = pair_pads},
    {"unpool-pads-from-last-axis",
     "sizes the output from the pads read as a begin and an end for each axis, the last axis first",
     .rewrite = pair_pads_from_last_axis},
    {0},
};
