/* What ONNX's tables of operators share. */
#ifndef DIALECTS_ONNX_ONNX_H
#define DIALECTS_ONNX_ONNX_H

#include "generate/layer.h"

#define ONNX .dialect = "onnx", .framework = "ONNX"

/* An entry of `later`. */
#define ADDS_BFLOAT16 22, DTYPE_BIT(DTYPE_BFLOAT16)

/* Writes "pads": all beginnings, then all ends. */
void onnx_set_pads(Draft *draft, Case *test, const Layer *layer);

/* Defines the `apply` of a convention that sets one field of `operation`. */
#define SETTER(name, field, value)                                                                 \
    static void name(Operation *operation)                                                         \
    {                                                                                              \
        (field) = (value);                                                                         \
    }

/* What the text leaves open about pooling. */
extern const Question *const onnx_pooling_questions[];
void classify_onnx_pooling(Operation *operation, const Case *test);

#endif
