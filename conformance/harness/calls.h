/* What a call points to, and how a plugin's shape function is asked. Like slots.h, it needs no
 * library, and serves the host and devices alike. */
#ifndef POOLPROOF_CALLS_H
#define POOLPROOF_CALLS_H

#include "slots.h"

/* Scratch, and the bytes around each buffer, hold one of these in one call and the other in the
 * next. Between them they win any maximum, and make a NaN. */
#define CALL_POISON 0x7f
#define CALL_OTHER_POISON 0xff

/* How often a dependence on them must repeat, since values may also differ by chance. */
#define CALL_CONFIRMATIONS 6

/* Where a profile demands none. */
#define CALL_SCRATCH_ALIGNMENT 8

/* Which of a call's dirty bytes its output depends on. */
#define CALL_USES_SCRATCH "its output depends on what scratch held on entry"
#define CALL_USES_SURROUNDINGS "its output depends on bytes outside its tensors"
#define CALL_USES_GAPS "its output depends on bytes between or around the cells of its tensors"

typedef union {
    pp_pool pool;
    pp_roi roi;
    pp_columns columns;
} CallOperation;

typedef struct {
    CallOperation operation;
    pp_plugin_quantization quantization;
    pp_shape input; /* in a question to the shape function */
} CallParameters;

static inline int call_is_roi(int32_t kind)
{
    return kind == PP_PLUGIN_ROI_POOL || kind == PP_PLUGIN_ROI_POOL_BACKWARD;
}

static inline int call_is_columns(int32_t kind)
{
    return kind == PP_PLUGIN_IM2COL || kind == PP_PLUGIN_COL2IM;
}

static inline const char *call_uses_poison(const Slot *slots, int count)
{
    for (int i = 0; i < count; i++)
        if (slots[i].strides)
            return CALL_USES_GAPS;
    return CALL_USES_SURROUNDINGS;
}

/* Gives a zeroed call all but its tensors and scratch. */
static inline void call_begin(pp_plugin_call *call, int32_t kind, const CallParameters *parameters)
{
    call->kind = kind;
    call->quantization = &parameters->quantization;
    if (call_is_columns(kind))
        call->columns = &parameters->operation.columns;
    else if (call_is_roi(kind))
        call->roi = &parameters->operation.roi;
    else
        call->pool = &parameters->operation.pool;
}

/* Asks the shape function with a call that is begun, and a zeroed geometry. */
static inline int32_t call_shape(const pp_plugin *plugin, pp_plugin_call *call, int32_t type,
                                 const pp_shape *input, pp_pool_geometry *geometry)
{
    call->input.type = type;
    call->input.view.shape.rank = geometry->output.rank = input->rank;
    for (int axis = 0; axis < input->rank; axis++) {
        call->input.view.shape.size[axis] = input->size[axis];
        geometry->output.size[axis] = axis < 2 ? input->size[axis] : 0;
    }
    int32_t answer = plugin->shape(call, geometry);
    geometry->output.rank = input->rank;
    return answer;
}

/* Whether the kernel is still to be called, after the shape function's answer. `output` is NULL for
 * a case that is only a question. */
static inline int call_goes_on(int32_t answer, const pp_pool_geometry *geometry, const Slot *output)
{
    int agrees = output && answer == PP_PLUGIN_DONE;
    for (int axis = 0; agrees && axis < output->rank; axis++)
        agrees = geometry->output.size[axis] == output->size[axis];
    return agrees || (output && answer == PP_PLUGIN_UNSUPPORTED);
}

/* The kernel gets the leading pads of the plugin's own shape function, as it would in service, so
 * that wrong ones show in its values. Each axis keeps its total. */
static inline void call_adopt_pads(pp_pool *pool, const pp_pool_geometry *geometry)
{
    for (int axis = 0; axis + 2 < geometry->output.rank; axis++) {
        pp_pool_axis *own = &pool->axis[axis];
        own->pad_end = (int64_t)((uint64_t)own->pad_end + (uint64_t)own->pad_begin -
                                 (uint64_t)geometry->pad_begin[axis]);
        own->pad_begin = geometry->pad_begin[axis];
    }
}

#endif
