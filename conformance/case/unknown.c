#include "case/unknown.h"

#include <inttypes.h>

#include "poolproof/unknown.h"

G_STATIC_ASSERT(SIZE_UNKNOWN == PP_SIZE_UNKNOWN);

unsigned unknown_axes(const pp_shape *shape)
{
    unsigned axes = 0;
    for (int axis = 0; axis < shape->rank; axis++)
        axes |= (unsigned)(shape->size[axis] == SIZE_UNKNOWN) << axis;
    return axes;
}

void forget_axes(pp_shape *shape, unsigned axes)
{
    for (int axis = 0; axis < shape->rank; axis++)
        if (axes >> axis & 1)
            shape->size[axis] = SIZE_UNKNOWN;
}

pp_shape shape_completed(const pp_shape *shape, int64_t size)
{
    pp_shape whole = *shape;
    for (int axis = 0; axis < shape->rank; axis++)
        if (whole.size[axis] == SIZE_UNKNOWN)
            whole.size[axis] = size;
    return whole;
}

int64_t least_cells(const pp_shape *shape)
{
    pp_shape least = shape_completed(shape, 1);
    return pp_shape_cells(&least);
}

bool sizes_may_agree(int64_t a, int64_t b)
{
    return a == b || a == SIZE_UNKNOWN || b == SIZE_UNKNOWN;
}

bool shapes_may_agree(const pp_shape *a, const pp_shape *b)
{
    bool agree = a->rank == b->rank;
    for (int axis = 0; agree && axis < a->rank; axis++)
        agree = sizes_may_agree(a->size[axis], b->size[axis]);
    return agree;
}

unsigned shape_merge(pp_shape *shape, const pp_shape *other)
{
    if (!shapes_may_agree(shape, other))
        return 0;
    unsigned differing = unknown_axes(shape) ^ unknown_axes(other);
    for (int axis = 0; axis < shape->rank; axis++)
        if (shape->size[axis] == SIZE_UNKNOWN)
            shape->size[axis] = other->size[axis];
    return differing;
}

char *count_text(int64_t size)
{
    return size == SIZE_UNKNOWN ? g_strdup("an unknown number of")
                                : g_strdup_printf("%" PRId64, size);
}
