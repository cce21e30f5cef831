/* Max, average and Lp pooling over sliding, global or adaptive windows; max-unpool; gradients.
 * Tensors are [N, C, spatial...]. spec/ has the formulas. */
#ifndef POOLPROOF_POOL_H
#define POOLPROOF_POOL_H

#include <stdint.h>

#include "poolproof/element.h"
#include "poolproof/linkage.h"
#include "poolproof/pool_attributes.h"
#include "poolproof/status.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

/* In these, pp_status.axis counts spatial axes. */
enum pp_pool_rule {
    PP_RULE_KERNEL = 100,             /* kernel < 1 */
    PP_RULE_STRIDE = 101,             /* stride < 1 */
    PP_RULE_DILATION = 102,           /* dilation < 1 */
    PP_RULE_PAD_LOW = 103,            /* a pad is below the dialect's limit */
    PP_RULE_PAD_HIGH = 104,           /* a pad is above it */
    PP_RULE_NO_WINDOW = 105,          /* the kernel does not fit the padded input */
    PP_RULE_EXACT_FIT = 106,          /* PP_FIT_EXACT */
    PP_RULE_KERNEL_FIT = 107,         /* PP_FIT_KERNEL */
    PP_RULE_DILATION_FIT = 108,       /* PP_FIT_DILATION */
    PP_RULE_ADAPTIVE_SIZE = 109,      /* a negative adaptive output size */
    PP_RULE_WINDOW_NUMBER = 110,      /* pp_pool_span was asked for a window that does not exist */
    PP_RULE_EXPONENT = 111,           /* the exponent is zero or NaN */
    PP_RULE_ZERO_POINT = 112,         /* a zero point is outside the element type */
    PP_RULE_INTEGER_TAPS = 113,       /* an integer average over more than PP_MAX_INTEGER_TAPS */
    PP_RULE_INDEX = 114,              /* an index is outside the tensor */
    PP_RULE_INDEX_FORWARD_ONLY = 115, /* the index convention does not identify a cell */
    PP_RULE_UNPOOL_SIZE = 116,        /* max-unpool's output is too small */
    PP_RULE_POOL_EXTENT = 117,        /* a size, span, stride or pad is above PP_MAX_POOL_EXTENT */
};

/* 2^59. Below it, no sum of sizes, pads and spans on an axis can overflow. */
#define PP_MAX_POOL_EXTENT 0x800000000000000

/* Past this, the 32-bit sums of the systems that we reproduce can overflow. */
#define PP_MAX_INTEGER_TAPS 8388608

/* What shape inference finds. */
typedef struct pp_pool_geometry {
    pp_shape output;
    int64_t pad_begin[PP_MAX_SPATIAL_AXES]; /* automatic padding resolved */
    int64_t pad_end[PP_MAX_SPATIAL_AXES];
    int64_t reserved[4];
} pp_pool_geometry;

/* One window along one axis. It reads coordinates first + j * step for 0 <= j < count. */
typedef struct pp_span {
    int64_t first, count, step;
    int64_t padded; /* taps before the end of the end pad; below 1 if the window starts past it */
    int64_t taps;   /* all taps, wherever they fall */
} pp_span;

#include "poolproof/spec/clamp.h"
#include "poolproof/spec/indices.h"
#include "poolproof/spec/pool-rows.h"
#include "poolproof/spec/pool-shape.h"
#include "poolproof/spec/pool-span.h"

#include "poolproof/spec/pool-allowed.h"

/* Takes the policies and defaults of a pp_pool_dialect: sliding windows, kernel, stride and
 * dilation 1, no pads, exponent 2, and the system's own ceil_mode, count_padding and clamp. */
/*@ requires pool: \valid(pool);
    assigns *pool;
    ensures accepts: \result.rule == PP_OK <==> PP_POOL_ONNX <= dialect <= PP_POOL_OPENVINO_ADAPTIVE;
    ensures refusal_keeps_pool: \result.rule != PP_OK ==> *pool == \old(*pool);
    ensures row: \result.rule == PP_OK ==> pp_is_row(pool->policy, dialect) &&
      pool->ceil_mode == pp_default_ceil_mode(dialect) && pool->clamp == pp_default_clamp(dialect) &&
      pool->count_padding == pp_default_count_padding(dialect);
    ensures defaults: \result.rule == PP_OK ==> pp_has_defaults(*pool); */
PP_MUST_CHECK pp_status pp_pool_init(pp_pool *pool, int32_t dialect);

/* Shape inference, for ranks 3 to PP_MAX_RANK. */
/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> pp_pool_shape_allowed{Pre}(pool, input);
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures planes: \result.rule == PP_OK ==> geometry->output.rank == \old(input->rank) &&
      geometry->output.size[0] == \old(input->size[0]) &&
      geometry->output.size[1] == \old(input->size[1]);
    ensures axes: \result.rule == PP_OK ==>
      pp_axes_shaped{Pre}(pool, input, *geometry, \old(input->rank) - 2); */
PP_MUST_CHECK pp_status pp_pool_shape(const pp_pool *pool, const pp_shape *input,
                                      pp_pool_geometry *geometry);

/* Where window number `window` of a spatial axis lies. */
/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires span: \valid(span);
    assigns *span;
    ensures accepts: \result.rule == PP_OK <==> \old(\let axes = input->rank - 2;
      \let I = input->size[2 + axis]; pp_legal_planes(pool, input) && 0 <= axis < axes &&
      pp_axis_allowed(pool, axes, axis, I) &&
      \forall integer O; pp_axis_size(pool, axes, axis, I, O) ==> 0 <= window < O);
    ensures refusal_keeps_span: \result.rule != PP_OK ==> *span == \old(*span);
    ensures span: \result.rule == PP_OK ==>
      pp_is_span{Pre}(pool, axis, \old(input->size[2 + axis]), window, *span); */
PP_MUST_CHECK pp_status pp_pool_span(const pp_pool *pool, const pp_shape *input, int32_t axis,
                                     int64_t window, pp_span *span);

/* Max-unpool's default output shape: (I - 1) s + k - b - e on each spatial axis. */
/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_legal_planes(pool, input) &&
      \forall integer axis; 0 <= axis < input->rank - 2 ==>
        pp_has_default_size(pool->axis[axis], input->size[2 + axis]));
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output);
    ensures planes: \result.rule == PP_OK ==> output->rank == \old(input->rank) &&
      output->size[0] == \old(input->size[0]) && output->size[1] == \old(input->size[1]);
    ensures axes: \result.rule == PP_OK ==> \forall integer axis; 0 <= axis < output->rank - 2 ==>
      output->size[2 + axis] == \old(pp_default_size(pool->axis[axis], input->size[2 + axis])); */
PP_MUST_CHECK pp_status pp_max_unpool_shape(const pp_pool *pool, const pp_shape *input,
                                            pp_shape *output);

/* pp_max_pool_f32, pp_average_pool_u8, pp_max_unpool_f16 and so on. */
#define PP_TEMPLATE "poolproof/typed/pool_forward.h"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#include "poolproof/spec/lp-formula.h"

/* pp_lp_pool_f32 and so on. */
#define PP_TEMPLATE "poolproof/typed/pool_lp.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

/* pp_max_pool_backward_f32, pp_average_pool_backward_f64, pp_lp_pool_backward_f32 and so on. */
#define PP_TEMPLATE "poolproof/typed/pool_backward.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

/* The same for the 16-bit floats, which sum in a workspace. */
#define PP_TEMPLATE "poolproof/typed/pool_backward_half.h"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
