/* CALL-REFUSE: each rule, broken alone in an otherwise good call, is named in the status and
 * leaves every output as it was. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/pool/calls.h"
#include "tests/pool/problems.h"
#include "tests/support/status.h"

enum entry {
    MAX = 1,
    AVERAGE = 2,
    LP = 4,
    UNPOOL = 8,
    MAX_BACKWARD = 16,
    AVERAGE_BACKWARD = 32,
    LP_BACKWARD = 64,
    ALL = 127,
    POOLING = ALL - UNPOOL,
    BACKWARD = MAX_BACKWARD | AVERAGE_BACKWARD | LP_BACKWARD,
    FORWARD = POOLING - BACKWARD,
    INDEXED = MAX | UNPOOL | MAX_BACKWARD,
};

/* 2 x 2 windows from a large tensor to a small one, or back. */
typedef struct call {
    enum entry entry;
    pp_pool pool;
    tensor in, out, indices, x;
} call;

static call good_call(enum entry entry, element_type type)
{
    pp_shape large = SHAPE(2, 3, 4, 6);
    pp_shape small = SHAPE(2, 3, 2, 3);
    call c = {entry,
              pool_of(PP_POOL_ONNX),
              new_tensor(type, entry < UNPOOL ? large : small, ROW_MAJOR),
              new_tensor(type, entry < UNPOOL ? small : large, ROW_MAJOR),
              new_tensor(I64, small, ROW_MAJOR),
              new_tensor(type, large, ROW_MAJOR)};
    c.pool.axis[0] = c.pool.axis[1] = (pp_pool_axis){.kernel = 2, .stride = 2, .dilation = 1};
    c.pool.policy.unpool_shape = PP_UNPOOL_DEFAULT_SHAPE; /* under which unpool reads the window */
    fill_integers(&c.in, 1, 9);
    fill_integers(&c.x, 1, 9);
    if (entry != MAX)
        for (int64_t cell = 0; cell < c.indices.cells; cell++)
            set(&c.indices, cell, (double)(4 * cell));
    return c;
}

static pp_status run(const call *c)
{
    switch (c->entry) {
    case MAX:
        return max_pool(&c->pool, &c->in, &c->out, &c->indices);
    case AVERAGE:
        return average_pool(&c->pool, &c->in, &c->out);
    case LP:
        return lp_pool(&c->pool, &c->in, &c->out);
    case UNPOOL:
        return max_unpool(&c->pool, &c->in, &c->indices, &c->out);
    case MAX_BACKWARD:
        return max_backward(&c->pool, &c->in, &c->indices, &c->out);
    case AVERAGE_BACKWARD:
        return average_backward(&c->pool, &c->in, &c->out);
    default:
        return lp_backward(&c->pool, &c->x, &c->in, &c->out);
    }
}

static int exists(enum entry entry, element_type type)
{
    return type < I8 || entry == MAX || (entry == AVERAGE && type < (int)AVERAGE_TYPES) ||
           (entry == UNPOOL && type < (int)VALUE_TYPES);
}

/* Applies `damage` to the call `c` of each entry point and type. */
#define assert_refused(entries, damage, rule, axis, value, limit)                                  \
    for (enum entry entry = MAX; entry < ALL; entry *= 2)                                          \
        for (element_type type = F32; type < (int)MAX_TYPES; type++)                               \
            if (((entries)&entry) && exists(entry, type)) {                                        \
                call good = good_call(entry, type);                                                \
                call c = good;                                                                     \
                damage;                                                                            \
                check_refusal(&c, &good, STATUS(rule, axis, value, limit), __LINE__);              \
            }

static void check_refusal(const call *damaged, const call *good, pp_status expected, int line)
{
    char place[100];
    snprintf(place, sizeof place, "entry %d, type %d, %s", good->entry, good->in.type, __FILE__);
    check_status(run(damaged), expected, "", place, line);
    ck_assert(is_unwritten(&good->out));
    ck_assert(good->entry != MAX || is_unwritten(&good->indices));
    free_tensors();
}

LOOP_TEST(the_undamaged_calls_compute, 0, MAX_TYPES)
{
    for (enum entry entry = MAX; entry < ALL; entry *= 2)
        if (exists(entry, _i)) {
            call c = good_call(entry, _i);
            assert_ok(run(&c));
            ck_assert(!is_unwritten(&c.out));
        }
}

/* CALL-CHOICE */
TEST(choices_and_reserved_fields)
{
    assert_refused(ALL, c.pool.reserved[COUNT_OF(c.pool.reserved) - 1] = 7, PP_RULE_RESERVED,
                   NO_AXIS, 7, 0);
    assert_refused(ALL, c.pool.policy.reserved[0] = -7, PP_RULE_RESERVED, NO_AXIS, -7, 0);
    assert_refused(ALL, c.in.view.reserved[2] = 7, PP_RULE_RESERVED, 2, 7, 0);
    assert_refused(ALL, c.in.view.channel_block = 8, PP_RULE_CHANNEL_BLOCK, NO_AXIS, 8, 0);
    assert_refused(ALL, c.out.view.reserved[0] = 7, PP_RULE_RESERVED, 0, 7, 0);
    assert_refused(ALL, c.pool.policy.nan = -2, PP_RULE_CHOICE, NO_AXIS, -2, PP_NAN_RESETS);
    assert_refused(ALL, c.pool.windows = PP_WINDOWS_ADAPTIVE + 1, PP_RULE_CHOICE, NO_AXIS,
                   c.pool.windows, PP_WINDOWS_ADAPTIVE);
    assert_refused(ALL, c.pool.padding = PP_PADDING_SAME_LOWER + 1, PP_RULE_CHOICE, NO_AXIS,
                   c.pool.padding, PP_PADDING_SAME_LOWER);
    assert_refusal(pp_pool_init(&(pp_pool){0}, -2), PP_RULE_CHOICE, NO_AXIS, -2,
                   PP_POOL_OPENVINO_ADAPTIVE);
}

static void set_ranks(call *c, int64_t rank)
{
    pp_view *views[] = {&c->in.view, &c->out.view, &c->indices.view, &c->x.view};
    for (int i = 0; i < COUNT_OF(views); i++) {
        views[i]->shape.rank = rank;
        for (int axis = 4; axis < PP_MAX_RANK; axis++)
            views[i]->shape.size[axis] = 1;
    }
}

/* TENSOR-RANK POOL-RANK POOL-INPUT */
TEST(ranks_and_sizes)
{
    assert_refused(ALL, set_ranks(&c, 2), PP_RULE_RANK_LOW, NO_AXIS, 2, 3);
    assert_refused(ALL, set_ranks(&c, -1), PP_RULE_RANK_LOW, NO_AXIS, -1, 0);
    assert_refused(ALL, set_ranks(&c, PP_MAX_RANK + 1), PP_RULE_RANK_HIGH, NO_AXIS, 9, 8);
    assert_refused(ALL, set_ranks(&c, 3 + PP_MAX_KERNEL_AXES), PP_RULE_SPATIAL_AXES, NO_AXIS, 4, 3);
    assert_refused(ALL, c.in.view.shape.size[1] = -2, PP_RULE_SIZE, 1, -2, 0);
    assert_refused(FORWARD | UNPOOL, c.in.view.shape.size[2] = 0, PP_RULE_SIZE, 2, 0, 1);
    assert_refused(ALL, c.out.view.shape.size[3] = INT64_MIN, PP_RULE_SIZE, 3, INT64_MIN, 0);
}

/* TENSOR-VIEW TENSOR-OUTPUT */
TEST(views)
{
    assert_refused(ALL, c.in.view.stride[3] = -2, PP_RULE_MEMORY_STRIDE, 3, -2, 0);
    assert_refused(ALL, c.out.view.stride[0] = -1, PP_RULE_MEMORY_STRIDE, 0, -1, 0);
    assert_refused(ALL, c.in.view.length--, PP_RULE_LENGTH, NO_AXIS, c.in.cells - 1, c.in.cells);
    assert_refused(ALL, c.out.view.length--, PP_RULE_LENGTH, NO_AXIS, c.out.cells - 1, c.out.cells);
    assert_refused(ALL, c.out.view.length = -1, PP_RULE_LENGTH, NO_AXIS, -1, c.out.cells);
    assert_refused(INDEXED, c.indices.view.length--, PP_RULE_LENGTH, NO_AXIS, 35, 36);
    assert_refused(LP_BACKWARD, c.x.view.length--, PP_RULE_LENGTH, NO_AXIS, 143, 144);
    assert_refused(ALL, c.in.view.stride[1] = INT64_MAX / 2 + 1, PP_RULE_OVERFLOW, NO_AXIS, 0,
                   INT64_MAX);
    assert_refused(ALL, c.out.view.stride[1] = 0, PP_RULE_OVERLAP, NO_AXIS, 0, 0);
    assert_refused(ALL, c.out.view.stride[2]--, PP_RULE_OVERLAP, NO_AXIS, 0, 0);
    assert_refused(MAX, c.indices.view.stride[3] = 0, PP_RULE_OVERLAP, NO_AXIS, 0, 0);
    assert_refused(FORWARD | UNPOOL, c.out.view.shape.rank--, PP_RULE_RANK_MISMATCH, NO_AXIS, 3, 4);
    assert_refused(INDEXED, c.indices.view.shape.rank--, PP_RULE_RANK_MISMATCH, NO_AXIS, 3, 4);
    assert_refused(FORWARD | UNPOOL, c.out.view.shape.size[1]--, PP_RULE_SIZE_MISMATCH, 1, 2, 3);
    assert_refused(FORWARD, c.out.view.shape.size[3]--, PP_RULE_SIZE_MISMATCH, 3, 2, 3);
    assert_refused(INDEXED, c.indices.view.shape.size[2]--, PP_RULE_SIZE_MISMATCH, 2, 1, 2);
    assert_refused(LP_BACKWARD, c.x.view.shape.size[0]--, PP_RULE_SIZE_MISMATCH, 0, 1, 2);
    /* A gradient takes the shape of dx as given, so it is dy that does not match. */
    assert_refused(BACKWARD, c.out.view.shape.rank--, PP_RULE_RANK_MISMATCH, NO_AXIS, 4, 3);
    assert_refused(BACKWARD, c.out.view.shape.size[1]--, PP_RULE_SIZE_MISMATCH, 1, 3, 2);
    assert_refused(BACKWARD, c.out.view.shape.size[3]--, PP_RULE_SIZE_MISMATCH, 3, 3, 2);
}

static void set_pads(call *c, int32_t limit, int64_t begin, int64_t end)
{
    c->pool.policy.pad_limit = limit;
    c->pool.axis[1].pad_begin = begin;
    c->pool.axis[1].pad_end = end;
}

/* POOL-ATTRIBUTES POOL-PADS POOL-FIT POOL-NO-WINDOW POOL-ADAPTIVE-SIZE POOL-EXTENT
 * CALL-OVERFLOW */
TEST(attributes)
{
    assert_refused(ALL, c.pool.axis[1].kernel = 0, PP_RULE_KERNEL, 1, 0, 1);
    assert_refused(ALL, c.pool.axis[0].kernel = -2, PP_RULE_KERNEL, 0, -2, 1);
    assert_refused(ALL, c.pool.axis[0].stride = 0, PP_RULE_STRIDE, 0, 0, 1);
    assert_refused(ALL, c.pool.axis[1].stride = INT64_MIN, PP_RULE_STRIDE, 1, INT64_MIN, 1);
    assert_refused(POOLING, c.pool.axis[1].dilation = 0, PP_RULE_DILATION, 1, 0, 1);
    assert_refused(POOLING, c.pool.axis[0].dilation = -2, PP_RULE_DILATION, 0, -2, 1);
    assert_refused(ALL, set_pads(&c, PP_PAD_LIMIT_NONE, 0, -1), PP_RULE_PAD_LOW, 1, -1, 0);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_CROP, -1, 0), PP_RULE_PAD_LOW, 1, -1, 0);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_CROP, 0, -3), PP_RULE_PAD_LOW, 1, -3, -2);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_BELOW_KERNEL, 2, 0), PP_RULE_PAD_HIGH, 1, 2,
                   1);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_HALF_KERNEL, 0, 2), PP_RULE_PAD_HIGH, 1, 2,
                   1);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_CROP_BELOW_SPAN, 0, 2), PP_RULE_PAD_HIGH, 1,
                   2, 1);
    assert_refused(POOLING,
                   (c.pool.policy.no_window = PP_NO_WINDOW_REFUSE, c.pool.axis[0].kernel = 5),
                   PP_RULE_NO_WINDOW, 0, -1, 0);
    assert_refused(POOLING, (c.pool.policy.fit = PP_FIT_EXACT, c.pool.axis[1].stride = 3),
                   PP_RULE_EXACT_FIT, 1, 4, 3);
    assert_refused(POOLING, (c.pool.policy.fit = PP_FIT_KERNEL, c.pool.axis[0].kernel = 5),
                   PP_RULE_KERNEL_FIT, 0, 5, 4);
    assert_refused(POOLING, (c.pool.policy.fit = PP_FIT_DILATION, c.pool.axis[1].dilation = 7),
                   PP_RULE_DILATION_FIT, 1, 7, 6);
    assert_refused(POOLING, (c.pool.windows = PP_WINDOWS_ADAPTIVE, c.pool.axis[1].output = -2),
                   PP_RULE_ADAPTIVE_SIZE, 1, -2, 0);
    assert_refused(POOLING, set_pads(&c, PP_PAD_LIMIT_NONE, INT64_MAX, 1), PP_RULE_POOL_EXTENT, 1,
                   INT64_MAX, POWER(59));
    assert_refused(POOLING, c.pool.axis[0].stride = PP_MAX_POOL_EXTENT + 1, PP_RULE_POOL_EXTENT, 0,
                   POWER(59) + 1, POWER(59));
    assert_refused(POOLING, c.pool.axis[1].kernel = PP_MAX_POOL_EXTENT + 1, PP_RULE_POOL_EXTENT, 1,
                   POWER(59) + 1, POWER(59));
    assert_refused(POOLING,
                   (c.pool.windows = PP_WINDOWS_ADAPTIVE, c.pool.axis[1].output = INT64_MAX),
                   PP_RULE_OVERFLOW, 1, 0, INT64_MAX);
    assert_refused(POOLING, c.pool.axis[1].dilation = INT64_MAX, PP_RULE_OVERFLOW, 1, 0, INT64_MAX);
    assert_refused(UNPOOL, c.pool.axis[1].stride = INT64_MAX, PP_RULE_OVERFLOW, 1, 0, INT64_MAX);
}

/* LP-EXPONENT */
TEST(exponents)
{
    assert_refused(LP | LP_BACKWARD, c.pool.exponent = 0, PP_RULE_EXPONENT, NO_AXIS, 0, 0);
    assert_refused(LP | LP_BACKWARD, c.pool.exponent = NAN, PP_RULE_EXPONENT, NO_AXIS, 0, 0);
}

/* AVG-ZERO-POINT */
LOOP_TEST(zero_points, I8, U8 + 1)
{
    call c = good_call(AVERAGE, _i);
    c.pool.input_zero_point = (int32_t)lowest_of(_i) - 1;
    check_refusal(&c, &c, STATUS(PP_RULE_ZERO_POINT, NO_AXIS, c.pool.input_zero_point, 0),
                  __LINE__);
    c = good_call(AVERAGE, _i);
    c.pool.output_zero_point = (int32_t)highest_of(_i) + 1;
    check_refusal(&c, &c, STATUS(PP_RULE_ZERO_POINT, NO_AXIS, c.pool.output_zero_point, 0),
                  __LINE__);
}

/* The last one, so that a kernel which checks as it goes has already written. */
static void set_last_index(call *c, int64_t index)
{
    ((int64_t *)c->indices.data)[c->indices.cells - 1] = index;
}

static void set_plane_index(call *c, int64_t index)
{
    c->pool.policy.index = PP_INDEX_PLANE;
    fill_integers(&c->indices, 0, 23);
    set_last_index(c, index);
}

/* UNPOOL-INDEX UNPOOL-SIZE GRAD-MAX */
TEST(indices)
{
    enum {
        FOLLOWS = UNPOOL | MAX_BACKWARD
    };
    assert_refused(FOLLOWS, set_last_index(&c, c.out.cells), PP_RULE_INDEX, NO_AXIS, 144, 0);
    assert_refused(FOLLOWS, set_last_index(&c, INT64_MAX), PP_RULE_INDEX, NO_AXIS, INT64_MAX, 0);
    assert_refused(FOLLOWS, set_last_index(&c, INT64_MIN), PP_RULE_INDEX, NO_AXIS, INT64_MIN, 0);
    assert_refused(FOLLOWS, set_plane_index(&c, 24), PP_RULE_INDEX, NO_AXIS, 24, 0);
    assert_refused(UNPOOL, set_last_index(&c, -1), PP_RULE_INDEX, NO_AXIS, -1, 0);
    assert_refused(MAX_BACKWARD, set_last_index(&c, -2), PP_RULE_INDEX, NO_AXIS, -2, 0);
    assert_refused(FOLLOWS, c.pool.policy.index = PP_INDEX_FROM_AXIS_3, PP_RULE_INDEX_FORWARD_ONLY,
                   NO_AXIS, PP_INDEX_FROM_AXIS_3, 0);
    assert_refused(UNPOOL, c.out.view.shape.size[3]--, PP_RULE_UNPOOL_SIZE, 1, 5, 6);
    assert_refused(UNPOOL, set_pads(&c, PP_PAD_LIMIT_NONE, 4, 5), PP_RULE_UNPOOL_SIZE, 1, -3, 1);
}

/* CALL-WORKSPACE */
TEST(a_short_workspace)
{
    float workspace[144];
    call c = good_call(LP_BACKWARD, F16);
    pp_status lp = pp_lp_pool_backward_f16(&c.pool, &c.x.view, c.x.data, &c.in.view, c.in.data,
                                           &c.out.view, c.out.data, workspace, 143);
    pp_status max =
        pp_max_pool_backward_bf16(&c.pool, &c.in.view, c.in.data, &c.indices.view, c.indices.data,
                                  &c.out.view, c.out.data, workspace, 143);
    pp_status average = pp_average_pool_backward_f16(&c.pool, &c.in.view, c.in.data, &c.out.view,
                                                     c.out.data, NULL, 0);
    assert_refusal(lp, PP_RULE_WORKSPACE, NO_AXIS, 143, 144);
    assert_refusal(max, PP_RULE_WORKSPACE, NO_AXIS, 143, 144);
    assert_refusal(average, PP_RULE_WORKSPACE, NO_AXIS, 0, 144);
    ck_assert(is_unwritten(&c.out));
}

static void assert_message(pp_status status, pp_status expected, const char *sentence)
{
    assert_status(status, expected, sentence);
    ck_assert_int_eq(pp_status_message(status, NULL, 0), strlen(sentence));
}

static void assert_shape_refused(int32_t dialect, pp_pool_axis second, pp_status expected,
                                 const char *sentence)
{
    pp_pool pool = pool_of(dialect);
    pool.axis[1] = second;
    pp_pool_geometry geometry = {.output.rank = -5};
    assert_message(pp_pool_shape(&pool, &SHAPE(1, 1, 4, 6), &geometry), expected, sentence);
    ck_assert_int_eq(geometry.output.rank, -5);
}

TEST(a_refusal_tells_its_cause)
{
    assert_shape_refused(PP_POOL_ONNX, (pp_pool_axis){2, -3, 1, 0, 0, 0},
                         STATUS(PP_RULE_STRIDE, 1, -3, 1),
                         "stride[1] is -3; it must be at least 1");
    assert_shape_refused(PP_POOL_PYTORCH, (pp_pool_axis){5, 1, 1, 3, 3, 0},
                         STATUS(PP_RULE_PAD_HIGH, 1, 3, 2),
                         "a pad of spatial axis 1 is 3; it must be at most 2");
    assert_shape_refused(PP_POOL_ONEDNN, (pp_pool_axis){2, 2, 1, 0, -3, 0},
                         STATUS(PP_RULE_PAD_LOW, 1, -3, -2),
                         "a pad of spatial axis 1 is -3; it must be at least -2");
    assert_shape_refused(PP_POOL_PYTORCH, (pp_pool_axis){7, 1, 1, 0, 0, 0},
                         STATUS(PP_RULE_NO_WINDOW, 1, -1, 0),
                         "the kernel does not fit the padded input on spatial axis 1");
    assert_shape_refused(PP_POOL_PYTORCH_AVERAGE_3D, (pp_pool_axis){7, 1, 1, 1, 1, 0},
                         STATUS(PP_RULE_KERNEL_FIT, 1, 7, 6),
                         "kernel[1] is 7; it must not exceed the input's size, 6");
    assert_shape_refused(
        PP_POOL_TOSA, (pp_pool_axis){2, 3, 1, 0, 0, 0}, STATUS(PP_RULE_EXACT_FIT, 1, 4, 3),
        "on spatial axis 1 the kernel has 4 cells to move in; the stride, 3, must divide that");

    call c = good_call(MAX, F32);
    c.out.view.shape.size[3] = 2;
    assert_message(run(&c), STATUS(PP_RULE_SIZE_MISMATCH, 3, 2, 3),
                   "a tensor has size 2 on axis 3; the operation needs 3");
    c.in.view.length = 100;
    assert_message(run(&c), STATUS(PP_RULE_LENGTH, NO_AXIS, 100, 144),
                   "a buffer has 100 elements; its view needs 144");

    pp_span span = {.first = -5};
    assert_message(pp_pool_span(&c.pool, &c.in.view.shape, 1, 3, &span),
                   STATUS(PP_RULE_WINDOW_NUMBER, 1, 3, 3), "spatial axis 1 has no window 3");
    assert_refusal(pp_pool_span(&c.pool, &c.in.view.shape, 0, -1, &span), PP_RULE_WINDOW_NUMBER, 0,
                   -1, 2);
    assert_refusal(pp_pool_span(&c.pool, &c.in.view.shape, 2, 0, &span), PP_RULE_WINDOW_NUMBER, 2,
                   0, 0);
    ck_assert_int_eq(span.first, -5);
}
