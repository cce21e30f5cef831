/* Mistakes with boxes and columns that no policy axis stands for. */
#include "findings/hypotheses.h"
#include "operation/columns/columns.h"
#include "operation/roi/roi.h"

static bool set_aligned(Operation *copy, int32_t aligned)
{
    if (!roi_of(copy))
        return false;
    pp_roi *roi = &((Roi *)copy->parameters)->roi;
    bool changes = !roi->aligned != !aligned;
    roi->aligned = aligned;
    return changes && (roi->method == PP_ROI_ALIGN_AVERAGE || roi->method == PP_ROI_ALIGN_MAX);
}

static bool omit_half_pixel(Operation *copy)
{
    return set_aligned(copy, 0);
}

static bool add_half_pixel(Operation *copy)
{
    return set_aligned(copy, 1);
}

/* A copy of an ROI operation's input to write to; NULL if there is none with values. */
static Tensor *own_roi_input(Operation *copy, int input)
{
    if (!roi_of(copy) || !copy->inputs[input] || !copy->inputs[input]->data)
        return NULL;
    g_autoptr(Tensor) shared = copy->inputs[input];
    return copy->inputs[input] = tensor_copy(shared);
}

static bool read_rows_first(Operation *copy)
{
    Tensor *boxes = own_roi_input(copy, ROI_BOXES);
    if (!boxes)
        return false;
    int64_t columns = boxes->shape.size[1];
    for (int64_t first = columns - 4; first < boxes->cells; first += columns) {
        for (int64_t cell = first; cell < first + 4; cell += 2) {
            double x = tensor_get(boxes, cell);
            tensor_set(boxes, cell, tensor_get(boxes, cell + 1));
            tensor_set(boxes, cell + 1, x);
        }
    }
    return true;
}

static bool read_first_image(Operation *copy)
{
    bool separate = roi_of(copy) && roi_of(copy)->separate_images;
    Tensor *images = own_roi_input(copy, separate ? ROI_THIRD : ROI_BOXES);
    for (int64_t cell = 0; images && cell < images->cells; cell += separate ? 1 : 5)
        tensor_set(images, cell, 0);
    return images != NULL;
}

static bool swap_column_pads(Operation *copy)
{
    Columns *columns = columns_of(copy);
    for (int i = 0; columns && i < PP_MAX_SPATIAL_AXES; i++) {
        pp_columns_axis *axis = &columns->columns.axis[i];
        int64_t begin = axis->pad_begin;
        axis->pad_begin = axis->pad_end;
        axis->pad_end = begin;
    }
    return columns != NULL;
}

const Slip other_slips[] = {
    {"half-pixel-omitted", "does not shift boxes by half a pixel", omit_half_pixel},
    {"half-pixel-added", "shifts boxes by half a pixel where it must not", add_half_pixel},
    {"boxes-rows-first", "reads boxes as (y1, x1, y2, x2)", read_rows_first},
    {"first-image-only", "reads every box from the first image", read_first_image},
    {"column-pads-swapped", "swaps the begin and end pads", swap_column_pads},
    {0},
};
