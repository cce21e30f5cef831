/* The limits of the blocked kernels, which drawn shapes seldom reach. */
#include <math.h>

#include "tests/fast/pooling_trial.h"
#include "tests/pool/calls.h"
#include "tests/support/random.h"

static const element_type types[] = {F32, I8, U8};

/* One to three rounds on each axis, several strips and tiles, strides, and pads of any sign. */
LOOP_TEST(doubling, 0, COUNT_OF(types))
{
    draw_seed(800 + (uint64_t)_i);
    for (int round = 0; round < thinned(types[_i] == F32 ? 24 : 6); round++) {
        pp_pool pool = pool_of(round % 2 ? PP_POOL_ONNX : PP_POOL_DARKNET);
        pool.policy.pad_limit = PP_PAD_LIMIT_SIGNED;
        draw_quantisation(&pool, types[_i]);
        bool wide = round % 3 == 0;
        pp_shape shape = SHAPE(1, wide ? 2 : types[_i] == F32 ? 19 : 67, 0, 0);
        for (int axis = 0; axis < 2; axis++) {
            int64_t kernel = draw(7, wide ? 28 : 10);
            int64_t stride = kernel > 9 ? draw(1, 2) : 1;
            pool.axis[axis] = (pp_pool_axis){kernel, stride, 1, draw(-1, kernel), draw(0, 4), 0};
            shape.size[2 + axis] = kernel + (wide && axis == 1 ? draw(70, 140) : draw(7, 9));
        }
        try_drawn_pooling(MAX, &pool, types[_i], shape);
    }
}

/* Each pair of pads, columns of every height down to none, and pixels of part of a vector to many. */
TEST(sliding_sums)
{
    draw_seed(820);
    for (int round = 0; round < 24; round++) {
        pp_pool pool = pool_of(round % 3 ? PP_POOL_ONNX : PP_POOL_OPENVINO);
        pool.count_padding = (int32_t)draw(0, 1);
        pool.clamp = round % 5 == 0;
        pool.clamp_low = -0.25F;
        pool.clamp_high = 0.5F;
        pool.axis[0] = (pp_pool_axis){draw(3, 4), draw(1, 2), draw(1, 2), draw(0, 4), 3, 0};
        pool.axis[1] = (pp_pool_axis){3, 1, 1, round % 2, round / 2 % 2, 0};
        int64_t channels = round < 16 ? draw(2, 20) : draw(64, 150);
        try_drawn_pooling(AVERAGE, &pool, F32, SHAPE(draw(1, 2), channels, draw(4, 8), draw(3, 9)));
    }
}

/* Pixels wide enough for several passes, and for several pieces. */
TEST(global_sums)
{
    static const int64_t channels[] = {255, 256, 277, 1024, 1030};
    draw_seed(830);
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    pool.clamp_low = -0.25F;
    pool.clamp_high = 0.5F;
    for (int i = 0; i < COUNT_OF(channels); i++) {
        pool.clamp = i % 2;
        try_drawn_pooling(AVERAGE, &pool, F32, SHAPE(2, channels[i], 3, 3 + i));
    }
}

/* A sum starts from +0, in any order. The judge's bound would let -0 pass. */
LOOP_TEST(sums_of_negative_zeros, 0, 2)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = _i ? PP_WINDOWS_GLOBAL : pool.windows;
    pool.axis[0] = pool.axis[1] = (pp_pool_axis){3, 1, 1, 0, 0, 0};
    pp_shape in = SHAPE(1, 2, 3, 5), out = pooled_shape(&pool, in);
    pp_view x_view, y_view;
    float x[30], y[6] = {0};
    assert_ok(pp_view_init(&x_view, &in, PP_LAYOUT_CHANNELS_LAST, COUNT_OF(x)));
    assert_ok(pp_view_init(&y_view, &out, PP_LAYOUT_CHANNELS_LAST, COUNT_OF(y)));
    for (int i = 0; i < COUNT_OF(x); i++)
        x[i] = -0.0F;
    pp_fast fast;
    pp_fast_init(&fast);
    assert_ok(pp_fast_average_pool_f32(&fast, &pool, &x_view, x, &y_view, y));
    ck_assert_str_eq(pp_fast_kernel_name(fast.kernel),
                     _i ? "blocked-global-sum" : "blocked-sliding-sum");
    for (int i = 0; i < COUNT_OF(y); i++)
        ck_assert(y[i] == 0 && !signbit(y[i]));
}

/* POOL-CLAMP: limits that are out of order, NaN, or between two integers. */
LOOP_TEST(odd_clamps, 0, COUNT_OF(types))
{
    static const float limits[][2] = {{1, -1}, {NAN, 1}, {-1, NAN}, {-2.5f, 2.5f}, {-0.0f, 0}};
    draw_seed(810 + (uint64_t)_i);
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.clamp = 1;
    for (int i = 0; i < COUNT_OF(limits); i++) {
        pool.clamp_low = limits[i][0];
        pool.clamp_high = limits[i][1];
        pool.axis[0] = (pp_pool_axis){2, 1, 1, 0, 0, 0};
        for (reduction r = MAX; r <= MAX_WITH_INDICES; r++)
            try_drawn_pooling(r, &pool, types[_i], SHAPE(1, 5, 9));
        pool.axis[0].kernel = 30;
        try_drawn_pooling(MAX, &pool, types[_i], SHAPE(1, 5, 90));
    }
}

/* AVG-ROUNDING on each side of the count up to which quotients are taken in floats. The sums of the
 * channels are just below, at and just above a half. */
LOOP_TEST(long_integer_averages, 0, PP_ROUND_HALF_EVEN + 1)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    pool.policy.integer_rounding = _i;
    for (int64_t taps = 16384; taps <= 16386; taps += 2) {
        tensor x = new_tensor(U8, SHAPE(1, 3, taps), ROW_MAJOR);
        for (int64_t c = 0; c < 3; c++)
            for (int64_t i = 0; i < taps; i++)
                set(&x, c * taps + i, i < taps / 2 - 1 + c ? 255 : 254);
        pool.input_zero_point = 0;
        try_pooling(AVERAGE, &pool, &x);
        pool.input_zero_point = pool.output_zero_point = 255;
        try_pooling(AVERAGE, &pool, &x);
        pool.output_zero_point = 0;
        free_tensors();
    }
}

/* A dry run reads no tensor, so these need not exist. */
TEST(the_largest_plane_with_indices)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    for (int64_t beyond = 0; beyond <= 1; beyond++) {
        pp_shape shape = SHAPE(1, 8, PP_MAX_BLOCKED_PLANE + beyond);
        pp_view blocked;
        pp_view pixels;
        assert_ok(pp_blocked_view_init(&blocked, &shape, 8, INT64_MAX));
        assert_ok(pp_view_init(&pixels, &shape, PP_LAYOUT_CHANNELS_LAST, INT64_MAX));
        pp_fast fast = {.wanted = PP_PATH_PORTABLE, .dry_run = 1};
        assert_rule(
            pp_fast_max_pool_u8(&fast, &pool, &blocked, NULL, &blocked, NULL, &blocked, NULL),
            beyond ? PP_RULE_BLOCKED_PLANE : PP_OK);
        assert_ok(pp_fast_max_pool_u8(&fast, &pool, &pixels, NULL, &pixels, NULL, &pixels, NULL));
        ck_assert_str_eq(pp_fast_kernel_name(fast.kernel),
                         beyond ? "reference" : "blocked-max-indices");
    }
}
