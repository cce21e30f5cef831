/* Seeded properties of im2col and col2im, over 1 to 3 axes and every dialect. */
#include <math.h>
#include <string.h>

#include "tests/columns/buffers.h"
#include "tests/support/random.h"

enum {
    ROUNDS = 1500,
    ROOM = 4096, /* elements in each buffer */
};

typedef struct {
    pp_columns columns;
    pp_columns_geometry geometry;
    pp_view image, col;
} problem;

static problem draw_problem(void)
{
    for (;;) {
        problem p = {.columns = square_columns((int32_t)draw(0, PP_COLUMNS_DARKNET_2016), 1, 1, 0)};
        p.columns.policy.destination = PP_COLUMNS_OVERWRITE;
        int64_t lowest_pad = p.columns.policy.pad == PP_COLUMNS_PAD_SIGNED ? -2 : 0;
        pp_shape image = {.rank = draw(3, 5)};
        image.size[0] = draw(1, 2);
        image.size[1] = draw(1, 3);
        for (int axis = 0; axis + 2 < image.rank; axis++) {
            pp_columns_axis *given = &p.columns.axis[axis];
            image.size[axis + 2] = draw(1, 25 - 4 * image.rank);
            given->kernel = draw(1, 4);
            given->stride = draw(1, 4);
            given->dilation = draw(1, 3);
            given->pad_begin = draw(lowest_pad, 4);
            given->pad_end = draw(lowest_pad, 4);
        }
        pp_columns_geometry found;
        if (pp_im2col_shape(&p.columns, &image, &found).rule != PP_OK ||
            pp_shape_cells(&found.columns) > ROOM / 2)
            continue;
        p.geometry = found;
        p.image = row_major(image);
        p.col = row_major(p.geometry.columns);
        return p;
    }
}

/* COL-LAYOUT, written out: the image's cell for an entry, or -1. */
static int64_t paired_cell(const problem *p, int64_t entry)
{
    int64_t windows = p->geometry.columns.size[2];
    int64_t window = entry % windows, row = entry / windows, cell = 0;
    for (int64_t axis = p->image.shape.rank - 3; axis >= 0; axis--) {
        const pp_columns_axis *given = &p->columns.axis[axis];
        int64_t at = window % p->geometry.windows[axis] * given->stride +
                     row % given->kernel * given->dilation - p->geometry.pad_begin[axis];
        if (at < 0 || at >= p->image.shape.size[axis + 2])
            return -1;
        cell += at * p->image.stride[axis + 2];
        window /= p->geometry.windows[axis];
        row /= given->kernel;
    }
    return row * p->image.stride[1] + cell;
}

/* Values of many magnitudes, so that the order of a sum shows. */
static void fill_rough(float *data)
{
    for (int i = 0; i < ROOM; i++) {
        float digits = (float)draw(-9999, 9999);
        data[i] = ldexpf(digits, (int)draw(-12, 12));
    }
}

TEST(both_match_the_formula) /* COL-IM2COL, COL-COL2IM, COL-DESTINATION */
{
    static float image[ROOM], col[ROOM], got[ROOM], want[ROOM];
    draw_seed(1);
    fill_rough(image);
    fill_rough(col);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem();
        p.columns.policy.destination = round % 2;
        memcpy(got, col, sizeof got);
        memcpy(want, col, sizeof want);
        for (int64_t entry = 0; entry < p.col.length; entry++)
            want[entry] = paired_cell(&p, entry) < 0 ? 0 : image[paired_cell(&p, entry)];
        assert_ok(pp_im2col_f32(&p.columns, &p.image, image, &p.col, got));
        ck_assert_mem_eq(got, want, sizeof got);

        memcpy(got, image, sizeof got);
        memcpy(want, image, sizeof want);
        if (p.columns.policy.destination == PP_COLUMNS_OVERWRITE)
            memset(want, 0, p.image.length * sizeof want[0]);
        for (int64_t entry = 0; entry < p.col.length; entry++)
            if (paired_cell(&p, entry) >= 0)
                want[paired_cell(&p, entry)] += col[entry];
        assert_ok(pp_col2im_f32(&p.columns, &p.col, col, &p.image, got));
        ck_assert_mem_eq(got, want, sizeof got);
    }
}

static double dot(const double *a, const double *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

TEST(col2im_is_the_adjoint_of_im2col) /* COL-ADJOINT: integers make it exact */
{
    static double x[ROOM], y[ROOM], unfolded[ROOM], folded[ROOM];
    draw_seed(2);
    for (int i = 0; i < ROOM; i++) {
        x[i] = (double)draw(-100000, 100000);
        y[i] = (double)draw(-100000, 100000);
    }
    int nonzero = 0;
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem();
        assert_ok(pp_im2col_f64(&p.columns, &p.image, x, &p.col, unfolded));
        assert_ok(pp_col2im_f64(&p.columns, &p.col, y, &p.image, folded));
        ck_assert_double_eq(dot(unfolded, y, p.col.length), dot(x, folded, p.image.length));
        nonzero += dot(unfolded, y, p.col.length) != 0;
    }
    ck_assert_int_gt(nonzero, thinned(ROUNDS) / 2);
}

/* Channels last, with a gap after each element. */
static pp_view spread_out(pp_shape shape)
{
    pp_view view = dense_view(shape, PP_LAYOUT_CHANNELS_LAST);
    for (int axis = 0; axis < shape.rank; axis++)
        view.stride[axis] *= 2;
    view.length *= 2;
    return view;
}

static void spread(const pp_view *view, const float *dense, float *out)
{
    for (int i = 0; i < ROOM; i++)
        out[i] = 7;
    for (int64_t cell = 0; cell < view->length / 2; cell++) {
        int64_t rest = cell, offset = 0;
        for (int64_t axis = view->shape.rank - 1; axis >= 0; axis--) {
            offset += rest % view->shape.size[axis] * view->stride[axis];
            rest /= view->shape.size[axis];
        }
        out[offset] = dense[cell];
    }
}

typedef pp_status kernel(const pp_columns *, const pp_view *, const float *, const pp_view *,
                         float *);

static void assert_same_in_both_layouts(kernel *run, const pp_columns *columns, const pp_view *from,
                                        const float *in, const pp_view *to)
{
    static float out[ROOM], spread_in[ROOM], got[ROOM], want[ROOM];
    pp_view spread_from = spread_out(from->shape), spread_to = spread_out(to->shape);
    assert_ok(run(columns, from, in, to, out));
    spread(&spread_from, in, spread_in);
    spread(&spread_to, out, want);
    spread(&spread_to, in, got);
    assert_ok(run(columns, &spread_from, spread_in, &spread_to, got));
    ck_assert_mem_eq(got, want, sizeof got);
}

TEST(layout_changes_nothing) /* TENSOR-LAYOUT */
{
    static float data[ROOM];
    draw_seed(3);
    fill_rough(data);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem();
        assert_same_in_both_layouts(pp_im2col_f32, &p.columns, &p.image, data, &p.col);
        assert_same_in_both_layouts(pp_col2im_f32, &p.columns, &p.col, data, &p.image);
    }
}

/* Unfolds and folds values of 0 to 3, whose sums every type holds exactly. */
#define ASSERT_TYPE_AGREES(type, suffix, narrow)                                                   \
    do {                                                                                           \
        static type typed[ROOM], typed_col[ROOM];                                                  \
        for (int64_t i = 0; i < p.image.length; i++)                                               \
            typed[i] = narrow(image[i]);                                                           \
        assert_ok(pp_im2col_##suffix(&p.columns, &p.image, typed, &p.col, typed_col));             \
        assert_ok(pp_col2im_##suffix(&p.columns, &p.col, typed_col, &p.image, typed));             \
        int64_t wrong = 0;                                                                         \
        for (int64_t i = 0; i < p.image.length; i++)                                               \
            wrong += typed[i] != narrow(want[i]);                                                  \
        ck_assert_int_eq(wrong, 0);                                                                \
    } while (0)

TEST(types_agree)
{
    static float image[ROOM], want[ROOM];
    draw_seed(4);
    for (int round = 0; round < thinned(ROUNDS); round++) {
        problem p = draw_problem();
        memset(want, 0, sizeof want);
        for (int64_t i = 0; i < p.image.length; i++)
            image[i] = (float)draw(0, 3);
        for (int64_t entry = 0; entry < p.col.length; entry++)
            if (paired_cell(&p, entry) >= 0)
                want[paired_cell(&p, entry)] += image[paired_cell(&p, entry)];
        ASSERT_TYPE_AGREES(double, f64, (double));
        ASSERT_TYPE_AGREES(pp_float16, f16, pp_f16_from_float);
        ASSERT_TYPE_AGREES(pp_bfloat16, bf16, pp_bf16_from_float);
        ASSERT_TYPE_AGREES(int8_t, i8, (int8_t)(int));
        ASSERT_TYPE_AGREES(uint8_t, u8, (uint8_t));
    }
}
