/* The Tesseract family: its two layers over a batch of images of different sizes. */
#ifndef OPERATION_TESSERACT_TESSERACT_H
#define OPERATION_TESSERACT_TESSERACT_H

#include "operation/family.h"
#include "poolproof/pool.h"
#include "poolproof/tesseract.h"

/* Tensors are [N, H, W, C]. The sizes are the last input, after a gradient's time steps. */
typedef enum {
    TESSERACT_MAXPOOL,
    TESSERACT_MAXPOOL_BACKWARD,
    TESSERACT_RECONFIG,
    TESSERACT_RECONFIG_BACKWARD,
} TesseractKind;

typedef struct {
    TesseractKind kind;
    pp_tesseract_scale scale;
    pp_pool_policy policy; /* Tesseract's, unless diagnosis is trying another */

    pp_shape x, y; /* planned: the layer's input and output, as [N, C, H, W] */
} Tesseract;

extern const Family tesseract_family;

Tesseract *tesseract_begin(Operation *operation, TesseractKind kind);

/* NULL if the operation is of another family. */
Tesseract *tesseract_of(const Operation *operation);

/* The input that holds each image's height and width; NULL if every image fills the batch. */
const Tensor *tesseract_sizes(const Operation *operation);

/* Whether a cell of y, numbered as the case's tensor has it, is padding. */
bool tesseract_is_padding(const Operation *operation, int64_t cell);

/* Whether some image has rows or columns that no window covers. */
bool tesseract_has_leftovers(const Operation *operation);

/* The family's `elements` and `taps`. */
void tesseract_elements(const Operation *operation, int output, Element *elements);
void tesseract_taps(const Operation *operation, int64_t cell, GArray *taps);

#endif
