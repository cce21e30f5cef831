/* AIM_HUGE: a small case, behind enough blank channels to take a tensor past 2^31 cells. */
#include "frontend/blanks.h"
#include "generate/layer_steps.h"
#include "generate/sizes.h"

/* With channels last, only the last rows lie past 2^31. This puts a sixteenth of them there. */
#define CELLS_OF_AN_IMAGE ((INT64_C(1) << 31) + (INT64_C(1) << 27))

enum {
    CHANNELS = 3,
    HEIGHT = 299,
    WIDTH = 307,
};

bool draw_huge_layer(Draft *draft, Layer *layer)
{
    bool columns = layer->traits & COLUMNS;
    if (!(draft->row->spatial_axes & draft->limits->spatial_axes & AXES(2)))
        return false;
    layer->axes = 2;
    layer->lead = 1;
    if (layer->traits & HAS_SAME && !(layer->traits & HAS_PADS))
        layer->padding = PP_PADDING_VALID;
    /* Long strides save time, and keep the other tensors small. Columns grow by their taps. */
    for (int axis = 0; axis < layer->axes; axis++) {
        set_window(draft, layer, axis, 3, columns ? 1 : 8, 1);
        set_axis_size(draft, layer, axis, (axis ? WIDTH : HEIGHT) / (columns ? 3 : 1));
    }
    layer->channels = CHANNELS;
    /* Where it costs no more memory than other types do, a second image passes 2^32 too. */
    layer->batch = dtype_info(draft->dtype)->size == 1 && !columns ? 2 : 1;
    layer->clamp = CLAMP_NEVER;
    return true;
}

void draw_huge_regions(G_GNUC_UNUSED Draft *draft, RoiLayer *layer)
{
    layer->size[0] = HEIGHT;
    layer->size[1] = WIDTH;
    layer->pooled[0] = layer->pooled[1] = 2;
    layer->channels = CHANNELS;
    layer->boxes = 4;
    layer->scale = 1;
}

bool huge_finish(Draft *draft, Case *test)
{
    test->output_count = 1;
    g_autoptr(Operation) operation = operator_read(draft->row, test);
    if (!operation_has_values(operation))
        return false;
    const pp_shape image = operation_outline(operation).image;
    int64_t cells = MAX(test->inputs[0]->cells, operation->outputs[0]->cells);
    int64_t channels = CELLS_OF_AN_IMAGE / (cells / image.size[0] / image.size[1]);
    return channels + image.size[1] <= draft->limits->max[LIMIT_CHANNELS] &&
           blanks_for(draft->row, operation, channels, &test->blanks);
}
