/* What each element of Tesseract's layers is made of. */
#include "operation/tesseract/tesseract.h"

typedef struct {
    int64_t n, y, x, c;
} Place;

/* Shapes are [N, C, H, W], and cells are numbered with the channel fastest. */
static Place place_of(const pp_shape *shape, int64_t cell)
{
    int64_t step = cell / shape->size[1], row = step / shape->size[3];
    return (Place){row / shape->size[2], row % shape->size[2], step % shape->size[3],
                   cell % shape->size[1]};
}

static void add_tap(GArray *taps, const pp_shape *shape, Place at)
{
    int64_t step = (at.n * shape->size[2] + at.y) * shape->size[3] + at.x;
    Tap tap = {step * shape->size[1] + at.c, step};
    g_array_append_val(taps, tap);
}

/* An input image's height (axis 0) or width (axis 1). */
static int64_t image_size(const Operation *operation, int64_t image, int axis)
{
    const Tensor *sizes = tesseract_sizes(operation);
    return sizes ? tensor_get_int(sizes, 2 * image + axis)
                 : tesseract_of(operation)->x.size[2 + axis];
}

static bool has_window(const Operation *operation, int64_t image, int64_t y, int64_t x)
{
    pp_tesseract_scale scale = tesseract_of(operation)->scale;
    return y < image_size(operation, image, 0) / scale.y &&
           x < image_size(operation, image, 1) / scale.x;
}

bool tesseract_is_padding(const Operation *operation, int64_t cell)
{
    Place at = place_of(&tesseract_of(operation)->y, cell);
    return !has_window(operation, at.n, at.y, at.x);
}

bool tesseract_has_leftovers(const Operation *operation)
{
    const Tesseract *layer = operation->parameters;
    int64_t distinct_images = tesseract_sizes(operation) ? layer->x.size[0] : 1;
    for (int64_t n = 0; n < distinct_images; n++) {
        if (image_size(operation, n, 0) % layer->scale.y != 0 ||
            image_size(operation, n, 1) % layer->scale.x != 0)
            return true;
    }
    return false;
}

static void forward_taps(const Tesseract *layer, Place to, GArray *taps)
{
    pp_tesseract_scale scale = layer->scale;
    int64_t channels = layer->x.size[1];
    int64_t first = to.c / channels;
    int64_t end = layer->kind == TESSERACT_MAXPOOL ? scale.x * scale.y : first + 1;
    for (int64_t slot = first; slot < end; slot++)
        add_tap(taps, &layer->x,
                (Place){to.n, to.y * scale.y + slot % scale.y, to.x * scale.x + slot / scale.y,
                        to.c % channels});
}

void tesseract_taps(const Operation *operation, int64_t cell, GArray *taps)
{
    const Tesseract *layer = operation->parameters;
    pp_tesseract_scale scale = layer->scale;
    if (layer->kind == TESSERACT_MAXPOOL || layer->kind == TESSERACT_RECONFIG) {
        if (!tesseract_is_padding(operation, cell))
            forward_taps(layer, place_of(&layer->y, cell), taps);
        return;
    }
    Place at = place_of(&layer->x, cell);
    Place from = {at.n, at.y / scale.y, at.x / scale.x, at.c};
    if (layer->kind == TESSERACT_RECONFIG_BACKWARD)
        from.c += (at.x % scale.x * scale.y + at.y % scale.y) * layer->x.size[1];
    if (has_window(operation, from.n, from.y, from.x))
        add_tap(taps, &layer->y, from);
}

/* Reconfig's backward pass never writes these, so they hold whatever the buffer did. */
static bool is_left_over(const Operation *operation, int64_t cell)
{
    const Tesseract *layer = operation->parameters;
    Place at = place_of(&layer->x, cell);
    return at.y < image_size(operation, at.n, 0) && at.x < image_size(operation, at.n, 1) &&
           !has_window(operation, at.n, at.y / layer->scale.y, at.x / layer->scale.x);
}

void tesseract_elements(const Operation *operation, int output, Element *elements)
{
    TesseractKind kind = tesseract_of(operation)->kind;
    for (int64_t cell = 0; cell < operation->outputs[output]->cells; cell++) {
        if (kind == TESSERACT_MAXPOOL && !tesseract_is_padding(operation, cell))
            elements[cell].kind = ELEMENT_SELECTED;
        else if (kind == TESSERACT_RECONFIG_BACKWARD && is_left_over(operation, cell))
            elements[cell].kind = ELEMENT_UNJUDGED;
    }
}
