/* TYPE-NAN: what each kernel that copies cells does to their bits. The provers have one NaN. */
#include <math.h>
#include <string.h>

#include "tests/columns/buffers.h"
#include "tests/exhaustive/sweep.h"
#include "tests/pool/calls.h"
#include "tests/roi/calls.h"

#define BATCH 256
#define CELLS SHAPE(1, BATCH, 1, 1)
#define TYPE(type) (1U << (type))
#define HALVES (TYPE(F16) | TYPE(BF16))
#define FLOATS (TYPE(F32) | TYPE(F64) | HALVES)
#define FLOAT8S (TYPE(E4M3) | TYPE(E5M2))

#define FLOAT_CALL(type, name, ...)                                                                \
    ((type) == F32   ? name##_f32(__VA_ARGS__)                                                     \
     : (type) == F64 ? name##_f64(__VA_ARGS__)                                                     \
     : (type) == F16 ? name##_f16(__VA_ARGS__)                                                     \
                     : name##_bf16(__VA_ARGS__))

/* Each channel is one cell, which each of these kernels sends to the same place in y. */

static pp_status maximum(const tensor *x, const tensor *y)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    return max_pool(&pool, x, y, NULL);
}

static pp_status clamped_maximum(const tensor *x, const tensor *y)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.clamp = 1;
    pool.clamp_low = -INFINITY;
    pool.clamp_high = INFINITY;
    return max_pool(&pool, x, y, NULL);
}

static pp_status fractional(const tensor *x, const tensor *y)
{
    pp_pool pool = pool_of(PP_POOL_PYTORCH);
    pool.windows = PP_WINDOWS_ADAPTIVE;
    pool.axis[0].output = pool.axis[1].output = 1;
    tensor samples = drawn_integers(x->type, SHAPE(1, BATCH, 2), 0, 0);
    return FLOAT_CALL(x->type, pp_fractional_max_pool, &pool, ARGS(*x), ARGS(samples), ARGS(*y),
                      NULL, NULL);
}

static pp_status unpool(const tensor *x, const tensor *y)
{
    pp_pool pool = pool_of(PP_POOL_PYTORCH);
    tensor indices = drawn_integers(I64, CELLS, 0, 0);
    return max_unpool(&pool, x, &indices, y);
}

static pp_status assigned_gradient(const tensor *x, const tensor *y)
{
    pp_pool pool = pool_of(PP_POOL_TESSERACT);
    tensor indices = drawn_integers(I64, CELLS, 0, 0);
    return max_backward(&pool, x, &indices, y);
}

static pp_status im2col(const tensor *x, const tensor *y)
{
    pp_columns columns = square_columns(PP_COLUMNS_ONNX, 1, 1, 0);
    pp_view view = row_major(SHAPE(1, BATCH, 1));
    return FLOAT_CALL(x->type, pp_im2col, &columns, ARGS(*x), &view, y->data);
}

static const pp_tesseract_scale unscaled = {1, 1};

static pp_status tesseract_maximum(const tensor *x, const tensor *y)
{
    return pp_tesseract_maxpool_f32(unscaled, NULL, 0, ARGS(*x), ARGS(*y), NULL, NULL);
}

static pp_status tesseract_gradient(const tensor *x, const tensor *y)
{
    tensor steps = drawn_integers(I64, CELLS, 0, 0);
    return pp_tesseract_maxpool_backward_f32(unscaled, NULL, 0, ARGS(*x), ARGS(steps), ARGS(*y));
}

static pp_status reconfig(const tensor *x, const tensor *y)
{
    return pp_tesseract_reconfig_f32(unscaled, NULL, 0, ARGS(*x), ARGS(*y));
}

static pp_status reconfig_gradient(const tensor *x, const tensor *y)
{
    return pp_tesseract_reconfig_backward_f32(unscaled, NULL, 0, ARGS(*x), ARGS(*y));
}

static pp_status in_box(int32_t method, const tensor *x, const tensor *y)
{
    pp_roi roi = new_roi(PP_ROI_ONNX, method, 1, 1);
    roi.nearest = method == PP_ROI_BILINEAR;
    tensor box = BOXES(x->type, 0, 0, 0, 0, 0);
    return forward(&roi, x, &box, NULL, y, NULL);
}

static pp_status roi_maximum(const tensor *x, const tensor *y)
{
    return in_box(PP_ROI_MAX, x, y);
}

static pp_status roi_nearest(const tensor *x, const tensor *y)
{
    return in_box(PP_ROI_BILINEAR, x, y);
}

#define KERNEL(name, ...)                                                                          \
    {                                                                                              \
#name, name, __VA_ARGS__                                                                   \
    }
static const struct kernel {
    const char *name;
    pp_status (*run)(const tensor *x, const tensor *y);
    unsigned types;
    unsigned rounded;   /* the types of which any NaN becomes the positive quiet one */
    unsigned quietened; /* and those of which a signalling one may become quiet */
} kernels[] = {
    KERNEL(maximum, FLOATS | FLOAT8S, 0, 0),
    KERNEL(clamped_maximum, FLOATS | FLOAT8S, 0, 0),
    KERNEL(fractional, FLOATS, 0, 0),
    KERNEL(unpool, FLOATS, 0, 0),
    KERNEL(assigned_gradient, FLOATS, HALVES, 0),
    KERNEL(im2col, FLOATS, 0, 0),
    KERNEL(tesseract_maximum, TYPE(F32), 0, 0),
    KERNEL(tesseract_gradient, TYPE(F32), 0, 0),
    KERNEL(reconfig, TYPE(F32), 0, 0),
    KERNEL(reconfig_gradient, TYPE(F32), 0, 0),
    KERNEL(roi_maximum, FLOATS, HALVES, TYPE(F32)),
    KERNEL(roi_nearest, FLOATS, HALVES, TYPE(F32)),
};

/* The patterns are the `fixed` bits with any of the others. Float64 has too many to try. */
static const struct patterns {
    element_type type;
    int fraction_bits, count_bits;
    uint64_t fixed;
} sets[] = {
    {F32, 23, 24, 0x7f800000U},
    {F64, 52, 20, 0x7ff0000000000000U},
    {F16, 10, 11, 0x7c00},
    {BF16, 7, 8, 0x7f80},
    {F16, 10, 16, 0},
    {BF16, 7, 16, 0},
    {E4M3, 3, 8, 0},
    {E5M2, 2, 8, 0},
};

static uint64_t sign_bit(element_type type)
{
    return UINT64_C(1) << (8 * element_size(type) - 1);
}

/* An odd factor permutes the patterns, so that each batch has NaNs of every kind. */
static uint64_t pattern(const struct patterns *set, int64_t number)
{
    uint64_t mixed = (uint64_t)(number / 2) * 0x9e3779b97f4a7c15U;
    uint64_t sign = sign_bit(set->type);
    return (number % 2 ? sign : 0) | set->fixed | mixed % sign;
}

static uint64_t cell_bits(const tensor *t, int64_t cell)
{
    uint64_t wide = 0;
    uint32_t single = 0;
    const char *bytes = (const char *)t->data + (size_t)cell * element_size(t->type);
    if (t->type == F64)
        memcpy(&wide, bytes, sizeof wide);
    else if (t->type == F32)
        memcpy(&single, bytes, sizeof single);
    else
        return TYPE(t->type) & HALVES ? ((uint16_t *)t->data)[cell] : ((uint8_t *)t->data)[cell];
    return wide | single;
}

static tensor batch_of(const struct patterns *set, int64_t batch, pp_shape shape)
{
    tensor x = new_tensor(set->type, shape, ROW_MAJOR);
    for (int64_t cell = 0; cell < BATCH; cell++) {
        uint64_t bits = pattern(set, batch * BATCH + cell);
        if (x.type == F64)
            memcpy((double *)x.data + cell, &bits, sizeof bits);
        else if (x.type == F32)
            memcpy((float *)x.data + cell, &(uint32_t){(uint32_t)bits}, sizeof(uint32_t));
        else if (TYPE(x.type) & HALVES)
            ((uint16_t *)x.data)[cell] = (uint16_t)bits;
        else
            ((uint8_t *)x.data)[cell] = (uint8_t)bits;
    }
    return x;
}

static void check_copy(const struct kernel *kernel, const struct patterns *set, uint64_t from,
                       uint64_t to)
{
    uint64_t sign = sign_bit(set->type), quiet = UINT64_C(1) << (set->fraction_bits - 1);
    uint64_t infinity = sign - 2 * quiet;
    bool is_nan = from % sign > infinity, right = to == from;
    if (is_nan && kernel->rounded & TYPE(set->type))
        right = to == (infinity | quiet);
    else if (is_nan && (kernel->quietened & TYPE(set->type) || RETURN_MAY_QUIETEN))
        right |= to == (from | quiet);
    if (!right)
        ck_abort_msg("%s turns %#llx into %#llx", kernel->name, (unsigned long long)from,
                     (unsigned long long)to);
}

static void check_set(const struct kernel *kernel, const struct patterns *set)
{
    SWEEP (batch, 0, POWER(set->count_bits) / BATCH, 8) {
        tensor x = batch_of(set, batch, CELLS), y = new_tensor(set->type, CELLS, ROW_MAJOR);
        assert_ok(kernel->run(&x, &y));
        for (int64_t cell = 0; cell < BATCH; cell++)
            check_copy(kernel, set, cell_bits(&x, cell), cell_bits(&y, cell));
        free_tensors();
    }
}

LOOP_TEST(every_nan_is_copied_as_the_rule_says, 0, COUNT_OF(kernels))
{
    for (int i = 0; i < COUNT_OF(sets); i++)
        if (kernels[_i].types & TYPE(sets[i].type))
            check_set(&kernels[_i], &sets[i]);
}

/* MAX-VALUE MAX-NAN. To the provers, the first of several NaNs is the same as the last. */
LOOP_TEST(a_maximum_is_the_nan_that_its_index_names, 0, COUNT_OF(sets))
{
    const struct patterns *set = &sets[_i];
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].kernel = 3;
    SWEEP (batch, 0, POWER(set->count_bits) / BATCH, 8) {
        tensor x = batch_of(set, batch, SHAPE(1, 1, BATCH));
        tensor y = new_tensor(set->type, SHAPE(1, 1, BATCH - 2), ROW_MAJOR);
        tensor indices = new_tensor(I64, y.view.shape, ROW_MAJOR);
        for (pool.policy.nan = 0; pool.policy.nan <= PP_NAN_RESETS; pool.policy.nan++) {
            assert_ok(max_pool(&pool, &x, &y, &indices));
            for (int64_t cell = 0; cell < y.cells; cell++)
                check_copy(&kernels[0], set, cell_bits(&x, (int64_t)get(&indices, cell)),
                           cell_bits(&y, cell));
        }
        free_tensors();
    }
}
