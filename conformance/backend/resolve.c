/* An operation's plugin call, with its tensors as the harness's slots. */

#include <string.h>

#include "backend/plugin.h"
#include "operation/outline.h"

/* An operation's outputs have no values. */
static bool add_slot(Resolved *resolved, enum slot_place place, const PluginTensor *given,
                     enum slot_order order)
{
    const Tensor *tensor = given->tensor;
    if (!tensor)
        return true;
    int type = dtype_info(tensor->dtype)->plugin_type;
    Slot *slot = &resolved->slots[resolved->slot_count++];
    *slot = (Slot){.place = place,
                   .type = (uint8_t)type,
                   .order = given->is_image ? order : SLOT_NOT_AN_IMAGE,
                   .is_output = !tensor->data,
                   .rank = (int32_t)given->shape.rank,
                   .values = tensor->data};
    if (slot->rank > SLOT_MAX_RANK || !tensor_fits(tensor->dtype, &tensor->shape))
        return false;
    for (int axis = 0; axis < slot->rank; axis++) {
        if (given->shape.size[axis] > INT32_MAX)
            return false;
        slot->size[axis] = (int32_t)given->shape.size[axis];
    }
    bool counts = type == PP_PLUGIN_INT32 || type == PP_PLUGIN_INT64;
    return type != NO_PLUGIN_TYPE && counts == (place == SLOT_INDICES || place == SLOT_IMAGES);
}

bool resolve(const Operation *operation, Resolved *resolved)
{
    PluginCall call;
    memset(resolved, 0, sizeof *resolved);
    if (!operation_plugin_call(operation, &call))
        return false;
    resolved->kind = call.kind;
    resolved->parameters = call.parameters;
    const PluginTensor *tensors[SLOT_PLACES] = {&call.input, &call.output, &call.indices,
                                                &call.boxes, &call.images};
    enum slot_order order =
        operation_outline(operation).channels_last ? SLOT_CHANNELS_LAST : SLOT_ROW_MAJOR;
    for (enum slot_place place = 0; place < SLOT_PLACES; place++)
        if (!add_slot(resolved, place, tensors[place], order))
            return false;
    if (call.start)
        resolved->slots[SLOT_OUTPUT].values = call.start->data;
    return true;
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
