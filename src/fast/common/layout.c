#include "fast/common/layout.h"

#include "core/arithmetic.h"
#include "core/status.h"

#define LOWEST_BLOCKED_RANK 2

static pp_status check_blocking(const pp_shape *shape, int64_t block)
{
    if (block != 8 && block != 16)
        return ppi_refuse(PP_RULE_CHANNEL_BLOCK, PPI_NO_AXIS, block, block < 12 ? 8 : 16);
    if (shape->rank < LOWEST_BLOCKED_RANK)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, shape->rank, LOWEST_BLOCKED_RANK);
    return ppi_ok();
}

/* `shape` has passed pp_view_init. The batch is -1 if it overflows. */
static pp_shape folded_shape(pp_shape shape, int64_t block)
{
    shape.size[0] = ppi_size_product(shape.size[0], ppi_divide_up(shape.size[1], block));
    shape.size[1] = block;
    return shape;
}

static ppi_layout lay_out(const pp_shape *shape, int64_t block, int64_t length)
{
    ppi_layout layout = {.status = check_blocking(shape, block)};
    if (layout.status.rule == PP_OK)
        layout.status = pp_view_init(&layout.logical, shape, PP_LAYOUT_CHANNELS_LAST, INT64_MAX);
    if (layout.status.rule != PP_OK)
        return layout;
    layout.logical.length = length;
    pp_shape folded = folded_shape(*shape, block);
    layout.status = folded.size[0] < 0
                        ? ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)
                        : pp_view_init(&layout.folded, &folded, PP_LAYOUT_CHANNELS_LAST, length);
    return layout;
}

static pp_view blocked_view(const ppi_layout *layout, int64_t block)
{
    pp_view view = layout->folded;
    view.shape = layout->logical.shape;
    view.channel_block = block;
    view.stride[1] = view.stride[0];
    view.stride[0] *= ppi_divide_up(view.shape.size[1], block);
    return view;
}

pp_status pp_blocked_view_init(pp_view *view, const pp_shape *shape, int64_t block, int64_t length)
{
    ppi_layout layout = lay_out(shape, block, length);
    if (layout.status.rule == PP_OK)
        *view = blocked_view(&layout, block);
    return layout.status;
}

int64_t pp_blocked_length(const pp_shape *shape, int64_t block)
{
    ppi_layout layout = lay_out(shape, block, INT64_MAX);
    return layout.status.rule == PP_OK ? pp_shape_cells(&layout.folded.shape) : -1;
}

ppi_layout ppi_layout_of(const pp_view *view, int64_t block)
{
    if (view->channel_block != block)
        return (ppi_layout){
            .status = ppi_refuse(PP_RULE_CHANNEL_BLOCK, PPI_NO_AXIS, view->channel_block, block)};
    if (block == 0)
        return (ppi_layout){ppi_ok(), *view, *view};
    ppi_layout layout = lay_out(&view->shape, block, view->length);
    if (layout.status.rule != PP_OK)
        return layout;
    pp_view dense = blocked_view(&layout, block);
    for (int32_t axis = 0; axis < view->shape.rank; axis++)
        if (view->stride[axis] != dense.stride[axis])
            return (ppi_layout){.status = ppi_refuse(PP_RULE_BLOCKED_STRIDE, axis,
                                                     view->stride[axis], dense.stride[axis])};
    for (int32_t i = 0; i < (int32_t)(sizeof view->reserved / sizeof view->reserved[0]); i++)
        if (view->reserved[i] != 0)
            return (ppi_layout){.status = ppi_refuse(PP_RULE_RESERVED, i, view->reserved[i], 0)};
    return layout;
}
