/* The library's entry points, chosen by the type of the first tensor. */
#ifndef TESTS_POOL_CALLS_H
#define TESTS_POOL_CALLS_H

#include "tests/support/tensors.h"

pp_pool pool_of(int32_t dialect);

/* The shape of the result; the test fails if it is refused. */
pp_shape pooled_shape(const pp_pool *pool, pp_shape input);

/* `indices` may be NULL. */
pp_status max_pool(const pp_pool *pool, const tensor *x, const tensor *y, const tensor *indices);
pp_status average_pool(const pp_pool *pool, const tensor *x, const tensor *y);
pp_status lp_pool(const pp_pool *pool, const tensor *x, const tensor *y);
pp_status max_unpool(const pp_pool *pool, const tensor *x, const tensor *indices, const tensor *y);

/* The 16-bit floats get exactly the workspace that the header asks for. */
pp_status max_backward(const pp_pool *pool, const tensor *dy, const tensor *indices,
                       const tensor *dx);
pp_status average_backward(const pp_pool *pool, const tensor *dy, const tensor *dx);
pp_status lp_backward(const pp_pool *pool, const tensor *x, const tensor *dy, const tensor *dx);

#endif
