#include "tests/fast/pooling_trial.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/pool/calls.h"

#define FAST_CALL(type, name, ...)                                                                 \
    ((type) == F32  ? name##_f32(__VA_ARGS__)                                                      \
     : (type) == I8 ? name##_i8(__VA_ARGS__)                                                       \
                    : name##_u8(__VA_ARGS__))

/* For each window, in double precision: see spec/tolerance.md. */
typedef struct sums {
    tensor mean, mean_magnitude, magnitude, terms;
} sums;

typedef struct pooling {
    reduction reduction;
    const pp_pool *pool;
    const tensor *x;
    sums *sums; /* made when first needed */
} pooling;

pp_status fast_pooling(pp_fast *fast, reduction r, const pp_pool *pool, const tensor *tensors)
{
    tensor x = tensors[0], y = tensors[1];
    if (r == AVERAGE)
        return FAST_CALL(x.type, pp_fast_average_pool, fast, pool, ARGS(x), ARGS(y));
    return FAST_CALL(x.type, pp_fast_max_pool, fast, pool, ARGS(x), ARGS(y),
                     OPTIONAL_ARGS(tensors[2]));
}

static pp_status call(pp_fast *fast, const tensor *placed, const void *context)
{
    const pooling *p = context;
    return fast_pooling(fast, p->reduction, p->pool, placed);
}

static tensor averages(const pp_pool *pool, const tensor *x)
{
    tensor y = new_tensor(F64, pooled_shape(pool, x->view.shape), ROW_MAJOR);
    assert_ok(average_pool(pool, x, &y));
    return y;
}

static sums sums_of(pp_pool pool, const tensor *x)
{
    pool.clamp = 0;
    tensor wide = converted(x, F64);
    double *values = wide.data;
    sums made = {.mean = averages(&pool, &wide)};
    for (int64_t cell = 0; cell < wide.cells; cell++)
        values[cell] = fabs(values[cell]);
    made.mean_magnitude = averages(&pool, &wide);
    pool.divisor_override = 1;
    made.magnitude = averages(&pool, &wide);
    for (int64_t cell = 0; cell < wide.cells; cell++)
        values[cell] = values[cell] != 0;
    made.terms = averages(&pool, &wide);
    return made;
}

static double clamped(const pp_pool *pool, double value)
{
    return pool->clamp ? fmin(fmax(value, pool->clamp_low), pool->clamp_high) : value;
}

/* TOL-SUM, TOL-OUTPUT and TOL-OVERFLOW. The drawn values do not underflow. */
static bool is_within_the_bound(const void *context, int64_t cell, double value)
{
    const pooling *p = context;
    if (!p->sums->mean.data)
        *p->sums = sums_of(*p->pool, p->x);
    double mean = get(&p->sums->mean, cell);
    double growth = expm1((get(&p->sums->terms, cell) + 5) * FLT_EPSILON / 2);
    if (!(get(&p->sums->magnitude, cell) * (1 + growth) <= FLT_MAX) &&
        (isnan(value) || (!isnan(mean) && (value == clamped(p->pool, INFINITY) ||
                                           value == clamped(p->pool, -INFINITY)))))
        return true;
    double error = growth * fabs(get(&p->sums->mean_magnitude, cell));
    return isfinite(mean) && clamped(p->pool, mean - error) <= value &&
           value <= clamped(p->pool, mean + error);
}

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

const char *pooling_description(const pp_pool *pool, const tensor *x)
{
    static char text[800];
    const pp_shape *shape = &x->view.shape;
    const pp_pool_policy *policy = &pool->policy;
    snprintf(text, sizeof text, "%s", x->type == F32 ? "f32" : x->type == I8 ? "i8" : "u8");
    for (int axis = 0; axis < shape->rank; axis++)
        APPEND(text, "%c%d", axis ? 'x' : ' ', (int)shape->size[axis]);
    for (const pp_pool_axis *axis = pool->axis; axis < pool->axis + shape->rank - 2; axis++)
        APPEND(text, " [k%d s%d d%d p%d,%d o%d]", (int)axis->kernel, (int)axis->stride,
               (int)axis->dilation, (int)axis->pad_begin, (int)axis->pad_end, (int)axis->output);
    APPEND(text, " windows %d padding %d ceil_mode %d count_padding %d divisor %d clamp %d",
           (int)pool->windows, (int)pool->padding, (int)pool->ceil_mode, (int)pool->count_padding,
           (int)pool->divisor_override, (int)pool->clamp);
    APPEND(text, " nan %d tie %d start %d scan %d index %d no_index %d", (int)policy->nan,
           (int)policy->tie, (int)policy->start, (int)policy->scan, (int)policy->index,
           (int)policy->no_index);
    APPEND(text, " padded_divisor %d division %d empty_average %d integer_rounding %d",
           (int)policy->padded_divisor, (int)policy->division, (int)policy->empty_average,
           (int)policy->integer_rounding);
    return text;
}

void try_pooling(reduction r, const pp_pool *pool, const tensor *x)
{
    pp_shape shape = pooled_shape(pool, x->view.shape);
    tensor y = new_tensor(x->type, shape, ROW_MAJOR);
    tensor found = new_tensor(I64, shape, ROW_MAJOR);
    const tensor *indices = r == MAX_WITH_INDICES ? &found : NULL;
    assert_ok(r == AVERAGE ? average_pool(pool, x, &y) : max_pool(pool, x, &y, indices));
    run_trial(&(trial){
        .call = call,
        .context = &(pooling){r, pool, x, &(sums){.mean.data = NULL}},
        .operands = {{.before = x},
                     {.after = &y, .computes_nans = r == AVERAGE},
                     {.after = indices}},
        .tolerates = r == AVERAGE && x->type == F32 ? is_within_the_bound : NULL,
        .description = pooling_description(pool, x),
    });
}

void try_drawn_pooling(reduction r, const pp_pool *pool, element_type type, pp_shape shape)
{
    tensor x = new_tensor(type, shape, ROW_MAJOR);
    fill_drawn(&x);
    try_pooling(r, pool, &x);
    free_tensors();
}
