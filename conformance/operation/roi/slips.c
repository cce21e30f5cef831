/* Mistakes with boxes that no policy stands for. */
#include "operation/roi/reads.h"

static bool set_aligned(Operation *copy, int32_t aligned)
{
    pp_roi *roi = &((Roi *)copy->parameters)->roi;
    bool changes = !roi->aligned != !aligned;
    roi->aligned = aligned;
    return changes && roi_aligns(roi);
}

static bool omit_half_pixel(Operation *copy)
{
    return set_aligned(copy, 0);
}

static bool add_half_pixel(Operation *copy)
{
    return set_aligned(copy, 1);
}

/* A copy of an input to write to; NULL if there is none with values. */
static Tensor *own_input(Operation *copy, int input)
{
    if (!copy->inputs[input] || !copy->inputs[input]->data)
        return NULL;
    g_autoptr(Tensor) shared = copy->inputs[input];
    return copy->inputs[input] = tensor_copy(shared);
}

static bool read_rows_first(Operation *copy)
{
    Tensor *boxes = own_input(copy, ROI_BOXES);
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
    bool separate = roi_of(copy)->separate_images;
    Tensor *images = own_input(copy, separate ? ROI_THIRD : ROI_BOXES);
    for (int64_t cell = 0; images && cell < images->cells; cell += separate ? 1 : 5)
        tensor_set(images, cell, 0);
    return images != NULL;
}

const Slip roi_slips[] = {
    {SLIP_READS_FLOAT32},
    {"half-pixel-omitted", "does not shift boxes by half a pixel", .apply = omit_half_pixel},
    {"half-pixel-added", "shifts boxes by half a pixel where it must not", .apply = add_half_pixel},
    {"boxes-rows-first", "reads boxes as (y1, x1, y2, x2)", .apply = read_rows_first},
    {"first-image-only", "reads every box from the first image", .apply = read_first_image},
    {0},
};
