#include "backend/resolve.h"

#include <string.h>

#include "operation/columns/columns.h"
#include "operation/pooling/pooling.h"
#include "operation/roi/roi.h"

/* `shape` is the tensor's as the library sees it. An operation's outputs have no values. */
static bool add_slot(Resolved *resolved, enum slot_place place, const Tensor *tensor,
                     pp_shape shape, enum slot_order order)
{
    Slot *slot = &resolved->slots[resolved->slot_count++];
    *slot = (Slot){.place = place,
                   .order = order,
                   .is_output = !tensor->data,
                   .rank = (int32_t)shape.rank,
                   .values = tensor->data};
    if (shape.rank > SLOT_MAX_RANK || !tensor_fits(tensor->dtype, &tensor->shape))
        return false;
    for (int axis = 0; axis < slot->rank; axis++) {
        if (shape.size[axis] > INT32_MAX)
            return false;
        slot->size[axis] = (int32_t)shape.size[axis];
    }
    int type = dtype_info(tensor->dtype)->plugin_type;
    slot->type = (uint8_t)type;
    bool counts = type == PP_PLUGIN_INT32 || type == PP_PLUGIN_INT64;
    return type != NO_PLUGIN_TYPE && counts == (place == SLOT_INDICES || place == SLOT_IMAGES);
}

static bool add_pooling_slot(Resolved *resolved, const Pooling *pooling, enum slot_place place,
                             const Tensor *tensor)
{
    return add_slot(resolved, place, tensor, pooling_logical_shape(pooling->order, &tensor->shape),
                    pooling->order == AXES_N_SPATIAL_C ? SLOT_CHANNELS_LAST : SLOT_ROW_MAJOR);
}

static void make_explicit(pp_pool *pool, const Pooling *pooling)
{
    bool global = pool->windows == PP_WINDOWS_GLOBAL;
    if (!global && (pool->windows != PP_WINDOWS_SLIDING || pool->padding == PP_PADDING_EXPLICIT))
        return;
    for (int axis = 0; axis + 2 < pooling->image.rank; axis++) {
        if (global)
            pool->axis[axis] =
                (pp_pool_axis){.kernel = pooling->image.size[axis + 2], .stride = 1, .dilation = 1};
        pool->axis[axis].pad_begin = pooling->geometry.pad_begin[axis];
        pool->axis[axis].pad_end = pooling->geometry.pad_end[axis];
    }
    if (global || pool->policy.auto_size != PP_AUTO_SIZE_FROM_PADS)
        pool->ceil_mode = 0;
    pool->policy.pad_limit = PP_PAD_LIMIT_NONE;
    pool->windows = PP_WINDOWS_SLIDING;
    pool->padding = PP_PADDING_EXPLICIT;
}

static bool resolve_pooling(const Operation *operation, const Pooling *pooling, Resolved *resolved)
{
    static const int32_t kinds[] = {
        [POOLING_MAX] = PP_PLUGIN_MAX_POOL,
        [POOLING_AVERAGE] = PP_PLUGIN_AVERAGE_POOL,
        [POOLING_LP] = PP_PLUGIN_LP_POOL,
        [POOLING_UNPOOL] = PP_PLUGIN_MAX_UNPOOL,
        [POOLING_MAX_BACKWARD] = PP_PLUGIN_MAX_POOL_BACKWARD,
        [POOLING_AVERAGE_BACKWARD] = PP_PLUGIN_AVERAGE_POOL_BACKWARD,
    };
    resolved->kind = kinds[pooling->kind];
    resolved->parameters.pool = pooling->pool;
    make_explicit(&resolved->parameters.pool, pooling);
    const Tensor *indices = operation->output_count > 1 ? operation->outputs[1] : NULL;
    if (pooling->kind == POOLING_UNPOOL || pooling->kind == POOLING_MAX_BACKWARD)
        indices = operation->inputs[pooling->index_input];
    return add_pooling_slot(resolved, pooling, SLOT_INPUT, operation->inputs[0]) &&
           add_pooling_slot(resolved, pooling, SLOT_OUTPUT, operation->outputs[0]) &&
           (!indices || add_pooling_slot(resolved, pooling, SLOT_INDICES, indices));
}

static bool add_roi_slot(Resolved *resolved, enum slot_place place, const Tensor *tensor)
{
    return !tensor || add_slot(resolved, place, tensor, tensor->shape,
                               place == SLOT_IMAGES ? SLOT_NOT_AN_IMAGE : SLOT_ROW_MAJOR);
}

static bool resolve_roi(const Operation *operation, const Roi *roi, Resolved *resolved)
{
    resolved->kind = roi->backward ? PP_PLUGIN_ROI_POOL_BACKWARD : PP_PLUGIN_ROI_POOL;
    resolved->parameters.roi = roi->roi;
    Tensor *const *inputs = operation->inputs;
    /* A kernel takes its boxes in the type of its data. */
    if (dtype_is_float(inputs[0]->dtype) && inputs[0]->dtype != inputs[ROI_BOXES]->dtype)
        return false;
    const Tensor *indices = roi->indexed                  ? inputs[ROI_THIRD]
                            : operation->output_count > 1 ? operation->outputs[1]
                                                          : NULL;
    pp_shape boxes = inputs[ROI_BOXES]->shape;
    boxes.rank = 2;
    return add_roi_slot(resolved, SLOT_INPUT, inputs[0]) &&
           add_roi_slot(resolved, SLOT_OUTPUT, operation->outputs[0]) &&
           add_roi_slot(resolved, SLOT_INDICES, indices) &&
           add_slot(resolved, SLOT_BOXES, inputs[ROI_BOXES], boxes, SLOT_NOT_AN_IMAGE) &&
           add_roi_slot(resolved, SLOT_IMAGES, roi->separate_images ? inputs[ROI_THIRD] : NULL);
}

static bool add_columns_slot(Resolved *resolved, const Columns *columns, enum slot_place place,
                             const Tensor *tensor)
{
    if ((place == SLOT_INPUT) == (columns->kind == COLUMNS_IM2COL))
        return add_slot(resolved, place, tensor, columns->geometry.image, SLOT_ROW_MAJOR);
    return add_slot(resolved, place, tensor, columns->geometry.columns, SLOT_NOT_AN_IMAGE);
}

static bool resolve_columns(const Operation *operation, const Columns *columns, Resolved *resolved)
{
    resolved->kind = columns->kind == COLUMNS_IM2COL ? PP_PLUGIN_IM2COL : PP_PLUGIN_COL2IM;
    pp_columns *explicit = &resolved->parameters.columns;
    *explicit = columns->columns;
    if (explicit->policy.pad == PP_COLUMNS_PAD_FLAG)
        explicit->policy.pad = PP_COLUMNS_PAD_CELLS;
    for (int axis = 0; axis + 2 < columns->geometry.image.rank; axis++) {
        explicit->axis[axis].pad_begin = columns->geometry.pad_begin[axis];
        explicit->axis[axis].pad_end = columns->geometry.pad_end[axis];
    }
    if (!columns->image_input)
        explicit->policy.destination = PP_COLUMNS_OVERWRITE;
    if (!add_columns_slot(resolved, columns, SLOT_INPUT, operation->inputs[0]) ||
        !add_columns_slot(resolved, columns, SLOT_OUTPUT, operation->outputs[0]))
        return false;
    if (columns->image_input)
        resolved->slots[SLOT_OUTPUT].values = operation->inputs[columns->image_input]->data;
    return true;
}

bool resolve(const Operation *operation, Resolved *resolved)
{
    memset(resolved, 0, sizeof *resolved);
    if (operation->status != RESULT_OK || operation->shape_only)
        return false;
    if (pooling_of(operation))
        return resolve_pooling(operation, pooling_of(operation), resolved);
    if (columns_of(operation))
        return resolve_columns(operation, columns_of(operation), resolved);
    return roi_of(operation) && resolve_roi(operation, roi_of(operation), resolved);
}

bool can_resolve(const Operation *operation)
{
    Resolved resolved;
    return resolve(operation, &resolved);
}

pp_plugin_call resolved_call(const Resolved *resolved)
{
    pp_plugin_call call = {.kind = resolved->kind};
    if (call.kind >= PP_PLUGIN_IM2COL)
        call.columns = &resolved->parameters.columns;
    else if (call.kind >= PP_PLUGIN_ROI_POOL)
        call.roi = &resolved->parameters.roi;
    else
        call.pool = &resolved->parameters.pool;
    return call;
}
