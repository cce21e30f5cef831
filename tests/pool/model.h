/* A second implementation, written from spec/ and as naive as can be: it lists each window by
 * testing every cell of the plane. It knows the shape policies that draw_problem draws. */
#ifndef TESTS_POOL_MODEL_H
#define TESTS_POOL_MODEL_H

#include "tests/pool/problems.h"

pp_pool_geometry model_geometry(const pp_pool *pool, pp_shape input);

/* Each gives one cell of the output. */
double model_max(const problem *p, const tensor *x, int64_t cell, int64_t *index);
double model_average(const problem *p, const tensor *x, int64_t cell);
double model_lp(const problem *p, const tensor *x, int64_t cell);

/* AVG-ROUNDING, for a positive count. */
int64_t model_quotient(int32_t rounding, int64_t sum, int64_t count);

#endif
