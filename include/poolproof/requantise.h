/* Max and average pooling of integers whose output has its own scale and zero point.
 * spec/requantise.md has the formulas. */
#ifndef POOLPROOF_REQUANTISE_H
#define POOLPROOF_REQUANTISE_H

#include <stdint.h>

#include "poolproof/pool.h"

PP_BEGIN_DECLS

enum pp_requantise_rule {
    PP_RULE_QUANTISATION_SCALE = 150, /* a scale is not a positive normal float */
};

/* How the pooled value, in steps of the output, becomes an integer. */
enum pp_requantise_rounding {
    PP_REQUANTISE_EVEN,        /* ONNX: to nearest, halves to even; then the zero point is added */
    PP_REQUANTISE_EVEN_STORED, /* ONNX Runtime: the zero point is added first */
    PP_REQUANTISE_TWICE,       /* TFLite: a 32-bit multiplier and a shift, each of which rounds */
};

/* A stored q stands for (q - zero point) * scale. The zero points are the pp_pool's. */
typedef struct pp_requantisation {
    float input_scale, output_scale;
    int32_t rounding;    /* a pp_requantise_rounding */
    int32_t reserved[5]; /* zero */
} pp_requantisation;

/* pp_requantised_max_pool_i8, pp_requantised_average_pool_u16 and so on. */
#define PP_TEMPLATE "poolproof/typed/pool_requantised.h"
#define PP_TYPES PP_REQUANTISED_TYPES
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
