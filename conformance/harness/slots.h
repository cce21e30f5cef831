/* How a case's tensors reach a plugin and come back. It needs no library: `run --plugin` and the
 * harness for devices both use it. */
#ifndef POOLPROOF_SLOTS_H
#define POOLPROOF_SLOTS_H

#include <stddef.h>

#include "poolproof/plugin.h"

#define SLOT_MAX_RANK (PP_MAX_KERNEL_AXES + 2)

#define SLOT_SKEW_PERIOD 64

/* Outputs start as these bytes, which make a large number in every type. */
#define SLOT_FILL 0x49
/* A kernel is also called with these. A cell that keeps its filling both times was not written. */
#define SLOT_OTHER_FILL 0xc7

enum slot_place {
    SLOT_INPUT,
    SLOT_OUTPUT,
    SLOT_INDICES,
    SLOT_BOXES,
    SLOT_IMAGES,
    SLOT_PLACES,
};

/* The order in which a case holds a tensor's cells. Images take the plugin's layout. */
enum slot_order {
    SLOT_NOT_AN_IMAGE, /* row-major */
    SLOT_ROW_MAJOR,
    SLOT_CHANNELS_LAST,
};

/* One tensor of a call. */
typedef struct {
    uint8_t place; /* a slot_place */
    uint8_t type;  /* a pp_plugin_type */
    uint8_t order; /* a slot_order */
    uint8_t is_output;
    uint8_t rank;
    uint8_t is_unbatched; /* the case's tensor lacks the first axis */
    uint8_t skew;         /* the bytes from a multiple of SLOT_SKEW_PERIOD to the first cell */
    int32_t size[SLOT_MAX_RANK];
    const void *values;     /* NULL for an output that starts with none */
    const int64_t *strides; /* the case's, in its order of axes; NULL for the plugin's layout */
} Slot;

static inline size_t slot_cell_bytes(const Slot *slot)
{
    static const uint8_t bytes[] = {4, 8, 2, 2, 1, 1, 4, 8, 2, 2, 1, 1};
    return bytes[slot->type];
}

static inline size_t slot_cells(const Slot *slot)
{
    size_t cells = 1;
    for (int axis = 0; axis < slot->rank; axis++)
        cells *= (size_t)slot->size[axis];
    return cells;
}

static inline size_t slot_bytes(const Slot *slot)
{
    return slot_cells(slot) * slot_cell_bytes(slot);
}

/* Of an axis of [N, C, spatial...] that the case's tensor has, in a slot with strides. */
static inline int64_t slot_stride(const Slot *slot, int axis)
{
    if (slot->order == SLOT_CHANNELS_LAST && axis > 0)
        return slot->strides[axis == 1 ? slot->rank - 1 : axis - 1];
    return slot->strides[axis - slot->is_unbatched];
}

/* The elements from the first cell to the end of the last. */
static inline size_t slot_span(const Slot *slot)
{
    if (!slot->strides)
        return slot_cells(slot);
    size_t span = 1;
    for (int axis = slot->is_unbatched; axis < slot->rank; axis++)
        span += (size_t)(slot->size[axis] - 1) * (size_t)slot_stride(slot, axis);
    return span;
}

static inline size_t slot_span_bytes(const Slot *slot)
{
    return slot_span(slot) * slot_cell_bytes(slot);
}

static inline const char *slot_name(const Slot *slot)
{
    static const char *const names[SLOT_PLACES] = {"input", "output", "indices", "boxes", "images"};
    return names[slot->place];
}

/* A set of cells has a bit for each, from the lowest of its first byte. NULL is empty. */
static inline int cell_set_has(const void *set, size_t cell)
{
    return set && ((const unsigned char *)set)[cell / 8] >> cell % 8 & 1;
}

static inline void cell_set_add(void *set, size_t cell)
{
    ((unsigned char *)set)[cell / 8] |= (unsigned char)(1U << cell % 8);
}

static inline pp_plugin_tensor *slot_tensor(const Slot *slot, pp_plugin_call *call)
{
    pp_plugin_tensor *const places[SLOT_PLACES] = {&call->input, &call->output, &call->indices,
                                                   &call->boxes, &call->images};
    return places[slot->place];
}

/* Gives a zeroed tensor the slot's type and shape, in a pp_layout unless it has strides. */
static inline void slot_describe(const Slot *slot, int32_t layout, pp_plugin_tensor *tensor)
{
    int channels_last = slot->order != SLOT_NOT_AN_IMAGE && layout == PP_LAYOUT_CHANNELS_LAST;
    int64_t cells = channels_last ? slot->size[1] : 1;
    tensor->type = slot->type;
    tensor->view.shape.rank = slot->rank;
    for (int axis = slot->rank - 1; axis >= 0; axis--) {
        int innermost = channels_last && axis == 1;
        tensor->view.shape.size[axis] = slot->size[axis];
        tensor->view.stride[axis] = innermost ? 1 : cells;
        cells *= innermost ? 1 : slot->size[axis];
    }
    tensor->view.length = slot->strides ? (int64_t)slot_span(slot) : cells;
    for (int axis = 0; slot->strides && axis < slot->rank; axis++)
        tensor->view.stride[axis] =
            axis < slot->is_unbatched ? tensor->view.length : slot_stride(slot, axis);
}

/* The byte at which the plugin's tensor holds the case's cell number `cell`. */
static inline size_t slot_offset(const Slot *slot, const pp_view *view, size_t cell)
{
    int last = slot->rank - 1;
    size_t offset = 0;
    for (int stored = last; stored >= 0; stored--) {
        int axis = stored;
        if (slot->order == SLOT_CHANNELS_LAST && stored > 0)
            axis = stored == last ? 1 : stored + 1;
        offset += cell % (size_t)slot->size[axis] * (size_t)view->stride[axis];
        cell /= (size_t)slot->size[axis];
    }
    return offset * slot_cell_bytes(slot);
}

/* Fills the plugin's tensor with the slot's values or, if it has none, with the byte `fill`. It
 * leaves gaps alone. */
static inline void slot_load(const Slot *slot, const pp_plugin_tensor *tensor, unsigned char fill)
{
    const unsigned char *from = (const unsigned char *)slot->values;
    size_t width = slot_cell_bytes(slot), cells = slot_cells(slot);
    for (size_t cell = 0; cell < cells; cell++) {
        unsigned char *to = (unsigned char *)tensor->data + slot_offset(slot, &tensor->view, cell);
        for (size_t byte = 0; byte < width; byte++)
            to[byte] = from ? from[cell * width + byte] : fill;
    }
}

#endif
