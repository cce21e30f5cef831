/* Slips in finding an input's cells in memory. */
#include <math.h>
#include <string.h>

#include "case/placement.h"
#include "operation/input_roles.h"
#include "operation/memo.h"
#include "operation/outline.h"
#include "operation/slips.h"

static Placement dense_from_first_cell(const Tensor *tensor)
{
    Tensor plain = *tensor;
    plain.placement.given = false;
    Placement placement = placement_of(&plain);
    placement.offset = tensor->placement.offset;
    return placement;
}

static Result *run_misread(const Operation *operation, const Placement *as, double poison)
{
    g_autoptr(Operation) copy = operation_copy(operation);
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = placement_reread(operation->inputs[0], as, poison);
    g_clear_pointer(&copy->memo, memo_unref);
    return operation_run(copy, PATH_REF);
}

static void copy_cell(Result *to, const Result *from, int64_t cell)
{
    for (int output = 0; output < to->output_count; output++) {
        size_t size = (size_t)dtype_info(to->outputs[output]->dtype)->size;
        memcpy((char *)to->outputs[output]->data + (size_t)cell * size,
               (const char *)from->outputs[output]->data + (size_t)cell * size, size);
    }
}

static bool agree_at(const Result *a, const Result *b, int64_t cell)
{
    for (int output = 0; output < a->output_count; output++)
        if (!tensor_cells_equal(a->outputs[output], cell, b->outputs[output], cell))
            return false;
    return true;
}

/* What a backend keeps in its gaps is not known. So a cell that depends on one may be anything,
 * provided that the slip foretells a wrong cell that does not. Otherwise it guesses that gaps hold
 * NaN or the highest integer, and a right answer does not tell against it. */
static bool misread_first(const Rewrite *rewrite, const Placement *as)
{
    const Operation *operation = rewrite->operation;
    const Tensor *input = operation->inputs[0];
    double highest = dtype_info(input->dtype)->highest;
    bool is_float = dtype_is_float(input->dtype);
    g_autoptr(Result) high = run_misread(operation, as, is_float ? sqrt(highest) : highest);
    g_autoptr(Result) low = run_misread(operation, as, 0);
    g_autoptr(Result) usual = run_misread(operation, as, is_float ? NAN : highest);
    if (high->status != RESULT_OK || low->status != RESULT_OK || usual->status != RESULT_OK)
        return false;
    g_autoptr(GArray) unknown = g_array_new(FALSE, FALSE, sizeof(int64_t));
    bool foretells = false, is_right = rewrite->answer;
    for (int64_t cell = 0; cell < low->outputs[0]->cells; cell++) {
        if (agree_at(high, low, cell) && agree_at(usual, low, cell))
            foretells |= !agree_at(low, rewrite->result, cell);
        else
            g_array_append_val(unknown, cell);
        is_right = is_right && agree_at(rewrite->answer, rewrite->result, cell);
    }
    if (!foretells && is_right)
        return false;
    for (int64_t cell = 0; cell < usual->outputs[0]->cells; cell++)
        copy_cell(rewrite->result, usual, cell);
    for (guint i = 0; foretells && rewrite->answer && i < unknown->len; i++)
        copy_cell(rewrite->result, rewrite->answer, g_array_index(unknown, int64_t, i));
    return true;
}

static bool has_placed_input(const Rewrite *rewrite)
{
    return rewrite->operation->inputs[0]->placement.given &&
           operation_has_values(rewrite->operation);
}

static bool ignore_strides(const Rewrite *rewrite)
{
    const Tensor *input = rewrite->operation->inputs[0];
    if (!has_placed_input(rewrite) || placement_is_dense(input))
        return false;
    Placement as = dense_from_first_cell(input);
    return misread_first(rewrite, &as);
}

static bool assume_other_layout(const Rewrite *rewrite)
{
    const Tensor *input = rewrite->operation->inputs[0];
    if (!has_placed_input(rewrite))
        return false;
    int order[PP_MAX_RANK];
    input_other_order(rewrite->operation, 0, order);
    Placement as = input->placement;
    for (int64_t at = input->shape.rank - 1, stride = 1; at >= 0; at--) {
        as.strides[order[at]] = stride;
        stride *= input->shape.size[order[at]];
    }
    return misread_first(rewrite, &as);
}

static bool ignore_offset(const Rewrite *rewrite)
{
    Placement as = rewrite->operation->inputs[0]->placement;
    if (!has_placed_input(rewrite) || as.offset == 0)
        return false;
    as.offset = 0;
    return misread_first(rewrite, &as);
}

static bool ignore_batch_stride(const Rewrite *rewrite)
{
    const Tensor *input = rewrite->operation->inputs[0];
    Placement as = input->placement;
    if (!has_placed_input(rewrite) || input->shape.size[0] == 1)
        return false;
    as.strides[0] = input->cells / input->shape.size[0];
    return as.strides[0] != input->placement.strides[0] && misread_first(rewrite, &as);
}

/* An index or a box from a gap could do anything. The guess is that it is 0. */
static bool misread_role(Operation *copy, InputRole role, bool as_first)
{
    bool applies = false;
    for (int input = 1; copy->features & CASE_STRIDES && input < copy->input_count; input++) {
        if (copy->status != RESULT_OK || input_role(copy, input) != role)
            continue;
        g_autoptr(Tensor) given = copy->inputs[input];
        Placement as = as_first ? placement_of(copy->inputs[0]) : dense_from_first_cell(given);
        as.offset = given->placement.offset;
        copy->inputs[input] = placement_reread(given, &as, 0);
        applies |= !tensor_equal(given, copy->inputs[input]);
    }
    return applies;
}

static bool ignore_index_strides(Operation *copy)
{
    return misread_role(copy, ROLE_INDICES, false);
}

static bool share_strides(Operation *copy)
{
    return misread_role(copy, ROLE_INDICES, true);
}

static bool ignore_box_strides(Operation *copy)
{
    return misread_role(copy, ROLE_BOXES, false);
}

/* An index counts from the first cell of a plane, or of a larger part of the tensor. */
static double index_in_memory(const Rewrite *rewrite, const Tensor *indices, int64_t cell)
{
    const Tensor *input = rewrite->operation->inputs[0];
    int64_t index = (int64_t)tensor_get(indices, cell);
    g_autoptr(GArray) taps = operation_taps(rewrite->operation, cell);
    for (guint i = 0; i < taps->len; i++) {
        Tap tap = g_array_index(taps, Tap, i);
        if (tap.index == index && tap.index <= tap.cell)
            return (double)(placement_position(input, tap.cell) -
                            placement_position(input, tap.cell - tap.index));
    }
    return (double)index;
}

static bool number_by_memory(const Rewrite *rewrite)
{
    return has_placed_input(rewrite) && !placement_is_dense(rewrite->operation->inputs[0]) &&
           rewrite->result->output_count > 1 && operation_outline(rewrite->operation).selects &&
           rewrite_cells(rewrite, 1, index_in_memory);
}

const Slip placement_slips[] = {
    {"strides-ignored", "reads its first input as if it were dense, whatever its strides in memory",
     .rewrite = ignore_strides},
    {"other-layout-assumed",
     "reads its first input as dense with the channels at the other end, whatever its strides",
     .rewrite = assume_other_layout},
    {"offset-ignored", "reads its first input from the start of its buffer, whatever its offset",
     .rewrite = ignore_offset},
    {"batch-stride-ignored", "takes each image of its first input to follow the one before it",
     .rewrite = ignore_batch_stride},
    {"indices-lie-as-values", "reads the indices with the strides of its first input",
     .apply = share_strides},
    {"index-strides-ignored", "reads the indices as if they were dense, whatever their strides",
     .apply = ignore_index_strides},
    {"box-strides-ignored", "reads the boxes as if they were dense, whatever their strides",
     .apply = ignore_box_strides},
    {"indices-follow-memory", "gives a maximum's place in memory as its index",
     .rewrite = number_by_memory},
    {0},
};
