/* The terms in which every claim is written. docs/claims.md is a guide. */
#ifndef POOLPROOF_SPEC_TERMS_H
#define POOLPROOF_SPEC_TERMS_H

#include "poolproof/pool_attributes.h"
#include "poolproof/tensor.h"

/* Cells (tensors.md). A claim sees each tensor as [N, C, D, H, W]. The last axis is W, and an axis
 * that the tensor lacks has size 1. */

enum {
    PP_N,
    PP_C,
    PP_D,
    PP_H,
    PP_W
};

typedef struct pp_cell {
    int64_t n, c, d, h, w;
} pp_cell;

/*@ logic integer pp_axis(pp_view *v, integer a) = a < PP_D ? a : a + v->shape.rank - 5;
    logic boolean pp_has(pp_view *v, integer a) = a < PP_D ? a < v->shape.rank : 2 <= pp_axis(v, a);
    logic integer pp_size(pp_view *v, integer a) = pp_has(v, a) ? v->shape.size[pp_axis(v, a)] : 1;
    logic integer pp_stride(pp_view *v, integer a) = pp_has(v, a) ? v->stride[pp_axis(v, a)] : 0;

    predicate pp_inside(pp_view *v, pp_cell t) =
      0 <= t.n < pp_size(v, PP_N) && 0 <= t.c < pp_size(v, PP_C) &&
      0 <= t.d < pp_size(v, PP_D) && 0 <= t.h < pp_size(v, PP_H) && 0 <= t.w < pp_size(v, PP_W);
    logic integer pp_offset(pp_view *v, pp_cell t) =
      t.n * pp_stride(v, PP_N) + t.c * pp_stride(v, PP_C) +
      t.d * pp_stride(v, PP_D) + t.h * pp_stride(v, PP_H) + t.w * pp_stride(v, PP_W);
    logic integer pp_length(pp_view *v) = v == \null ? 0 : v->length; */

/* Windows (pool-shape.md, global-adaptive.md). `axis` counts spatial axes, and is negative for one
 * that the tensor lacks. I is the input's size. ACSL's / rounds toward zero. */

/*@ // POOL-SAME: T = (ceil(I / s) - 1) s + K - I.
    logic integer pp_total_pad(pp_pool *pool, integer axis, integer I) =
      \let k = pool->axis[axis].kernel; \let s = pool->axis[axis].stride;
      \let d = pool->policy.same_span == PP_SAME_SPAN_DILATED ? pool->axis[axis].dilation : 1;
      \let T = (I - 1) / s * s + ((k - 1) * d + 1) - I;
      T < 0 && pool->policy.same_total == PP_SAME_TOTAL_CLAMPED ? 0 : T;

    // b. SAME takes half of T, with the odd cell if it is `lower`.
    logic integer pp_pad_begin(pp_pool *pool, integer axis, integer I) =
      \let lower = pool->padding == PP_PADDING_SAME_LOWER &&
                   pool->policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS;
      \let T = pp_total_pad(pool, axis, I) + (lower ? 1 : 0);
      pool->padding == PP_PADDING_EXPLICIT ? pool->axis[axis].pad_begin
      : pool->padding == PP_PADDING_VALID ? 0
      : (T < 0 && pool->policy.same_total != PP_SAME_TOTAL_TRUNCATED ? T - 1 : T) / 2;

    // e.
    logic integer pp_pad_end(pp_pool *pool, integer axis, integer I) =
      pool->padding == PP_PADDING_EXPLICIT ? pool->axis[axis].pad_end
      : pool->padding == PP_PADDING_VALID ? 0
      : pp_total_pad(pool, axis, I) - pp_pad_begin(pool, axis, I);

    // Window o reads coordinate i. POOL-GLOBAL: always. POOL-ADAPTIVE: if [i, i + 1) overlaps
    // [o I / O, (o + 1) I / O). POOL-WINDOW: if i = o s - b + j d, for some 0 <= j < k.
    predicate pp_reads(pp_pool *pool, integer axis, integer I, integer o, integer i) =
      0 <= i < I && (axis < 0 || pool->windows == PP_WINDOWS_GLOBAL ||
        (pool->windows == PP_WINDOWS_ADAPTIVE
           ? (\let O = pool->axis[axis].output; i * O < (o + 1) * I && o * I < (i + 1) * O)
           : \exists integer j; 0 <= j < pool->axis[axis].kernel && i ==
               o * pool->axis[axis].stride - pp_pad_begin(pool, axis, I) +
               j * pool->axis[axis].dilation));

    // Cell t of the input x is in the window of output cell o.
    predicate pp_is_tap(pp_pool *pool, pp_view *x, pp_cell o, pp_cell t) =
      t.n == o.n && t.c == o.c &&
      pp_reads(pool, pp_axis(x, PP_D) - 2, pp_size(x, PP_D), o.d, t.d) &&
      pp_reads(pool, pp_axis(x, PP_H) - 2, pp_size(x, PP_H), o.h, t.h) &&
      pp_reads(pool, pp_axis(x, PP_W) - 2, pp_size(x, PP_W), o.w, t.w);

    // Tap a is visited before tap b.
    predicate pp_before(pp_pool *pool, pp_cell a, pp_cell b) =
      pool->policy.scan == PP_SCAN_COLUMN_MAJOR
        ? a.w < b.w || (a.w == b.w && (a.h < b.h || (a.h == b.h && a.d < b.d)))
        : a.d < b.d || (a.d == b.d && (a.h < b.h || (a.h == b.h && a.w < b.w))); */

#define PP_TEMPLATE "poolproof/spec/terms.h"
#define PP_TYPES PP_ALL_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* Elements and buffers, for each type PP_T. PP_NAME(pp_same) is pp_same_f32, and so on. */

/*@ // ACSL's == on floats compares real values. This is identity: it tells the zeros apart and
    // holds of a NaN. The provers have only one NaN, so it says nothing of a sign or a payload.
    type PP_NAME(pp_exact) = PP_NAME(pp_Exact)(PP_T);
    predicate PP_NAME(pp_same)(PP_T a, PP_T b) = PP_NAME(pp_Exact)(a) == PP_NAME(pp_Exact)(b);

    predicate PP_NAME(pp_readable)(PP_T *data, integer length) =
      \valid_read(data + (0 .. length - 1));
    predicate PP_NAME(pp_input)(pp_view *view, PP_T *data) =
      \valid_read(view) && PP_NAME(pp_readable)(data, view->length);
    predicate PP_NAME(pp_output)(pp_view *view, PP_T *data) =
      \valid_read(view) && \valid(data + (0 .. view->length - 1));
    predicate PP_NAME(pp_apart)(PP_T *a, integer a_length, PP_T *b, integer b_length) =
      \separated(a + (0 .. a_length - 1), b + (0 .. b_length - 1));
    // CALL-REFUSE
    predicate PP_NAME(pp_unchanged){Before, After}(PP_T *data, integer length) =
      \forall integer i; 0 <= i < length ==>
        PP_NAME(pp_same)(\at(data[i], Before), \at(data[i], After)); */

#endif
