/* A family's slips as one list, what their tables share, and the slips that any family can make. */
#include "operation/slips.h"

#include <float.h>
#include <math.h>

static void append_slips(GArray *all, const Slip *table)
{
    for (; table->cause; table++)
        g_array_append_vals(all, table, 1);
}

const Slip *operation_slips(const Operation *operation)
{
    static const Slip none = {0};
    static GHashTable *by_family;
    G_LOCK_DEFINE_STATIC(by_family);
    const Family *family = operation->family;
    if (!family)
        return &none;
    G_LOCK(by_family);
    if (!by_family)
        by_family = g_hash_table_new(NULL, NULL);
    GArray *all = g_hash_table_lookup(by_family, family);
    if (!all) {
        all = g_array_new(TRUE, TRUE, sizeof(Slip));
        for (int table = 0; table < FAMILY_MAX_SLIP_TABLES && family->slips[table]; table++)
            append_slips(all, family->slips[table]);
        append_slips(all, placement_slips);
        append_slips(all, general_slips);
        append_slips(all, graph_slips);
        append_slips(all, unknown_slips);
        g_hash_table_insert(by_family, (void *)family, all);
    }
    G_UNLOCK(by_family);
    return &g_array_index(all, Slip, 0);
}

bool rewrite_cells(const Rewrite *rewrite, int output, Redo *redo)
{
    Tensor *tensor = rewrite->result->outputs[output];
    if (!tensor->data || tensor->cells == 0)
        return false;
    int64_t count = MIN(rewrite->end, tensor->cells) - rewrite->first;
    double *values = g_new(double, MAX(count, 1));
    for (int64_t i = 0; i < count; i++)
        values[i] = redo(rewrite, tensor, rewrite->first + i);
    for (int64_t i = 0; i < count; i++)
        tensor_set(tensor, rewrite->first + i, values[i]);
    g_free(values);
    return true;
}

Tensor *rewrite_replace(const Rewrite *rewrite, int output, Dtype dtype, const pp_shape *shape)
{
    Tensor *old = rewrite->result->outputs[output];
    rewrite->result->outputs[output] =
        (old->data ? tensor_new : tensor_new_shape_only)(dtype, shape);
    return old;
}

bool rewrite_has_odd_bound(const Rewrite *rewrite)
{
    double bound = rewrite->number;
    return isfinite(bound) && bound != 0 && (bound < 0 || (float)bound <= FLT_MIN) &&
           bound != -FLT_MAX && bound != dtype_info(rewrite->operation->outputs[0]->dtype)->lowest;
}

pp_shape shape_reversed(const pp_shape *shape)
{
    pp_shape reversed = {.rank = shape->rank};
    for (int64_t axis = 0; axis < shape->rank; axis++)
        reversed.size[axis] = shape->size[shape->rank - 1 - axis];
    return reversed;
}

int64_t column_major(const pp_shape *shape, int64_t cell)
{
    int64_t position = 0;
    for (int64_t axis = shape->rank - 1; axis >= 0; axis--) {
        position = position * shape->size[axis] + cell % shape->size[axis];
        cell /= shape->size[axis];
    }
    return position;
}

static bool read_float32(Operation *copy)
{
    const Tensor *input = copy->inputs[0];
    if (!input || input->dtype != DTYPE_FLOAT64 || !input->data)
        return false;
    g_autoptr(Tensor) narrow = tensor_converted(input, DTYPE_FLOAT32);
    g_autoptr(Tensor) rounded = tensor_converted(narrow, DTYPE_FLOAT64);
    if (tensor_equal(input, rounded))
        return false;
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = g_steal_pointer(&rounded);
    return true;
}

static bool retype(const Rewrite *rewrite, int output, Dtype dtype)
{
    Result *result = rewrite->result;
    if (output >= result->output_count || result->outputs[output]->dtype == dtype)
        return false;
    g_autoptr(Tensor) old =
        rewrite_replace(rewrite, output, dtype, &result->outputs[output]->shape);
    for (int64_t cell = rewrite->first; old->data && cell < MIN(rewrite->end, old->cells); cell++)
        tensor_set(result->outputs[output], cell, tensor_get(old, cell));
    return true;
}

static bool give_float32(const Rewrite *rewrite)
{
    return retype(rewrite, 0, DTYPE_FLOAT32);
}

static bool give_int32_indices(const Rewrite *rewrite)
{
    return retype(rewrite, 1, DTYPE_INT32);
}

static bool wrap_sizes(const Rewrite *rewrite)
{
    bool wraps = false;
    for (int output = 0; rewrite->operation->shape_only && output < rewrite->result->output_count;
         output++) {
        Tensor *tensor = rewrite->result->outputs[output];
        pp_shape right = tensor->shape;
        for (int axis = 0; axis < right.rank; axis++)
            tensor->shape.size[axis] %= INT64_C(1) << (int)rewrite->number;
        tensor->cells = pp_shape_cells(&tensor->shape);
        wraps |= !shape_equal(&right, &tensor->shape);
    }
    return wraps;
}

static bool squeeze(const Rewrite *rewrite)
{
    bool drops = false;
    for (int output = 0; output < rewrite->result->output_count; output++) {
        pp_shape *shape = &rewrite->result->outputs[output]->shape, kept = {0};
        for (int axis = 0; axis < shape->rank; axis++)
            if (shape->size[axis] != 1)
                kept.size[kept.rank++] = shape->size[axis];
        drops |= kept.rank < shape->rank;
        *shape = kept;
    }
    return drops;
}

CELL_SLIP(give_zeros, true)
{
    return 0;
}

CELL_SLIP(stop_early, (double)rewrite->result->outputs[0]->cells > rewrite->number)
{
    return (double)cell < rewrite->number ? tensor_get(output, cell) : 0;
}

const Slip general_slips[] = {
    {"reads-float32", "rounds float64 input to float32", .apply = read_float32},
    {"output-as-float32", "gives float32 for an input of another type", .rewrite = give_float32},
    {"indices-as-int32", "gives int32 indices", .rewrite = give_int32_indices},
    {"sizes-wrap", "keeps only the low # bits of an output's sizes", .rewrite = wrap_sizes,
     NUMBERS(32, 31, 16)},
    {"unit-axes-squeezed", "drops every output axis of size 1", .rewrite = squeeze},
    {CAUSE_OUTPUT_ZERO, "gives zeros for the whole output", .rewrite = give_zeros},
    {"stops-after", "computes only the first # cells of the output, and leaves the rest zero",
     .rewrite = stop_early, NUMBERS(256, 1024, 65535, 65536)},
    {0},
};
