/* The interface between poolproof and a kernel under test. A plugin defines poolproof_plugin, and
 * links nothing of ours. docs/plugins.md has an example.
 *
 * Within a version, enums and structs only grow. A plugin answers PP_PLUGIN_UNSUPPORTED to a kind
 * or a type that it does not know. */
#ifndef POOLPROOF_PLUGIN_H
#define POOLPROOF_PLUGIN_H

#include <stdint.h>

#include "poolproof/columns.h"
#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/roi.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

#define PP_PLUGIN_VERSION 1

/* Each is the library's function of that name. For a gradient, the input is dy and the output dx. */
enum pp_plugin_kind {
    PP_PLUGIN_MAX_POOL,
    PP_PLUGIN_AVERAGE_POOL,
    PP_PLUGIN_LP_POOL,
    PP_PLUGIN_MAX_UNPOOL,
    PP_PLUGIN_MAX_POOL_BACKWARD,
    PP_PLUGIN_AVERAGE_POOL_BACKWARD,
    PP_PLUGIN_ROI_POOL,
    PP_PLUGIN_ROI_POOL_BACKWARD,
    PP_PLUGIN_IM2COL,
    PP_PLUGIN_COL2IM, /* under PP_COLUMNS_ACCUMULATE, the output holds the image to add to */
    /* The output has a scale and zero point of its own. Counted padding stands for a real 0. */
    PP_PLUGIN_REQUANTIZED_MAX_POOL,
    PP_PLUGIN_REQUANTIZED_AVERAGE_POOL,
};

enum pp_plugin_type {
    PP_PLUGIN_FLOAT32,
    PP_PLUGIN_FLOAT64,
    PP_PLUGIN_FLOAT16,
    PP_PLUGIN_BFLOAT16,
    PP_PLUGIN_INT8,
    PP_PLUGIN_UINT8,
    PP_PLUGIN_INT32, /* indices and image numbers have this or the next */
    PP_PLUGIN_INT64,
    PP_PLUGIN_INT16,
    PP_PLUGIN_UINT16,
    PP_PLUGIN_FLOAT8_E4M3FN,
    PP_PLUGIN_FLOAT8_E5M2,
};

enum pp_plugin_answer {
    PP_PLUGIN_DONE,        /* every cell that the definition gives a value has been written */
    PP_PLUGIN_UNSUPPORTED, /* this kernel does not do that */
    PP_PLUGIN_REJECTED,    /* this kernel holds the call to be invalid */
};

/* Images are [N, C, spatial...] without gaps, in the plugin's layout. Boxes, image numbers and
 * columns are row-major. If the profile lists the feature "strides", an input may instead be any
 * view: `data` is its first cell, and `view.length` ends at its last. */
typedef struct pp_plugin_tensor {
    void *data;   /* NULL if the call has no such tensor; aligned as the profile demands */
    int32_t type; /* a pp_plugin_type */
    int32_t reserved[3];
    pp_view view;
} pp_plugin_tensor;

/* A stored value q stands for (q - zero_point) * scale. All is zero for floating-point input. */
typedef struct pp_plugin_quantization {
    float input_scale, output_scale; /* 1 where the case gives none */
    int32_t input_zero_point, output_zero_point;
    /* multiplier * 2^(shift - 31) is input_scale / output_scale, divided in double and rounded to
     * a multiplier from 2^30 to 2^31 - 1, as by TFLite's QuantizeMultiplier. No count of taps is
     * in it. Both are 0 for a quotient below 2^-32. */
    int32_t multiplier, shift;
    int32_t activation_min, activation_max; /* stored values; the type's range without a clamp */
    int32_t reserved[4];
} pp_plugin_quantization;

/* A valid operation with nothing left to infer. Padding is explicit, a global window is a sliding
 * one, and the output's shape says how many windows there are. */
typedef struct pp_plugin_call {
    int32_t kind; /* a pp_plugin_kind */
    int32_t scratch_size;
    void *scratch; /* dirty on entry; NULL if its size is 0 */
    const pp_plugin_quantization *quantization;
    /* With the feature "instance": 1 if the call is for the kernel object that served the last one.
     * Sizes, pads that follow from them, data and addresses may differ. Otherwise 0. */
    int32_t continues;
    int32_t reserved[5 - 2 * sizeof(void *) / sizeof(int32_t)];
    const pp_pool *pool; /* one of these three is set */
    const pp_roi *roi;
    const pp_columns *columns;
    pp_plugin_tensor input, output;
    pp_plugin_tensor indices; /* written by max and ROI pooling; read by unpooling and gradients */
    pp_plugin_tensor boxes;
    pp_plugin_tensor images; /* where the boxes do not hold their image numbers */
} pp_plugin_call;

typedef struct pp_plugin {
    int32_t interface_version; /* PP_PLUGIN_VERSION */
    int32_t layout;            /* a pp_layout */
    const char *name, *version;
    const char *profile;                        /* JSON, as in a profile file; may be NULL */
    int32_t (*run)(const pp_plugin_call *call); /* returns a pp_plugin_answer */

    /* May be NULL. The bytes of scratch that `run` needs; asked before each call, supported or not. */
    int32_t (*scratch_size)(const pp_plugin_call *call);

    /* May be NULL. Shape inference for max, average and Lp pooling; returns a pp_plugin_answer.
     * The call has a kind, the input's type and shape, and `pool` as the framework states it, which
     * may be invalid. `geometry` comes with the output's rank, N and C: set its spatial sizes and
     * pad_begin. `run` then gets those pads. */
    int32_t (*shape)(const pp_plugin_call *call, pp_pool_geometry *geometry);

    const void *reserved[6]; /* NULL */
} pp_plugin;

#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
extern const pp_plugin poolproof_plugin;

PP_END_DECLS

#endif
