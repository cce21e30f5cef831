/* What follows from a layer's geometry. */
#include "generate/layer.h"

int64_t layer_windows(const Layer *layer, int axis)
{
    if (layer->traits & GLOBAL)
        return 1;
    if (layer->traits & ADAPTIVE)
        return layer->output[axis];
    int64_t stride = layer->stride[axis];
    if (layer->padding == PP_PADDING_SAME_UPPER || layer->padding == PP_PADDING_SAME_LOWER)
        return (layer->size[axis] + stride - 1) / stride;
    int64_t span = (layer->kernel[axis] - 1) * layer->dilation[axis] + 1;
    int64_t room = layer->size[axis] + layer->begin[axis] + layer->end[axis] - span;
    return room < 0 ? (room + 1) / stride : room / stride + 1;
}

int64_t layer_taps(const Layer *layer)
{
    int64_t taps = 1;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = layer_windows(layer, axis);
        bool sliding = !(layer->traits & (GLOBAL | ADAPTIVE));
        taps *= sliding ? layer->kernel[axis] : (layer->size[axis] + windows - 1) / windows;
    }
    return taps;
}

pp_shape layer_shape(const Layer *layer)
{
    int first = layer->traits & CHANNELS_LAST ? 1 : 2;
    pp_shape shape = {layer->axes + 2, {layer->batch}};
    shape.size[first == 1 ? layer->axes + 1 : 1] = layer->channels;
    memcpy(shape.size + first, layer->size, (size_t)layer->axes * sizeof(int64_t));
    return shape;
}

pp_shape layer_columns_shape(Draft *draft, const Layer *layer)
{
    int64_t windows = 1;
    for (int axis = 0; axis < layer->axes; axis++)
        windows *= ABS(layer_windows(layer, axis));
    if (windows == 0)
        windows = draft_between(draft, 0, 1);
    return *SHAPE(layer->batch, layer->channels * layer_taps(layer), windows);
}

bool layer_unpooled_sizes(const Layer *layer, PerAxis sizes)
{
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = layer_windows(layer, axis);
        sizes[axis] = (windows - 1) * layer->stride[axis] + layer->kernel[axis] -
                      layer->begin[axis] - layer->end[axis];
        if (windows < 1 || sizes[axis] < 1)
            return false;
    }
    return true;
}

Tensor *layer_input(Draft *draft, const Layer *layer, const pp_shape *shape)
{
    return draft_tensor(draft, shape, layer->use, layer_taps(layer));
}

void layer_add_input(Draft *draft, const Layer *layer, Case *test)
{
    pp_shape shape = layer_shape(layer);
    case_add_input(test, layer_input(draft, layer, &shape));
}

/* A cell of the plane that lies in the window of a pooled cell, or as near as the plane allows. */
static int64_t draw_tap(Draft *draft, const Layer *layer, const int64_t *plane,
                        const int64_t *window)
{
    int64_t index = 0;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t tap = window[axis] * layer->stride[axis] - layer->begin[axis] +
                      draft_between(draft, 0, layer->kernel[axis] - 1);
        index = index * plane[axis] + CLAMP(tap, 0, plane[axis] - 1);
    }
    return index;
}

void layer_add_unpool_inputs(Draft *draft, const Layer *layer, const int64_t *plane,
                             bool index_whole_tensor, Case *test)
{
    pp_shape pooled = layer_shape(layer), image = pooled;
    for (int axis = 0; axis < layer->axes; axis++) {
        pooled.size[axis + 2] = layer_windows(layer, axis);
        image.size[axis + 2] = plane[axis];
    }
    if (draft->shape_only) {
        case_add_input(test, tensor_new_shape_only(draft->dtype, &pooled));
        case_add_input(test, tensor_new_shape_only(DTYPE_INT64, &pooled));
        return;
    }
    g_autoptr(Tensor) source = draft_tensor(draft, &image, USE_COPY, 1);
    Tensor *values = tensor_new(draft->dtype, &pooled);
    Tensor *indices = tensor_new(DTYPE_INT64, &pooled);
    int64_t plane_cells = source->cells / (layer->batch * layer->channels);
    for (int64_t cell = 0; cell < values->cells; cell++) {
        int64_t at[PP_MAX_RANK];
        shape_coordinates(&pooled, cell, at);
        int64_t plane_start = (at[0] * layer->channels + at[1]) * plane_cells;
        int64_t tap = draw_tap(draft, layer, plane, at + 2);
        tensor_set(values, cell, tensor_get(source, plane_start + tap));
        tensor_set_int(indices, cell, index_whole_tensor ? plane_start + tap : tap);
    }
    case_add_input(test, values);
    case_add_input(test, indices);
}
