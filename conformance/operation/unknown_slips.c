/* Mistakes that shape inference makes with unknown sizes. */
#include <math.h>

#include "case/unknown.h"
#include "operation/slips.h"

/* The axes of an output, as it is stored, and what the input knows of the same. */
typedef struct {
    Outline outline;
    pp_shape shape;
    int first, count; /* of its spatial axes; none in im2col's output, or where they are dropped */
    unsigned spatial;
} Sizes;

/* False if no input has an unknown size. */
static bool sizes_of(const Rewrite *rewrite, Sizes *sizes)
{
    const Operation *operation = rewrite->operation;
    if (!(operation->features & CASE_UNKNOWN_SIZES))
        return false;
    *sizes = (Sizes){operation_outline(operation), .shape = rewrite->result->outputs[0]->shape};
    const Outline *outline = &sizes->outline;
    int axes = (int)outline->image.rank - 2, rank = (int)sizes->shape.rank;
    bool has_plane = outline->pools
                         ? rank > axes
                         : outline->box_input || outline->channels_last || outline->stated_size[0];
    sizes->count = has_plane ? axes : 0;
    sizes->first = rank - axes - outline->channels_last;
    sizes->spatial = has_plane ? ((1U << axes) - 1) << sizes->first : 0;
    return true;
}

/* The input's size on a spatial axis. col2im's input has none, and gives the image's. */
static int64_t input_size(const Sizes *sizes, int axis)
{
    const Outline *outline = &sizes->outline;
    return (outline->backward ? &outline->pooled : &outline->image)->size[axis + 2];
}

static bool give(const Rewrite *rewrite, const pp_shape *shape)
{
    bool differs = !shape_equal(shape, &rewrite->result->outputs[0]->shape);
    for (int i = 0; differs && i < rewrite->result->output_count; i++)
        tensor_unref(rewrite_replace(rewrite, i, rewrite->result->outputs[i]->dtype, shape));
    return differs;
}

static bool give_without(const Rewrite *rewrite, Sizes *sizes, unsigned axes)
{
    forget_axes(&sizes->shape, axes);
    return give(rewrite, &sizes->shape);
}

static bool spread_everywhere(const Rewrite *rewrite)
{
    Sizes sizes;
    return sizes_of(rewrite, &sizes) && give_without(rewrite, &sizes, ~0U);
}

static bool spread_to_plane(const Rewrite *rewrite)
{
    Sizes sizes;
    return sizes_of(rewrite, &sizes) && give_without(rewrite, &sizes, sizes.spatial);
}

static bool spread_within_plane(const Rewrite *rewrite)
{
    Sizes sizes;
    return sizes_of(rewrite, &sizes) && unknown_axes(&sizes.shape) & sizes.spatial &&
           give_without(rewrite, &sizes, sizes.spatial);
}

static bool pass_through(const Rewrite *rewrite)
{
    Sizes sizes;
    unsigned axes = 0;
    if (!sizes_of(rewrite, &sizes))
        return false;
    for (int axis = 0; axis < sizes.count; axis++)
        axes |= (unsigned)(input_size(&sizes, axis) == SIZE_UNKNOWN) << (sizes.first + axis);
    return give_without(rewrite, &sizes, axes);
}

static bool give_completed(const Rewrite *rewrite, int64_t size)
{
    pp_shape shape = shape_completed(&rewrite->result->outputs[0]->shape, size);
    return give(rewrite, &shape);
}

static bool give_zero(const Rewrite *rewrite)
{
    return give_completed(rewrite, 0);
}

static bool give_one(const Rewrite *rewrite)
{
    return give_completed(rewrite, 1);
}

static bool pin_batch(const Rewrite *rewrite)
{
    Sizes sizes;
    if (!sizes_of(rewrite, &sizes) || sizes.shape.size[0] != SIZE_UNKNOWN)
        return false;
    const pp_shape *input = &rewrite->operation->inputs[0]->shape;
    bool batched = MAX(input->rank, sizes.shape.rank) == sizes.outline.image.rank;
    sizes.shape.size[0] = 1;
    return batched && give(rewrite, &sizes.shape);
}

/* POOL-SIZE, POOL-CEIL, POOL-SAME or UNPOOL-SIZE, for any size. A result below 0 is unknown. */
static int64_t computed_from(const Outline *outline, int axis, int64_t size)
{
    const pp_pool_axis *given = &outline->axis[axis];
    long double stride = given->stride, span = (given->kernel - 1.0L) * given->dilation + 1;
    long double pads = (long double)given->pad_begin + given->pad_end, count = 0;
    bool explicit = outline->padding == PP_PADDING_EXPLICIT;
    long double steps = (size + (explicit ? pads : 0) - span) / stride;
    if (outline->backward)
        count = (size - 1) * stride + given->kernel - pads;
    else if (outline->padding >= PP_PADDING_SAME_UPPER)
        count = ceill(size / stride);
    else
        count = (outline->ceil_mode && explicit ? ceill(steps) : floorl(steps)) + 1;
    return 0 <= count && count < 0x1p63L ? (int64_t)count : SIZE_UNKNOWN;
}

static bool compute_with(const Rewrite *rewrite, int64_t size, bool everywhere)
{
    Sizes sizes;
    if (!sizes_of(rewrite, &sizes) || !sizes.outline.pools)
        return false;
    pp_shape shape = everywhere ? shape_completed(&sizes.shape, size) : sizes.shape;
    bool slides = sizes.outline.windows == PP_WINDOWS_SLIDING;
    for (int axis = 0; axis < sizes.count; axis++)
        if (sizes.shape.size[sizes.first + axis] == SIZE_UNKNOWN)
            shape.size[sizes.first + axis] =
                slides ? computed_from(&sizes.outline, axis, size) : size;
    return give(rewrite, &shape);
}

static bool compute_with_number(const Rewrite *rewrite)
{
    return fabs(rewrite->number) <= 1 && compute_with(rewrite, (int64_t)rewrite->number, false);
}

static bool compute_with_zero(const Rewrite *rewrite)
{
    return compute_with(rewrite, 0, false);
}

static bool take_all_as_one(const Rewrite *rewrite)
{
    return compute_with(rewrite, 1, true);
}

const Slip unknown_slips[] = {
    {"unknown-spreads-within-plane", "makes every spatial size unknown if one is",
     .rewrite = spread_within_plane},
    {"unknown-spreads-to-plane", "makes every spatial size unknown if any size of an input is",
     .rewrite = spread_to_plane},
    {"unknown-spreads-everywhere", "makes every size unknown if any size of an input is",
     .rewrite = spread_everywhere},
    {"unknown-passed-through",
     "makes a spatial size unknown where the input's is, though it does not depend on that",
     .rewrite = pass_through},
    {"unknown-becomes-zero", "gives 0 for each size that cannot be known", .rewrite = give_zero},
    {"unknown-becomes-one", "gives 1 for each size that cannot be known", .rewrite = give_one},
    {"unknown-batch-becomes-one", "gives 1 for an unknown batch or number of boxes",
     .rewrite = pin_batch},
    {"unknown-taken-as-one", "infers the shape with 1 in place of each unknown size",
     .rewrite = take_all_as_one},
    {"unknown-axis-taken-as-zero", "counts the windows of an unknown axis as if its size were 0",
     .rewrite = compute_with_zero},
    {"unknown-axis-taken-as", "counts the windows of an unknown axis as if its size were #",
     .rewrite = compute_with_number, NUMBERS(-1, 1)},
    {0},
};
