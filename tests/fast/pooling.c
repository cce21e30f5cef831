/* Max and average pooling over drawn shapes. Each test runs for every type and reduction. */
#include "tests/fast/pooling_trial.h"
#include "tests/pool/calls.h"
#include "tests/support/random.h"

#define ONE_OF(...) ((int64_t[]){__VA_ARGS__}[draw(0, COUNT_OF(((int64_t[]){__VA_ARGS__})) - 1)])

enum {
    WIDEST_FLOATS = 16, /* in a vector */
    WIDEST_BYTES = 64,
};

typedef struct variant {
    element_type type;
    reduction reduction;
    int64_t effort; /* floats have the most kernels, and the most to get wrong */
} variant;

static const variant variants[] = {
    {F32, MAX, 4}, {F32, AVERAGE, 3}, {F32, MAX_WITH_INDICES, 3},
    {I8, MAX, 1},  {I8, AVERAGE, 1},  {I8, MAX_WITH_INDICES, 1},
    {U8, MAX, 1},  {U8, AVERAGE, 1},  {U8, MAX_WITH_INDICES, 1},
};

static int64_t widest(const variant *v)
{
    return v->type == F32 ? WIDEST_FLOATS : WIDEST_BYTES;
}

/* Half keep ONNX's policies, since kernels are specialised for the usual ones. */
static pp_pool drawn_pool(const variant *v)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    if (draw(0, 1)) {
        pp_pool drawn = draw_problem(1).pool;
        pool.policy = drawn.policy;
        pool.ceil_mode = drawn.ceil_mode;
        pool.divisor_override = drawn.divisor_override;
        draw_quantisation(&pool, v->type);
    }
    pool.count_padding = (int32_t)draw(0, 1);
    return pool;
}

static void try_shape(const variant *v, const pp_pool *pool, pp_shape shape)
{
    try_drawn_pooling(v->reduction, pool, v->type, shape);
}

static pp_pool_axis sliding(int64_t kernel, int64_t stride, int64_t pad)
{
    return (pp_pool_axis){kernel, stride, 1, pad, draw(0, 3) ? pad : draw(0, kernel - 1), 0};
}

/* Every kind of window, padding and policy, from one channel to two vectors and a tail. */
LOOP_TEST(any_attributes, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(100 + (uint64_t)_i);
    for (int64_t round = 0; round < thinned(70 * v->effort); round++) {
        problem p = draw_problem(1 + round * (v->type == F32 ? 1 : 17) % (2 * widest(v) + 3));
        draw_quantisation(&p.pool, v->type);
        try_shape(v, &p.pool, p.input);
    }
}

LOOP_TEST(every_dialect, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(200 + (uint64_t)_i);
    for (int32_t dialect = 0; pp_pool_dialect_name(dialect); dialect++) {
        pp_pool pool = pool_of(dialect);
        pool.axis[0] = pool.axis[1] = (pp_pool_axis){3, 2, 1, 1, 1, 0};
        try_shape(v, &pool, SHAPE(2, draw(1, 19), 5, 2 * draw(2, 20) + 1));
    }
}

/* The square windows of networks, on rows from one cell to several vectors. */
LOOP_TEST(usual_windows, 0, COUNT_OF(variants))
{
    static const struct {
        int64_t kernel, stride;
    } windows[] = {{2, 2}, {3, 2}, {3, 1}, {3, 3}, {2, 1}, {1, 1}, {1, 2}, {4, 2}, {4, 4}, {5, 3}};
    const variant *v = &variants[_i];
    draw_seed(300 + (uint64_t)_i);
    for (int64_t round = 0; round < thinned(60 * v->effort); round++) {
        pp_pool pool = drawn_pool(v);
        int64_t choice = draw(0, draw(0, 2) ? 3 : COUNT_OF(windows) - 1);
        int64_t kernel = windows[choice].kernel, pad = draw(0, kernel / 2);
        for (int axis = 0; axis < PP_MAX_KERNEL_AXES; axis++)
            pool.axis[axis] = sliding(kernel, windows[choice].stride, pad);
        int64_t width = kernel + draw(0, ONE_OF(1, 2, 5) * widest(v));
        int64_t channels = width > widest(v) ? ONE_OF(1, 2, 3, 5, 17) : draw(1, 70);
        if (round % 8 == 0)
            try_shape(v, &pool, SHAPE(draw(1, 2), channels, width));
        else if (round % 8 == 1)
            try_shape(v, &pool,
                      SHAPE(1, 1 + channels % 19, kernel + draw(0, 2), kernel + 2, width));
        else
            try_shape(v, &pool, SHAPE(ONE_OF(1, 1, 2), channels, kernel + draw(0, 7), width));
    }
}

/* Windows that overlap almost wholly, and may be larger than the plane. */
LOOP_TEST(large_windows, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(400 + (uint64_t)_i);
    for (int64_t round = 0; round < thinned(15 * v->effort); round++) {
        pp_pool pool = drawn_pool(v);
        pp_shape shape = SHAPE(1, ONE_OF(1, 2, 3, 9, 17), 0, 0);
        int64_t kernel = draw(4, 17);
        for (int axis = 0; axis < 2; axis++) {
            kernel = draw(0, 3) ? kernel : draw(1, 17);
            int64_t pad = draw(0, 3) ? kernel / 2 : draw(0, kernel - 1);
            pp_pool_axis a = pool.axis[axis] = sliding(kernel, draw(0, 7) ? 1 : 2, pad);
            int64_t least = kernel - a.pad_begin - a.pad_end;
            int64_t most = axis == 0 ? 14 : shape.size[1] < 4 ? 70 : 22;
            shape.size[2 + axis] = (least > 1 ? least : 1) + draw(0, most);
        }
        try_shape(v, &pool, shape);
    }
}

LOOP_TEST(global_windows, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(500 + (uint64_t)_i);
    for (int64_t round = 0; round < thinned(25 * v->effort); round++) {
        pp_pool pool = drawn_pool(v);
        pool.windows = PP_WINDOWS_GLOBAL;
        pp_shape shape = SHAPE(draw(1, 2), draw(1, ONE_OF(20, 20, 150)), 0, 0, 0);
        shape.rank = ONE_OF(3, 4, 4, 5);
        for (int axis = 2; axis < shape.rank; axis++)
            shape.size[axis] = draw(1, shape.rank == 3 ? 140 : shape.rank == 4 ? 14 : 5);
        try_shape(v, &pool, shape);
    }
}

/* Past the sizes at which a kernel cuts a row, a plane or the channels into tiles. */
LOOP_TEST(long_axes, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(600 + (uint64_t)_i);
    for (int64_t round = 0; round < thinned(4 * v->effort); round++) {
        pp_pool pool = drawn_pool(v);
        int64_t kernel = ONE_OF(2, 3, 3, 5), stride = kernel == 5 ? 1 : draw(1, kernel);
        pool.axis[0] = pool.axis[1] = sliding(kernel, stride, (kernel - 1) / 2);
        pool.windows = draw(0, 5) ? PP_WINDOWS_SLIDING : PP_WINDOWS_GLOBAL;
        const int64_t shapes[][3] = {{2, 5, 1100}, {2, 600, 9}, {530, 5, 5}, {2, 70, 70}};
        const int64_t *size = shapes[round % COUNT_OF(shapes)];
        try_shape(v, &pool, SHAPE(1, size[0], size[1], size[2] + draw(0, size[2] / 2)));
    }
}

/* AVG-LONG: global, adaptive and sliding windows, some of which hold only padding. */
LOOP_TEST(long_sums, 0, 6)
{
    static const int64_t channels[] = {1, 3, 6, 27};
    const variant *v = &variants[1];
    draw_seed(800 + (uint64_t)_i);
    pp_pool pool = drawn_pool(v);
    pool.policy.scan = _i / 3 % 2;
    pool.windows = _i % 3;
    pool.axis[0] = (pp_pool_axis){60, 61, 1, 1, _i == 0 ? 125 : 60, 1};
    pool.axis[1] = (pp_pool_axis){70, 9, _i == 3 ? 2 : 1, 4, 65, 2};
    try_shape(v, &pool, SHAPE(_i == 0 ? 2 : 1, channels[_i % COUNT_OF(channels)], 63, 131));
}

LOOP_TEST(empty_tensors, 0, COUNT_OF(variants))
{
    const variant *v = &variants[_i];
    draw_seed(700 + (uint64_t)_i);
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0] = pool.axis[1] = (pp_pool_axis){3, 1, 1, 0, 0, 0};
    try_shape(v, &pool, SHAPE(0, 3, 4, 4));
    try_shape(v, &pool, SHAPE(1, 0, 4, 4));
    try_shape(v, &pool, SHAPE(1, 3, 2, 4));
    try_shape(v, &pool, SHAPE(1, 3, 4, 2));
}
