/* The traits of how a case's inputs lie in memory. */
#include "case/placement.h"
#include "diagnosis/traits.h"
#include "operation/input_roles.h"
#include "operation/outline.h"

/* Whether the axes that move through memory do so in this order, from the outermost. */
static bool lies_in_order(const Tensor *tensor, const int *order)
{
    int64_t outer = INT64_MAX;
    for (int at = 0; at < tensor->shape.rank; at++) {
        int axis = order ? order[at] : at;
        int64_t stride = tensor->placement.strides[axis];
        if (tensor->shape.size[axis] == 1 || stride == 0)
            continue;
        if (stride > outer)
            return false;
        outer = stride;
    }
    return true;
}

static void note_strides(int64_t *of, const Tensor *tensor)
{
    const int64_t *size = tensor->shape.size, *stride = tensor->placement.strides;
    pp_view dense = tensor_view(tensor);
    int64_t places = 1, least = 0;
    for (int axis = 0; axis < tensor->shape.rank; axis++) {
        if (size[axis] == 1) {
            of[TRAIT_ODD_UNIT_STRIDE] |=
                stride[axis] != dense.stride[axis] && placement_is_dense(tensor);
        } else if (stride[axis] == 0) {
            of[TRAIT_BROADCAST] = 1;
        } else {
            places *= size[axis];
            least = least ? MIN(least, stride[axis]) : stride[axis];
        }
    }
    of[TRAIT_SLICED] |= placement_view(tensor).length > places;
    of[TRAIT_STEPPED] |= least > 1;
    of[TRAIT_BATCH_GAP] |= tensor->shape.rank > 2 && size[0] > 1 && stride[0] > places / size[0];
    of[TRAIT_OFFSET] |= tensor->placement.offset > 0;
}

/* Whether a step along the axis passes over more than the cells of the axes inside it. */
static bool leaves_gap(const Tensor *tensor, int axis)
{
    const int64_t *size = tensor->shape.size, *stride = tensor->placement.strides;
    int64_t inside = 1;
    for (int other = 0; other < tensor->shape.rank; other++)
        if (size[other] > 1 && stride[other] < stride[axis])
            inside = MAX(inside, size[other] * stride[other]);
    return size[axis] > 1 && stride[axis] > inside;
}

static void note_gaps(int64_t *of, const Tensor *image, int channels)
{
    int rank = (int)image->shape.rank, columns = rank - 1 - (channels == rank - 1);
    int first_spatial = channels == rank - 1 ? 1 : channels + 1;
    if (columns >= first_spatial)
        of[TRAIT_PIXEL_GAP] |= leaves_gap(image, columns);
    if (columns > first_spatial)
        of[TRAIT_ROW_GAP] |= leaves_gap(image, columns - 1);
}

static bool lie_alike(const Tensor *a, const Tensor *b)
{
    Placement one = placement_of(a), other = placement_of(b);
    for (int axis = 0; axis < a->shape.rank; axis++)
        if (a->shape.size[axis] > 1 && one.strides[axis] != other.strides[axis])
            return false;
    return true;
}

void traits_note_placements(Traits *traits, const Case *test, const Operation *operation)
{
    int64_t *of = traits->of;
    for (Trait trait = TRAIT_STRIDED; trait <= TRAIT_UNLIKE_STRIDES; trait++)
        of[trait] = 0;
    for (int input = 0; operation->features & CASE_STRIDES && input < test->input_count; input++) {
        const Tensor *tensor = test->inputs[input];
        InputRole role = input_role(operation, input);
        if (role == ROLE_INDICES && shape_equal(&tensor->shape, &test->inputs[0]->shape))
            of[TRAIT_UNLIKE_STRIDES] |= !lie_alike(tensor, test->inputs[0]);
        if (role == ROLE_NONE || !tensor->placement.given || tensor->cells == 0)
            continue;
        of[TRAIT_STRIDED] |= !placement_is_dense(tensor);
        of[TRAIT_STRIDED_FIRST + role] |= !placement_is_dense(tensor);
        note_strides(of, tensor);
        if (role != ROLE_BOXES)
            note_gaps(of, tensor, input_channel_axis(operation, input));
        if (lies_in_order(tensor, NULL))
            continue;
        of[TRAIT_PERMUTED] = 1;
        int other[PP_MAX_RANK];
        input_other_order(operation, input, other);
        if (role != ROLE_BOXES && lies_in_order(tensor, other))
            of[operation_outline(operation).channels_last ? TRAIT_CHANNELS_OUTSIDE
                                                          : TRAIT_CHANNELS_INNERMOST] = 1;
    }
}
