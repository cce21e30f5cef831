/* AVG-LONG, LP-LONG and ROI-LONG: the mean of equal cells is that cell, however many there are. */
#include "tests/pool/calls.h"
#include "tests/roi/calls.h"
#include "tests/support/random.h"

static const element_type types[] = {F32, F16, BF16};

/* One element, repeated by strides of 0. */
static tensor constant(element_type type, pp_shape shape, double value)
{
    tensor t = tensor_of(type, SHAPE(1), &value);
    t.view = (pp_view){.shape = shape, .length = 1};
    return t;
}

static pp_pool global_pool(void)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    return pool;
}

static void assert_all(const tensor *y, double value)
{
    for (int64_t cell = 0; cell < y->cells; cell++)
        ck_assert_double_eq(get(y, cell), rounded_to(y->type, value));
}

static tensor averaged(const pp_pool *pool, const tensor *x)
{
    tensor y = new_tensor(x->type, pooled_shape(pool, x->view.shape), ROW_MAJOR);
    assert_ok(average_pool(pool, x, &y));
    return y;
}

LOOP_TEST(a_full_hd_plane_keeps_its_mean, 0, COUNT_OF(types))
{
    pp_pool pool = global_pool();
    tensor x = constant(types[_i], SHAPE(1, 1, thinned(1080), 1920), 0.1);
    tensor y = averaged(&pool, &x);
    assert_all(&y, 0.1);
}

LOOP_TEST(so_does_one_of_float8, E4M3, E5M2 + 1)
{
    pp_pool pool = global_pool();
    tensor x = constant(_i, SHAPE(1, 1, 70, 70), 0.1);
    tensor y = averaged(&pool, &x);
    assert_all(&y, 0.1);
}

LOOP_TEST(so_it_does_on_the_fast_path, ROW_MAJOR, CHANNELS_LAST + 1)
{
    pp_pool pool = global_pool();
    tensor x = new_tensor(F32, SHAPE(1, 2, thinned(1080), 1920), _i);
    for (int64_t at = 0; at < x.cells; at++)
        ((float *)x.data)[at] = 0.1f;
    for (int32_t exact = 0; exact <= 1; exact++) {
        tensor y = new_tensor(F32, SHAPE(1, 2, 1, 1), _i);
        pp_fast fast;
        pp_fast_init(&fast);
        fast.exact = exact;
        assert_ok(pp_fast_average_pool_f32(&fast, &pool, &x.view, x.data, &y.view, y.data));
        ck_assert_int_ne(fast.taken, PP_PATH_REFERENCE);
        assert_all(&y, 0.1);
    }
}

LOOP_TEST(adaptive_and_sliding_windows_keep_their_mean, 0, 3)
{
    tensor x = constant(F32, SHAPE(1, 1, 201, 200), 0.1);
    pp_pool pool = pool_of(PP_POOL_PYTORCH_ADAPTIVE);
    pool.windows = _i;
    pool.axis[0] = pool.axis[1] = (pp_pool_axis){100, 100, 1, 0, 0, 2};
    tensor y = averaged(&pool, &x);
    assert_all(&y, 0.1);
}

/* In float32, 2^24 + 1 is 2^24: a short sum loses every 1, and a long one none. */
LOOP_TEST(the_limit_is_on_the_number_of_taps, 0, 2)
{
    int64_t ones = PP_MAX_FLOAT_TERMS - 1 + _i;
    tensor x = ramp(F32, SHAPE(1, 1, 1, 1 + ones), 1, 0);
    set(&x, 0, 0x1p24);
    double sum = _i ? 0x1p24 + (double)ones : 0x1p24;

    pp_pool pool = global_pool();
    tensor y = averaged(&pool, &x);
    assert_all(&y, sum / (double)x.cells);
    pool.exponent = 1;
    assert_ok(lp_pool(&pool, &x, &y));
    assert_all(&y, sum);

    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_AVERAGE, 1, 1);
    tensor box = BOXES(F32, 0, 0, 0, (double)ones, 0);
    y = pooled(&roi, &x, &box);
    assert_all(&y, sum / (double)x.cells);
}

LOOP_TEST(a_norm_does_not_drift, 0, COUNT_OF(types))
{
    pp_pool pool = global_pool();
    tensor x = constant(types[_i], SHAPE(1, 1, 512, 512), 0.1);
    tensor y = new_tensor(x.type, SHAPE(1, 1, 1, 1), ROW_MAJOR);
    assert_ok(lp_pool(&pool, &x, &y));
    assert_all(&y, 512 * rounded_to(x.type, 0.1));
}

/* The samples of align fall on cells, so that each is exact. */
LOOP_TEST(a_large_box_keeps_its_mean, 0, 2)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, _i ? PP_ROI_ALIGN_AVERAGE : PP_ROI_AVERAGE, 2, 2);
    roi.aligned = 1;
    tensor x = ramp(F32, SHAPE(1, 1, 200, 200), 0.1, 0);
    tensor boxes = BOXES(F32, 0, 0, 0, 4, 4, 0, 0, 0, 200, 200, 0, 0, 0, 2, 2);
    tensor y = pooled(&roi, &x, &boxes);
    for (int64_t cell = 4; cell < 8; cell++)
        ck_assert_double_eq(get(&y, cell), 0.1f);

    static char workspace[1 << 22];
    tensor fast_y = new_tensor(F32, y.view.shape, ROW_MAJOR);
    pp_fast fast;
    pp_fast_init(&fast);
    fast.workspace = workspace;
    fast.workspace_bytes = sizeof workspace;
    assert_ok(pp_fast_roi_pool_f32(&fast, &roi, &x.view, x.data, &boxes.view, boxes.data, NULL,
                                   NULL, &fast_y.view, fast_y.data, NULL, NULL));
    ck_assert_int_ne(fast.taken, PP_PATH_REFERENCE);
    assert_same_cells(&fast_y, &y);
}
