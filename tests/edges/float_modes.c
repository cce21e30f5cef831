/* CALL-MODES: each call gives the same bytes under the default modes and under others, which it
 * leaves as it found them. */
#include <float.h>
#include <string.h>

#include "tests/columns/buffers.h"
#include "tests/pool/calls.h"
#include "tests/roi/calls.h"
#include "tests/support/random.h"
#include "tests/trusted/modes.h"

#define THREADS 2

/* In this thread, and in those that the fast path will borrow. Returns how they behaved before. */
static int set_modes(modes wanted)
{
    int before = 0;
#ifdef _OPENMP
#pragma omp parallel num_threads(THREADS) reduction(+ : before)
#endif
    {
        before += behaviour();
        set_own_modes(wanted);
    }
    return before;
}

/* Runs `call`, which writes `bytes` at `result`, under all the modes. */
#define assert_bytes_ignore_modes(call, result, bytes)                                             \
    do {                                                                                           \
        static char expected[1 << 16];                                                             \
        ck_assert_uint_le(bytes, sizeof expected);                                                 \
        assert_ok(call);                                                                           \
        memcpy(expected, result, bytes);                                                           \
        for (int m = 0; m < COUNT_OF(others); m++) {                                               \
            set_modes(others[m]);                                                                  \
            int before = set_modes(others[m]);                                                     \
            pp_status status = call;                                                               \
            ck_assert_int_eq(set_modes(standard), before);                                         \
            assert_ok(status);                                                                     \
            ck_assert_msg(memcmp(expected, (const char *)(result), bytes) == 0, "modes %d: %s", m, \
                          #call);                                                                  \
        }                                                                                          \
    } while (0)

#define assert_ignores_modes(call, t) assert_bytes_ignore_modes(call, (t).data, buffer_size(&(t)))

/* Subnormal numbers in even channels, and ordinary ones in the others. */
static tensor drawn(element_type type, pp_shape shape)
{
    double least_normal = type == F64 ? DBL_MIN : type == F16 ? 0x1p-14 : FLT_MIN;
    tensor t = new_tensor(type, shape, ROW_MAJOR);
    int64_t plane = t.cells / shape.size[0] / shape.size[1];
    for (int64_t cell = 0; cell < t.cells; cell++)
        set(&t, cell, (double)draw(1, 999) / 1000 * (cell / plane % 2 ? 100 : least_normal));
    return t;
}

static pp_pool square_pool(void)
{
    pp_pool pool = pool_of(PP_POOL_OPENVINO);
    pool.axis[0] = pool.axis[1] = (pp_pool_axis){3, 1, 1, 1, 1, 0};
    return pool;
}

#define IMAGE SHAPE(2, 4, 6, 6)
#define COLUMNS SHAPE(2, 36, 36)

LOOP_TEST(pooling, 0, VALUE_TYPES)
{
    pp_pool pool = square_pool();
    tensor x = drawn(_i, IMAGE), dy = drawn(_i, IMAGE), y = new_tensor(_i, IMAGE, ROW_MAJOR);
    tensor indices = new_tensor(I64, IMAGE, ROW_MAJOR);
    assert_ignores_modes(max_pool(&pool, &x, &y, &indices), y);
    assert_ignores_modes(average_pool(&pool, &x, &y), y);
    if (_i >= FLOAT_TYPES)
        return;
    assert_ignores_modes(lp_pool(&pool, &x, &y), y);
    assert_ignores_modes(max_backward(&pool, &dy, &indices, &y), y);
    assert_ignores_modes(average_backward(&pool, &dy, &y), y);
    assert_ignores_modes(lp_backward(&pool, &x, &dy, &y), y);
}

LOOP_TEST(regions, 0, VALUE_TYPES)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 6, 6);
    tensor x = drawn(_i, IMAGE), y = new_tensor(_i, IMAGE, ROW_MAJOR);
    element_type corners = _i < FLOAT_TYPES ? _i : F32;
    tensor boxes = BOXES(corners, 0, 0.1, 0.3, 4.7, 5.1, 1, 1.1, 0.7, 3.3, 4.9);
    assert_ignores_modes(forward(&roi, &x, &boxes, NULL, &y, NULL), y);
    if (_i < FLOAT_TYPES)
        assert_ignores_modes(backward(&roi, &x, &boxes, NULL, &y), y);
}

LOOP_TEST(fractional_windows, F32, F64 + 1)
{
    pp_pool pool = square_pool();
    pool.windows = PP_WINDOWS_ADAPTIVE;
    pool.axis[0].output = pool.axis[1].output = 3;
    tensor x = drawn(_i, IMAGE), y = new_tensor(_i, SHAPE(2, 4, 3, 3), ROW_MAJOR);
    tensor samples = drawn_integers(_i, SHAPE(2, 4, 2), 0, 0);
    assert_ignores_modes(
        _i == F32 ? pp_fractional_max_pool_f32(&pool, ARGS(x), ARGS(samples), ARGS(y), NULL, NULL)
                  : pp_fractional_max_pool_f64(&pool, ARGS(x), ARGS(samples), ARGS(y), NULL, NULL),
        y);
}

TEST(tesseracts_maximum)
{
    const pp_tesseract_scale scale = {2, 2};
    tensor x = drawn(F32, IMAGE), y = new_tensor(F32, SHAPE(2, 4, 3, 3), ROW_MAJOR);
    assert_ignores_modes(pp_tesseract_maxpool_f32(scale, NULL, 0, ARGS(x), ARGS(y), NULL, NULL), y);
}

TEST(col2im_and_im2col)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 3, 1, 1);
    tensor col = drawn(F32, COLUMNS), image = drawn(F32, IMAGE);
    assert_ignores_modes(pp_col2im_f32(&columns, ARGS(col), ARGS(image)), image);
    assert_ignores_modes(pp_im2col_f32(&columns, ARGS(image), ARGS(col)), col);
}

LOOP_TEST(the_fast_path, 0, 2 * THREADS)
{
    static char workspace[1 << 20];
    pp_fast fast;
    pp_fast_init(&fast);
    fast.threads = 1 + _i / 2;
    fast.workspace = workspace;
    fast.workspace_bytes = sizeof workspace;
    pp_pool pool = square_pool();
    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 6, 6);
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 3, 1, 1);
    tensor planar = drawn(F32, IMAGE), x = rearranged(&planar, _i % 2);
    tensor y = new_tensor(F32, IMAGE, _i % 2), found = new_tensor(I64, IMAGE, _i % 2);
    tensor col = drawn(F32, COLUMNS), boxes = BOXES(F32, 0, 0.1, 0.3, 4.7, 5, 1, 1, 0.7, 3.3, 4.9);

    assert_ignores_modes(pp_fast_max_pool_f32(&fast, &pool, ARGS(x), ARGS(y), ARGS(found)), y);
    assert_ignores_modes(pp_fast_average_pool_f32(&fast, &pool, ARGS(x), ARGS(y)), y);
    assert_ignores_modes(pp_fast_max_pool_backward_f32(&fast, &pool, ARGS(x), ARGS(found), ARGS(y)),
                         y);
    assert_ignores_modes(
        pp_fast_roi_pool_f32(&fast, &roi, ARGS(x), ARGS(boxes), NULL, NULL, ARGS(y), NULL, NULL),
        y);
    assert_ignores_modes(pp_fast_col2im_f32(&fast, &columns, ARGS(col), ARGS(y)), y);
    assert_ignores_modes(pp_fast_im2col_f32(&fast, &columns, ARGS(x), ARGS(col)), col);
    assert_ignores_modes(pp_fast_reorder_f32(&fast, ARGS(planar), ARGS(y)), y);
}

/* Caffe counts windows in float32, where 2^24 + 1 is rounded. */
TEST(geometry)
{
    pp_pool pool = pool_of(PP_POOL_CAFFE);
    pp_shape input = SHAPE(1, 1, (1 << 24) + 2);
    pp_pool_geometry found;
    assert_bytes_ignore_modes(pp_pool_shape(&pool, &input, &found), &found, sizeof found);
    pp_span span;
    input.size[2] += 2;
    assert_bytes_ignore_modes(pp_pool_span(&pool, &input, 0, (1 << 24) + 4, &span), &span,
                              sizeof span);

    pp_roi roi = new_roi(PP_ROI_ONNX, PP_ROI_ALIGN_AVERAGE, 3, 3);
    pp_roi_tap tap;
    assert_bytes_ignore_modes(pp_roi_locate(&roi, &IMAGE, 0, 0.1, 4.7, 1, 1, &tap), &tap,
                              sizeof tap);
    assert_bytes_ignore_modes(pp_cldnn_roi_init(&roi, PP_CLDNN_MAX, 1, 1, FLT_TRUE_MIN, 0),
                              &roi.scale, sizeof roi.scale);
    assert_bytes_ignore_modes(pp_mkldnn_roi_init(&roi, PP_MKLDNN_FORWARD_INFERENCE,
                                                 PP_MKLDNN_ROI_MAX, 1, 1, FLT_TRUE_MIN),
                              &roi.scale, sizeof roi.scale);
}

LOOP_TEST(conversions, 0, COUNT_OF(others))
{
    set_own_modes(others[_i]);
    pp_float16 down = pp_f16_from_float(0x1.4p-24f), up = pp_f16_from_float(0x1.cp-24f);
    pp_bfloat16 tiny = pp_bf16_from_float(0x1p-130f);
    float wide[] = {pp_float_from_f16(0), pp_float_from_f16(1), pp_float_from_bf16(8)};
    set_own_modes(standard);
    ck_assert_uint_eq(down, 1);
    ck_assert_uint_eq(up, 2);
    ck_assert_uint_eq(tiny, 8);
    ck_assert(same_value(wide[0], 0) && wide[1] == 0x1p-24f && wide[2] == 0x1p-130f);
}
