/* The pooling and column layers of well-known networks. */
#include "generate/layer.h"

typedef struct {
    int64_t channels, depth, height, width, kernel, stride, pad;
    bool ceil_mode;
} NetworkRow;

static const NetworkRow pooling_rows[] = {
    {64, 16, 112, 112, 3, 2, 1, false}, /* ResNet's stem */
    {64, 16, 112, 112, 3, 2, 0, true},  /* GoogLeNet's stem */
    {96, 8, 55, 55, 3, 2, 0, false},    /* AlexNet */
    {256, 4, 27, 27, 3, 2, 0, true},    /* SqueezeNet */
    {64, 2, 224, 224, 2, 2, 0, false},  /* VGG */
    {256, 4, 75, 75, 2, 2, 0, true},    /* SSD */
    {192, 4, 35, 35, 3, 1, 1, false},   /* Inception's pooling branch */
    {768, 5, 17, 17, 5, 3, 0, false},   /* Inception's auxiliary head */
    {128, 16, 56, 56, 2, 2, 0, false},  /* DenseNet's transition, and C3D */
    {2048, 7, 7, 7, 7, 1, 0, false},    /* ResNet's head */
    {512, 5, 20, 20, 5, 1, 2, false},   /* YOLO's spatial pyramid */
    {512, 5, 20, 20, 9, 1, 4, false},   {512, 5, 20, 20, 13, 1, 6, false},
    {16, 3, 48, 1024, 3, 3, 0, false}, /* a line of text, for OCR */
};

/* Convolutions, which are often lowered to columns. */
static const NetworkRow column_rows[] = {
    {64, 4, 56, 56, 3, 1, 1, false},     /* ResNet's 3x3 */
    {3, 8, 224, 224, 7, 2, 3, false},    /* ResNet's stem */
    {128, 4, 32, 32, 4, 2, 1, false},    /* DCGAN's transposed convolution */
    {3, 16, 224, 224, 16, 16, 0, false}, /* a vision transformer's patches */
    {256, 4, 13, 13, 1, 1, 0, false},    /* YOLO's 1x1 */
};

/* The kernel is the size of the output. */
static const NetworkRow adaptive_rows[] = {
    {2048, 2, 7, 7, 1, 1, 0, false},   /* ResNet's head */
    {1280, 2, 10, 10, 1, 1, 0, false}, /* EfficientNet's head */
    {96, 4, 56, 56, 1, 1, 0, false},   /* squeeze and excitation */
    {512, 2, 14, 14, 7, 1, 0, false},  /* VGG's head on a large image */
    {256, 2, 13, 13, 6, 1, 0, false},  /* AlexNet's */
    {512, 2, 65, 65, 3, 1, 0, false},  /* PSPNet's pyramid */
    {512, 2, 65, 65, 6, 1, 0, false},
};

#define DEAL(draft, rows) (&(rows)[draft_deal(draft, G_N_ELEMENTS(rows))])

void set_network_layer(const Draft *draft, Layer *layer)
{
    unsigned traits = layer->traits;
    const NetworkRow *row = traits & (GLOBAL | ADAPTIVE) ? DEAL(draft, adaptive_rows)
                            : traits & COLUMNS           ? DEAL(draft, column_rows)
                                                         : DEAL(draft, pooling_rows);
    layer->channels = row->channels;
    layer->ceil_mode = row->ceil_mode && traits & HAS_CEIL;
    if (!(traits & HAS_PADS) && traits & HAS_SAME)
        layer->padding = row->pad ? PP_PADDING_SAME_UPPER : PP_PADDING_VALID;
    const int64_t sizes[] = {row->depth, row->height, row->width};
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t size = sizes[3 - layer->axes + axis];
        layer->size[axis] = size;
        layer->output[axis] = layer->kernel[axis] = MIN(row->kernel, size);
        layer->stride[axis] = traits & TILED ? layer->kernel[axis] : row->stride;
        layer->dilation[axis] = 1;
        if (traits & HAS_PADS)
            layer->begin[axis] = layer->end[axis] = MIN(row->pad, layer->kernel[axis] / 2);
    }
}
