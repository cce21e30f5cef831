/* The fast path: vector kernels for NCHW, NHWC and channel-blocked tensors.
 *
 * pp_fast_NAME takes a pp_fast and then the arguments of pp_NAME, and gives what pp_NAME gives,
 * refusals included. Only the sign and payload of a NaN that is computed may differ and, unless
 * pp_fast.exact is set, the order of a sum. Where no kernel covers a call, the reference computes
 * it. docs/fast-api.md lists the kernels. */
#ifndef POOLPROOF_FAST_H
#define POOLPROOF_FAST_H

#include <stdbool.h>
#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/pool.h"

PP_BEGIN_DECLS

#define PP_MAX_THREADS 256

/* The most cells in one plane of a channel-blocked input whose indices are wanted. */
#define PP_MAX_BLOCKED_PLANE INT32_MAX

/* The code that computes a call. Values are only ever appended. */
enum pp_path {
    PP_PATH_REFERENCE,
    PP_PATH_PORTABLE, /* the fast kernels, in plain C */
    PP_PATH_AVX2,
    PP_PATH_AVX512, /* F, BW, DQ and VL */
    PP_PATH_NEON,   /* on AArch64 */
};

/* Steers one call at a time, and records how it ran. Start from pp_fast_init. A call that is
 * refused records nothing. */
typedef struct pp_fast {
    int32_t wanted;  /* a pp_path; one that this processor lacks gives way to portable */
    int32_t taken;   /* recorded: the pp_path */
    int32_t threads; /* the most to use; 0 is 1. Results do not depend on it */
    int32_t exact;   /* nonzero: sums keep the reference's order, and so its bits */
    int32_t kernel;  /* recorded: the kernel, for pp_fast_kernel_name */
    int32_t dry_run; /* nonzero: a call is checked and recorded, but writes no tensor */

    /* Recorded: the bytes that the best kernel for this call and `threads` needs. Given fewer, the
     * call takes a slower kernel or the reference. A dry run asks for this size. */
    int64_t workspace_needed;
    int64_t workspace_bytes;
    void *workspace; /* of any alignment, and apart from the tensors; or NULL */

    int32_t reserved[6 - sizeof(void *) / 4]; /* zero */
} pp_fast;

/* Asks for the best path that this processor has, on one thread, without a workspace. */
/*@ requires fast: \valid(fast);
    assigns *fast; */
void pp_fast_init(pp_fast *fast);

/* Whether this build, on this processor, can take a pp_path. */
/*@ assigns \nothing; */
bool pp_fast_has_path(int32_t path);

/* "reference", "portable", "avx2", "avx512" or "neon"; NULL if there is no such pp_path. */
const char *pp_path_name(int32_t path);

/* Kernels are numbered from 0, which is "reference", and the name is NULL past the last. Names
 * last from one version to the next; the other numbers do not. */
const char *pp_fast_kernel_name(int32_t kernel);

/* False if the kernel sums in another order than the reference, or if there is no such kernel. */
bool pp_fast_kernel_is_exact(int32_t kernel);

/* Describes a buffer of `length` elements that holds `shape`, [N, C, spatial...], in blocks of 8 or
 * 16 channels: nChw8c or nChw16c. In memory that is [N, ceil(C / block), spatial..., block] without
 * gaps, and stride[1] steps from one block to the next.
 *
 * Only the fast path takes such a view. The lanes past C in the last block belong to the tensor: a
 * kernel may read and write them as if they were channels. The image tensors of a call, indices
 * included, have the same block. */
PP_MUST_CHECK pp_status pp_blocked_view_init(pp_view *view, const pp_shape *shape, int64_t block,
                                             int64_t length);

/* The elements in such a buffer, or -1 if the shape or block is refused. */
int64_t pp_blocked_length(const pp_shape *shape, int64_t block);

PP_MUST_CHECK pp_status pp_fast_max_pool_backward_f32(pp_fast *fast, const pp_pool *pool,
                                                      const pp_view *dy_view, const float *dy,
                                                      const pp_view *index_view,
                                                      const int64_t *indices,
                                                      const pp_view *dx_view, float *dx);

/* pp_fast_max_pool_f32, pp_fast_average_pool_i8, pp_fast_reorder_u8 and so on, as below. */
#define PP_TEMPLATE "poolproof/fast.h"
#define PP_TYPES (PP_F32 | PP_BYTES | PP_I64)
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#elif defined PP_T

#if PP_TYPE != PP_I64 /* which is for reordering indices */
PP_MUST_CHECK pp_status PP_NAME(pp_fast_max_pool)(pp_fast *fast, const pp_pool *pool,
                                                  const pp_view *x_view, const PP_T *x,
                                                  const pp_view *y_view, PP_T *y,
                                                  const pp_view *index_view, int64_t *indices);

PP_MUST_CHECK pp_status PP_NAME(pp_fast_average_pool)(pp_fast *fast, const pp_pool *pool,
                                                      const pp_view *x_view, const PP_T *x,
                                                      const pp_view *y_view, PP_T *y);
#endif

/* Copies each cell of x to y, which has the same shape and lies apart from it. Either view may be
 * plain, with any strides, or blocked. The lanes past C in the last block of y become 0. */
PP_MUST_CHECK pp_status PP_NAME(pp_fast_reorder)(pp_fast *fast, const pp_view *x_view,
                                                 const PP_T *x, const pp_view *y_view, PP_T *y);

#endif
