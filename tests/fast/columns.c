/* im2col and col2im over drawn shapes. Each test runs in each direction. */
#include <stdio.h>

#include "tests/fast/trial.h"
#include "tests/support/random.h"

enum {
    IMAGE,
    COL,
    OPERANDS
};
enum {
    IM2COL,
    COL2IM,
    COL2IM_ADDING,
    DIRECTIONS
};

typedef struct call {
    int direction;
    pp_columns columns;
    pp_shape image;
} call;

static pp_status call_fast(pp_fast *fast, const tensor *t, const void *context)
{
    const call *c = context;
    return c->direction == IM2COL
               ? pp_fast_im2col_f32(fast, &c->columns, ARGS(t[IMAGE]), ARGS(t[COL]))
               : pp_fast_col2im_f32(fast, &c->columns, ARGS(t[COL]), ARGS(t[IMAGE]));
}

static pp_status call_reference(const tensor *t, const call *c)
{
    return c->direction == IM2COL ? pp_im2col_f32(&c->columns, ARGS(t[IMAGE]), ARGS(t[COL]))
                                  : pp_col2im_f32(&c->columns, ARGS(t[COL]), ARGS(t[IMAGE]));
}

static call new_call(int direction, int64_t images, int64_t channels)
{
    call c = {.direction = direction, .image = SHAPE(images, channels)};
    assert_ok(pp_columns_init(&c.columns, PP_COLUMNS_ONNX));
    c.columns.policy.count = PP_COLUMNS_COUNT_TRUNCATED;
    c.columns.policy.pad = PP_COLUMNS_PAD_SIGNED;
    if (direction == COL2IM_ADDING)
        c.columns.policy.destination = PP_COLUMNS_ACCUMULATE;
    return c;
}

static void add_axis(call *c, int64_t size, pp_columns_axis axis)
{
    c->columns.axis[c->image.rank - 2] = axis;
    c->image.size[c->image.rank++] = size;
}

/* It has a window, at least. */
static void add_drawn_axis(call *c, int64_t size, int64_t widest, int64_t stride)
{
    pp_columns_axis axis = {.kernel = draw(1, widest), .stride = stride};
    axis.dilation = draw(0, 3) ? 1 : draw(2, 3);
    axis.pad_begin = draw(-1, 3);
    axis.pad_end = draw(-1, 3);
    const int64_t room = size + axis.pad_begin + axis.pad_end - (axis.kernel - 1) * axis.dilation;
    axis.pad_end += room < 1 ? 1 - room : 0;
    add_axis(c, size, axis);
}

static void draw_tensors(const call *c, tensor *t)
{
    pp_columns_geometry geometry;
    assert_ok(pp_im2col_shape(&c->columns, &c->image, &geometry));
    t[IMAGE] = new_tensor(F32, c->image, ROW_MAJOR);
    t[COL] = new_tensor(F32, geometry.columns, ROW_MAJOR);
    fill_drawn(&t[c->direction == IM2COL ? IMAGE : COL]);
}

static void try_call(const call *c)
{
    tensor t[OPERANDS];
    draw_tensors(c, t);
    if (c->direction == COL2IM_ADDING)
        fill_drawn(&t[IMAGE]);
    const tensor old = rearranged(&t[IMAGE], ROW_MAJOR);
    assert_ok(call_reference(t, c));

    const int64_t last = c->image.rank - 1;
    const pp_columns_axis *w = &c->columns.axis[last - 2];
    char description[200];
    snprintf(description, sizeof description,
             "direction %d, %d channels, rank %d, width %d, kernel %d, stride %d, pad %d",
             c->direction, (int)c->image.size[1], (int)c->image.rank, (int)c->image.size[last],
             (int)w->kernel, (int)w->stride, (int)w->pad_begin);
    trial attempt = {.call = call_fast, .context = c, .description = description};
    if (c->direction == IM2COL) {
        attempt.operands[IMAGE] = (operand){.before = &t[IMAGE]};
        attempt.operands[COL] = (operand){.after = &t[COL], .plain = true};
    } else {
        attempt.operands[IMAGE] = (operand){.before = c->direction == COL2IM_ADDING ? &old : NULL,
                                            .after = &t[IMAGE],
                                            .computes_nans = true};
        attempt.operands[COL] = (operand){.before = &t[COL], .plain = true};
    }
    run_trial(&attempt);
    free_tensors();
}

LOOP_TEST(every_rank, 0, DIRECTIONS)
{
    draw_seed(200 + (uint64_t)_i);
    for (int round = 0; round < thinned(60); round++) {
        const int axes = 1 + round % 3;
        call c = new_call(_i, 1 + round % 2, round % 4 || axes == 3 ? draw(1, 5) : draw(15, 35));
        for (int axis = 0; axis < axes; axis++) {
            const int64_t stride = draw(1, 3);
            add_drawn_axis(&c, draw(1, 12 / axes), axes < 3 ? 4 : 2, stride);
        }
        try_call(&c);
    }
}

/* Around one, two and four vectors of windows, and several strips of them. Short rows go
 * four planes at a time. */
LOOP_TEST(every_width_and_stride, 0, DIRECTIONS)
{
    static const int64_t windows[] = {4, 8, 15, 16, 17, 32, 33, 64, 65, 140};
    draw_seed(210 + (uint64_t)_i);
    for (int64_t stride = 1; stride <= 3; stride++)
        for (int i = 0; i < COUNT_OF(windows); i++) {
            call c = new_call(_i, 1, windows[i] <= 17 ? 9 : 2);
            add_drawn_axis(&c, 3, 3, draw(1, 2));
            add_drawn_axis(&c, windows[i] * stride - draw(0, stride - 1), 4, stride);
            try_call(&c);
        }
}

/* A convolution that keeps the size has as many windows as cells. */
LOOP_TEST(as_many_windows_as_cells, 0, DIRECTIONS)
{
    draw_seed(220 + (uint64_t)_i);
    for (int round = 0; round < thinned(12); round++) {
        call c = new_call(_i, 1, draw(1, 3));
        for (int axis = round % 4 ? 1 : 0; axis < 3; axis++) {
            const int64_t kernel = draw(1, 3), dilation = draw(1, 2);
            const int64_t pads = (kernel - 1) * dilation, begin = draw(0, pads);
            add_axis(&c, draw(1, axis == 2 ? 40 : 2 + 5 * axis),
                     (pp_columns_axis){kernel, 1, dilation, begin, pads - begin});
        }
        try_call(&c);
    }
}

/* The longest kernel and stride that the fast kernels take, and the next. */
LOOP_TEST(long_kernels_and_strides, 0, DIRECTIONS)
{
    draw_seed(230 + (uint64_t)_i);
    for (int64_t length = 64; length <= 65; length++) {
        call wide = new_call(_i, 1, 9), sparse = wide;
        add_axis(&wide, 66, (pp_columns_axis){length, 1, 1, 1, 0});
        try_call(&wide);
        add_axis(&sparse, 140, (pp_columns_axis){2, length, 1, 1, 0});
        try_call(&sparse);
    }
}

/* A row has more strips than col2im keeps masks for. */
LOOP_TEST(long_kernels_in_long_rows, 0, DIRECTIONS)
{
    draw_seed(235);
    call c = new_call(_i, 1, 1);
    add_axis(&c, 2, (pp_columns_axis){1, 1, 1, 0, 0});
    add_axis(&c, 270, (pp_columns_axis){20, 1, 1, 5, 7});
    try_call(&c);
}

/* The most taps that col2im lists for a row, and one more. */
LOOP_TEST(many_taps, 0, DIRECTIONS)
{
    static const int64_t kernels[][2] = {{8, 16}, {3, 43}};
    draw_seed(236);
    for (int i = 0; i < COUNT_OF(kernels); i++) {
        call c = new_call(_i, 1, 3);
        add_axis(&c, 2 * kernels[i][0], (pp_columns_axis){kernels[i][0], 1, 1, 1, 0});
        add_axis(&c, kernels[i][1] + 5, (pp_columns_axis){kernels[i][1], 1, 1, 0, 1});
        try_call(&c);
    }
}

LOOP_TEST(empty_tensors, 0, DIRECTIONS)
{
    draw_seed(240);
    call no_windows = new_call(_i, 1, 9), no_cells = no_windows, no_channels = new_call(_i, 2, 0);
    add_axis(&no_windows, 2, (pp_columns_axis){3, 1, 1, 0, 0});
    add_axis(&no_cells, 0, (pp_columns_axis){2, 1, 1, 1, 1});
    add_axis(&no_channels, 3, (pp_columns_axis){2, 1, 1, 0, 0});
    try_call(&no_windows);
    try_call(&no_cells);
    try_call(&no_channels);
}

/* CALL-REFUSE: one drawn field gets a drawn value, good or bad. */
LOOP_TEST(refusals_match_the_reference, 0, COL2IM + 1)
{
    static const int64_t values[] = {INT64_MIN, -1, 0, 1, 2, 300, INT64_C(1) << 40, INT64_MAX};
    const int out = _i == IM2COL ? COL : IMAGE;
    int refusals = 0;
    draw_seed(250 + (uint64_t)_i);
    for (int round = 0; round < 600; round++) {
        call c = new_call(_i, 2, 2);
        add_drawn_axis(&c, 3, 2, 2);
        add_drawn_axis(&c, 4, 2, 1);
        tensor t[OPERANDS];
        draw_tensors(&c, t);
        void *spare = new_strided(F32, t[out].view).data;
        pp_columns_axis *axis = &c.columns.axis[draw(0, 1)];
        int64_t *fields[] = {
            &axis->kernel,
            &axis->stride,
            &axis->dilation,
            &axis->pad_begin,
            &c.columns.reserved[1],
            &t[IMAGE].view.shape.rank,
            &t[IMAGE].view.stride[0],
            &t[IMAGE].view.shape.size[1],
            &t[COL].view.stride[1],
            &t[COL].view.channel_block,
        };
        int64_t *field = fields[draw(0, COUNT_OF(fields) - 1)];
        *field = values[draw(0, COUNT_OF(values) - 1)];
        tensor expected[] = {t[IMAGE], t[COL]};
        expected[out].data = spare;

        pp_fast fast = {.wanted = PP_PATH_AVX2, .taken = -1};
        const pp_status actual = call_fast(&fast, t, &c), wanted = call_reference(expected, &c);
        ck_assert_mem_eq(&actual, &wanted, sizeof actual);
        ck_assert_int_eq(fast.taken == -1, actual.rule != PP_OK);
        if (actual.rule == PP_OK)
            assert_same_cells(&t[out], &expected[out]);
        else
            ck_assert(is_unwritten(&t[out]));
        refusals += actual.rule != PP_OK;
        free_tensors();
    }
    ck_assert_int_gt(refusals, 200);
}

LOOP_TEST(options_and_blocks_are_checked, 0, COL2IM + 1)
{
    draw_seed(260);
    call c = new_call(_i, 1, 2);
    add_drawn_axis(&c, 3, 2, 1);
    tensor t[OPERANDS];
    draw_tensors(&c, t);
    assert_rule(call_fast(&(pp_fast){.threads = -1}, t, &c), PP_RULE_THREADS);
    t[IMAGE] = laid_out(&t[IMAGE], NCHW8C);
    t[IMAGE].view.stride[2]++;
    assert_rule(call_fast(&(pp_fast){.wanted = PP_PATH_PORTABLE}, t, &c), PP_RULE_BLOCKED_STRIDE);
}
