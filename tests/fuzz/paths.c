/* The reference against the fast path. The input's bytes choose a call, its layout and its data.
 * Every buffer has its exact size, so that ASan sees an access past it. */
#include <math.h>

#include "poolproof/poolproof.h"
#include "tests/fuzz/target.h"

enum {
    OPERANDS = 4,
    MOST_CELLS = 1 << 14,
    MOST_TAPS = 1 << 19,
};

typedef enum {
    F32,
    I8,
    U8,
    I64,
} Type;

static const size_t widths[] = {4, 1, 1, 8};

typedef struct {
    Type type;
    bool is_output, is_plain; /* a plain one is row-major in every layout */
    pp_view view;
    char *data; /* NULL if the operand is absent */
} Operand;

typedef struct Call Call;
struct Call {
    pp_status (*run)(const Call *call, pp_fast *fast, const Operand *operands);
    pp_pool pool;
    pp_roi roi;
    pp_columns columns;
    bool selects; /* so that a NaN keeps its bits */
    Operand operands[OPERANDS];
};

#define ARGS(i) &o[i].view, (void *)o[i].data
#define OPTIONAL(i) o[i].data ? &o[i].view : NULL, (void *)o[i].data
#define EITHER(name, ...) (fast ? pp_fast_##name(fast, __VA_ARGS__) : pp_##name(__VA_ARGS__))
#define TYPED(name, ...)                                                                           \
    (o->type == F32  ? EITHER(name##_f32, __VA_ARGS__)                                             \
     : o->type == I8 ? EITHER(name##_i8, __VA_ARGS__)                                              \
                     : EITHER(name##_u8, __VA_ARGS__))

static pp_status run_max(const Call *call, pp_fast *fast, const Operand *o)
{
    return TYPED(max_pool, &call->pool, ARGS(0), ARGS(1), OPTIONAL(2));
}

static pp_status run_average(const Call *call, pp_fast *fast, const Operand *o)
{
    return TYPED(average_pool, &call->pool, ARGS(0), ARGS(1));
}

static pp_status run_gradient(const Call *call, pp_fast *fast, const Operand *o)
{
    return EITHER(max_pool_backward_f32, &call->pool, ARGS(1), ARGS(2), ARGS(0));
}

static pp_status run_roi(const Call *call, pp_fast *fast, const Operand *o)
{
    return EITHER(roi_pool_f32, &call->roi, ARGS(0), ARGS(3), NULL, NULL, ARGS(1), OPTIONAL(2));
}

static pp_status run_im2col(const Call *call, pp_fast *fast, const Operand *o)
{
    return EITHER(im2col_f32, &call->columns, ARGS(0), ARGS(1));
}

static pp_status run_col2im(const Call *call, pp_fast *fast, const Operand *o)
{
    return EITHER(col2im_f32, &call->columns, ARGS(1), ARGS(0));
}

static const uint8_t *next_byte, *past_last_byte;

static int32_t take(int32_t low, int32_t high)
{
    return next_byte < past_last_byte ? low + *next_byte++ % (high - low + 1) : low;
}

/* Mostly a small number; now and then one at which narrow arithmetic breaks. */
static int64_t take_size(int32_t low, int32_t high)
{
    int32_t byte = take(0, 255);
    if (byte < 255)
        return low + byte % (high - low + 1);
    int64_t power = INT64_C(1) << take(0, 62);
    return power + take(-1, 1);
}

static void add_operand(Call *call, int place, Operand operand, const pp_shape *shape)
{
    static const float awkward[] = {0, -0.0F, 1, -1, INFINITY, -INFINITY, NAN, -NAN, 3e38F, -3e38F};
    int64_t cells = pp_shape_cells(shape);
    g_assert_true(pp_view_init(&operand.view, shape, PP_LAYOUT_ROW_MAJOR, cells).rule == PP_OK);
    operand.data = g_malloc(MAX(cells * widths[operand.type], 1));
    uint32_t state = take(0, 255), rarity = 1U << take(0, 12);
    for (int64_t cell = 0; cell < cells; cell++) {
        state = state * 1664525 + 1013904223;
        bool rare = (state >> 8) % rarity == 0;
        if (operand.type == F32)
            ((float *)operand.data)[cell] = rare ? awkward[(state >> 20) % G_N_ELEMENTS(awkward)]
                                                 : (float)(state >> 20) / 97 - 20;
        else
            memset(operand.data + cell * widths[operand.type],
                   (int)(state >> 24 & (rare ? 0x81 : 0xff)), widths[operand.type]);
    }
    call->operands[place] = operand;
}

static pp_shape take_image(int32_t rank)
{
    pp_shape shape = {rank, {take(1, 3) % 3}};
    shape.size[1] = take(1, 140) % 140;
    for (int axis = 2; axis < rank; axis++)
        shape.size[axis] = take(1, axis == rank - 1 ? 150 : 24);
    return shape;
}

static bool is_small(const pp_shape *x, const pp_shape *y, double taps_each)
{
    int64_t inputs = pp_shape_cells(x), outputs = pp_shape_cells(y);
    for (int axis = 0; axis < y->rank; axis++)
        if (y->size[axis] > MOST_CELLS)
            return false;
    return inputs <= MOST_CELLS && 0 <= outputs && outputs <= MOST_CELLS &&
           (double)outputs * taps_each <= MOST_TAPS;
}

/* Half the time a policy keeps the dialect's choice. */
static void take_choice(int32_t *field, int32_t axis, const char *(*name)(int32_t, int32_t))
{
    int32_t choice = take(-8, 7);
    if (choice >= 0 && name(axis, choice))
        *field = choice;
}

static void take_attributes(pp_pool *pool, Type type)
{
    for (int32_t axis = 0; pp_pool_axis_name(axis); axis++)
        take_choice(pp_pool_axis_field(&pool->policy, axis), axis, pp_pool_choice_name);
    pool->windows = take(0, PP_WINDOWS_ADAPTIVE);
    pool->padding = take(0, PP_PADDING_SAME_LOWER);
    pool->ceil_mode = take(0, 1);
    pool->count_padding = take(0, 1);
    pool->divisor_override = take(0, 3) == 3 ? take_size(-3, 9) : 0;
    pool->input_zero_point = type == F32 ? 0 : take(0, 255) - (type == I8 ? 128 : 0);
    pool->output_zero_point = type == F32 ? 0 : take(0, 255) - (type == I8 ? 128 : 0);
    pool->clamp = take(0, 1);
    pool->clamp_low = (float)take(-9, 9);
    pool->clamp_high = pool->clamp_low + (float)take(0, 200);
}

static pp_pool_axis take_axis(void)
{
    pp_pool_axis axis;
    axis.kernel = take_size(1, 15);
    axis.stride = take_size(1, 5);
    axis.dilation = take_size(1, 3);
    axis.pad_begin = take_size(0, 7);
    axis.pad_end = take_size(0, 7);
    axis.output = take(1, 9);
    return axis;
}

static bool take_pooling(Call *call)
{
    pp_pool *pool = &call->pool;
    Type type = take(F32, U8);
    pp_shape x = take_image(take(3, 5));
    if (pp_pool_init(pool, take(0, 31)).rule != PP_OK)
        return false;
    double taps = 1;
    for (int axis = 0; axis + 2 < x.rank; axis++) {
        pool->axis[axis] = take_axis();
        taps *= (double)MIN(pool->axis[axis].kernel, x.size[axis + 2]);
    }
    take_attributes(pool, type);
    pp_pool_geometry geometry;
    if (pp_pool_shape(pool, &x, &geometry).rule != PP_OK || !is_small(&x, &geometry.output, taps))
        return false;
    add_operand(call, 0, (Operand){.type = type}, &x);
    add_operand(call, 1, (Operand){.type = type, .is_output = true}, &geometry.output);
    call->selects = take(0, 1);
    call->run = call->selects ? run_max : run_average;
    if (call->selects && take(0, 1))
        add_operand(call, 2, (Operand){.type = I64, .is_output = true}, &geometry.output);
    return true;
}

/* The forward pass supplies the indices, and its maxima serve as the deltas. */
static bool take_gradient(Call *call)
{
    Operand *o = call->operands;
    if (!take_pooling(call) || !o[2].data || o->type != F32 || run_max(call, NULL, o).rule != PP_OK)
        return false;
    for (int i = 0; i < 3; i++)
        o[i].is_output = !o[i].is_output;
    call->selects = false;
    call->run = run_gradient;
    return true;
}

static bool take_roi(Call *call)
{
    pp_roi *roi = &call->roi;
    pp_shape x = take_image(4), y, table = {2, {take(0, 5), 5}};
    if (pp_roi_init(roi, take(0, 15)).rule != PP_OK)
        return false;
    roi->method = take(0, PP_ROI_ALIGN_MAX);
    roi->channels = take(0, 2);
    for (int axis = 0; axis < 2; axis++) {
        roi->pooled[axis] = take(1, 18);
        roi->group[axis] = take(1, 3);
        roi->margin[axis] = take(0, 2);
    }
    roi->scale = 16.0 / take(16, 255);
    roi->sampling_ratio = take(0, 5);
    roi->aligned = take(0, 1);
    for (int32_t axis = 0; pp_roi_axis_name(axis); axis++)
        take_choice(pp_roi_axis_field(&roi->policy, axis), axis, pp_roi_choice_name);
    if (pp_roi_shape(roi, &x, table.size[0], &y).rule != PP_OK || !is_small(&x, &y, 64))
        return false;
    call->run = run_roi;
    call->selects = roi->method == PP_ROI_MAX;
    add_operand(call, 0, (Operand){.type = F32}, &x);
    add_operand(call, 1, (Operand){.type = F32, .is_output = true}, &y);
    if (take(0, 1))
        add_operand(call, 2, (Operand){.type = I64, .is_output = true}, &y);
    add_operand(call, 3, (Operand){.type = F32, .is_plain = true}, &table);
    float *boxes = (float *)call->operands[3].data;
    float unit = roi->method == PP_ROI_BILINEAR ? 128 : 4;
    /* The last value of a byte keeps the number that is there, which may be huge or NaN. */
    for (int64_t cell = 0, value; cell < 5 * table.size[0]; cell++)
        if ((value = take(0, 255)) < 255)
            boxes[cell] = cell % 5 ? (float)(value - 32) / unit : (float)((value + 1) % 4 - 1);
    return true;
}

static bool take_columns(Call *call)
{
    pp_columns *columns = &call->columns;
    pp_shape image = take_image(take(3, 5));
    if (pp_columns_init(columns, take(0, 7)).rule != PP_OK)
        return false;
    for (int axis = 0; axis + 2 < image.rank; axis++) {
        pp_pool_axis a = take_axis();
        columns->axis[axis] =
            (pp_columns_axis){a.kernel, a.stride, a.dilation, a.pad_begin, a.pad_end};
    }
    pp_columns_geometry geometry;
    if (pp_im2col_shape(columns, &image, &geometry).rule != PP_OK ||
        !is_small(&image, &geometry.columns, 1))
        return false;
    call->selects = take(0, 1);
    call->run = call->selects ? run_im2col : run_col2im;
    add_operand(call, 0, (Operand){.type = F32, .is_output = !call->selects}, &image);
    add_operand(call, 1, (Operand){.type = F32, .is_output = call->selects, .is_plain = true},
                &geometry.columns);
    return true;
}

static char *cell_of(const Operand *operand, int64_t cell)
{
    const pp_view *view = &operand->view;
    int64_t offset = 0;
    for (int64_t axis = view->shape.rank - 1; axis >= 0; axis--) {
        int64_t at = cell % view->shape.size[axis];
        int64_t block = axis == 1 ? MAX(view->channel_block, 1) : 1;
        offset += at / block * view->stride[axis] + at % block;
        cell /= view->shape.size[axis];
    }
    return operand->data + offset * widths[operand->type];
}

/* `layout` is a pp_layout, or a block of 8 or 16. */
static Operand laid_out(const Operand *source, int32_t layout)
{
    Operand copy = *source;
    if (!source->data)
        return copy;
    const pp_shape *shape = &source->view.shape;
    int64_t cells = pp_shape_cells(shape);
    layout = source->is_plain ? PP_LAYOUT_ROW_MAJOR : layout;
    pp_status status = layout < 8 ? pp_view_init(&copy.view, shape, layout, cells)
                                  : pp_blocked_view_init(&copy.view, shape, layout,
                                                         pp_blocked_length(shape, layout));
    g_assert_cmpint(status.rule, ==, PP_OK);
    copy.data = g_malloc0(MAX(copy.view.length * widths[copy.type], 1));
    for (int64_t cell = 0; cell < cells; cell++)
        memcpy(cell_of(&copy, cell), source->data + cell * widths[copy.type], widths[copy.type]);
    return copy;
}

static void assert_same(const Operand *actual, const Operand *expected, bool any_nan)
{
    int64_t cells = actual->data ? pp_shape_cells(&actual->view.shape) : 0;
    for (int64_t cell = 0; cell < cells; cell++) {
        const void *a = cell_of(actual, cell), *b = expected->data + cell * widths[actual->type];
        if (memcmp(a, b, widths[actual->type]) != 0 &&
            !(any_nan && actual->type == F32 && isnan(*(float *)a) && isnan(*(float *)b)))
            g_error("cell %" G_GINT64_FORMAT " differs from the reference's", cell);
    }
}

/* A kernel that reorders sums is run, but its values are left to tests/fast. */
static void compare(const Call *call, pp_fast fast, int32_t layout)
{
    Operand expected[OPERANDS], actual[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        expected[i] = laid_out(&call->operands[i], PP_LAYOUT_ROW_MAJOR);
        actual[i] = laid_out(&call->operands[i], layout);
    }
    pp_status wanted = call->run(call, NULL, expected);
    for (fast.dry_run = 1; fast.dry_run >= 0; fast.dry_run--) {
        fast.workspace_bytes = fast.workspace_needed;
        fast.workspace = g_malloc(fast.workspace_bytes);
        g_assert_cmpint(call->run(call, &fast, actual).rule, ==, wanted.rule);
        g_free(fast.workspace);
    }
    for (int i = 0; i < OPERANDS; i++) {
        if (!actual[i].is_output || pp_fast_kernel_is_exact(fast.kernel))
            assert_same(&actual[i], &expected[i], !call->selects);
        g_free(expected[i].data);
        g_free(actual[i].data);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool (*const families[])(Call *) = {take_pooling, take_gradient, take_roi, take_columns};
    static const int32_t layouts[] = {PP_LAYOUT_ROW_MAJOR, PP_LAYOUT_CHANNELS_LAST, 8, 16};
    next_byte = data;
    past_last_byte = size ? data + size : data;
    Call call = {0};
    pp_fast fast = {.wanted = take(PP_PATH_PORTABLE, PP_PATH_NEON)};
    fast.threads = take(1, 3);
    fast.exact = take(0, 1);
    int32_t layout = layouts[take(0, 3)];
    if (families[take(0, 3)](&call))
        compare(&call, fast, layout);
    for (int i = 0; i < OPERANDS; i++)
        g_free(call.operands[i].data);
    return 0;
}
