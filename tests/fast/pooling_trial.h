/* Max and average pooling as trials. */
#ifndef TESTS_FAST_POOLING_TRIAL_H
#define TESTS_FAST_POOLING_TRIAL_H

#include "tests/fast/trial.h"
#include "tests/pool/problems.h"

typedef enum reduction {
    MAX,
    AVERAGE,
    MAX_WITH_INDICES,
} reduction;

/* The tensors are x, y and the indices, whose data may be NULL. */
pp_status fast_pooling(pp_fast *fast, reduction r, const pp_pool *pool, const tensor *tensors);

/* `x` is row-major. */
void try_pooling(reduction r, const pp_pool *pool, const tensor *x);

/* The same on drawn data. It frees every tensor. */
void try_drawn_pooling(reduction r, const pp_pool *pool, element_type type, pp_shape shape);

/* The shape, attributes and policies, for a failure's message. It lasts until the next call. */
const char *pooling_description(const pp_pool *pool, const tensor *x);

#endif
