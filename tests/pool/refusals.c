/* CALL-REFUSE: each rule, broken alone in an otherwise good call, is named in the status and
 * leaves every output as it was. */
#include <math.h>

#include "tests/pool/calls.h"
#include "tests/pool/problems.h"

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
#define assert_refused(entries, rule, damage)                                                      \
    for (enum entry entry = MAX; entry < ALL; entry *= 2)                                          \
        for (element_type type = F32; type < (int)MAX_TYPES; type++)                               \
            if (((entries)&entry) && exists(entry, type)) {                                        \
                call good = good_call(entry, type);                                                \
                call c = good;                                                                     \
                damage;                                                                            \
                check_refusal(&c, &good, rule, #damage);                                           \
            }

static void check_refusal(const call *damaged, const call *good, int32_t rule, const char *damage)
{
    int32_t actual = run(damaged).rule;
    ck_assert_msg(actual == rule, "%s: entry %d, type %d: rule %d, not %d", damage, good->entry,
                  good->in.type, actual, rule);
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
    assert_refused(ALL, PP_RULE_RESERVED, c.pool.reserved[COUNT_OF(c.pool.reserved) - 1] = 1);
    assert_refused(ALL, PP_RULE_RESERVED, c.pool.policy.reserved[0] = 1);
    assert_refused(ALL, PP_RULE_RESERVED, c.in.view.reserved[2] = 1);
    assert_refused(ALL, PP_RULE_CHANNEL_BLOCK, c.in.view.channel_block = 8);
    assert_refused(ALL, PP_RULE_RESERVED, c.out.view.reserved[0] = 1);
    assert_refused(ALL, PP_RULE_CHOICE, c.pool.policy.nan = -1);
    assert_refused(ALL, PP_RULE_CHOICE, c.pool.windows = PP_WINDOWS_ADAPTIVE + 1);
    assert_refused(ALL, PP_RULE_CHOICE, c.pool.padding = PP_PADDING_SAME_LOWER + 1);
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
    assert_refused(ALL, PP_RULE_RANK_LOW, set_ranks(&c, 2));
    assert_refused(ALL, PP_RULE_RANK_LOW, set_ranks(&c, -1));
    assert_refused(ALL, PP_RULE_RANK_HIGH, set_ranks(&c, PP_MAX_RANK + 1));
    assert_refused(ALL, PP_RULE_SPATIAL_AXES, set_ranks(&c, 3 + PP_MAX_KERNEL_AXES));
    assert_refused(ALL, PP_RULE_SIZE, c.in.view.shape.size[1] = -1);
    assert_refused(MAX | AVERAGE | LP | UNPOOL, PP_RULE_SIZE, c.in.view.shape.size[2] = 0);
    assert_refused(ALL, PP_RULE_SIZE, c.out.view.shape.size[3] = INT64_MIN);
}

/* TENSOR-VIEW TENSOR-OUTPUT */
TEST(views)
{
    enum {
        INDEXED = MAX | UNPOOL | MAX_BACKWARD
    };
    assert_refused(ALL, PP_RULE_MEMORY_STRIDE, c.in.view.stride[3] = -1);
    assert_refused(ALL, PP_RULE_MEMORY_STRIDE, c.out.view.stride[0] = -1);
    assert_refused(ALL, PP_RULE_LENGTH, c.in.view.length--);
    assert_refused(ALL, PP_RULE_LENGTH, c.out.view.length--);
    assert_refused(ALL, PP_RULE_LENGTH, c.out.view.length = -1);
    assert_refused(INDEXED, PP_RULE_LENGTH, c.indices.view.length--);
    assert_refused(LP_BACKWARD, PP_RULE_LENGTH, c.x.view.length--);
    assert_refused(ALL, PP_RULE_OVERFLOW, c.in.view.stride[1] = INT64_MAX / 2 + 1);
    assert_refused(ALL, PP_RULE_OVERLAP, c.out.view.stride[1] = 0);
    assert_refused(ALL, PP_RULE_OVERLAP, c.out.view.stride[2]--);
    assert_refused(MAX, PP_RULE_OVERLAP, c.indices.view.stride[3] = 0);
    assert_refused(ALL, PP_RULE_RANK_MISMATCH, c.out.view.shape.rank--);
    assert_refused(INDEXED, PP_RULE_RANK_MISMATCH, c.indices.view.shape.rank--);
    assert_refused(ALL, PP_RULE_SIZE_MISMATCH, c.out.view.shape.size[1]--);
    assert_refused(POOLING, PP_RULE_SIZE_MISMATCH, c.out.view.shape.size[3]--);
    assert_refused(INDEXED, PP_RULE_SIZE_MISMATCH, c.indices.view.shape.size[2]--);
    assert_refused(LP_BACKWARD, PP_RULE_SIZE_MISMATCH, c.x.view.shape.size[0]--);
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
    assert_refused(ALL, PP_RULE_KERNEL, c.pool.axis[1].kernel = 0);
    assert_refused(ALL, PP_RULE_STRIDE, c.pool.axis[0].stride = 0);
    assert_refused(ALL, PP_RULE_STRIDE, c.pool.axis[1].stride = INT64_MIN);
    assert_refused(POOLING, PP_RULE_DILATION, c.pool.axis[1].dilation = 0);
    assert_refused(ALL, PP_RULE_PAD_LOW, set_pads(&c, PP_PAD_LIMIT_NONE, 0, -1));
    assert_refused(POOLING, PP_RULE_PAD_LOW, set_pads(&c, PP_PAD_LIMIT_CROP, -1, 0));
    assert_refused(POOLING, PP_RULE_PAD_LOW, set_pads(&c, PP_PAD_LIMIT_CROP, 0, -3));
    assert_refused(POOLING, PP_RULE_PAD_HIGH, set_pads(&c, PP_PAD_LIMIT_BELOW_KERNEL, 2, 0));
    assert_refused(POOLING, PP_RULE_PAD_HIGH, set_pads(&c, PP_PAD_LIMIT_HALF_KERNEL, 0, 2));
    assert_refused(POOLING, PP_RULE_PAD_HIGH, set_pads(&c, PP_PAD_LIMIT_CROP_BELOW_SPAN, 0, 2));
    assert_refused(POOLING, PP_RULE_NO_WINDOW,
                   (c.pool.policy.no_window = PP_NO_WINDOW_REFUSE, c.pool.axis[0].kernel = 5));
    assert_refused(POOLING, PP_RULE_EXACT_FIT,
                   (c.pool.policy.fit = PP_FIT_EXACT, c.pool.axis[1].stride = 3));
    assert_refused(POOLING, PP_RULE_KERNEL_FIT,
                   (c.pool.policy.fit = PP_FIT_KERNEL, c.pool.axis[0].kernel = 5));
    assert_refused(POOLING, PP_RULE_DILATION_FIT,
                   (c.pool.policy.fit = PP_FIT_DILATION, c.pool.axis[0].dilation = 5));
    assert_refused(POOLING, PP_RULE_ADAPTIVE_SIZE,
                   (c.pool.windows = PP_WINDOWS_ADAPTIVE, c.pool.axis[1].output = -1));
    assert_refused(POOLING, PP_RULE_POOL_EXTENT, set_pads(&c, PP_PAD_LIMIT_NONE, INT64_MAX, 1));
    assert_refused(POOLING, PP_RULE_POOL_EXTENT, c.pool.axis[0].stride = PP_MAX_POOL_EXTENT + 1);
    assert_refused(POOLING, PP_RULE_POOL_EXTENT, c.pool.axis[0].kernel = PP_MAX_POOL_EXTENT + 1);
    assert_refused(POOLING, PP_RULE_OVERFLOW,
                   (c.pool.windows = PP_WINDOWS_ADAPTIVE, c.pool.axis[1].output = INT64_MAX));
    assert_refused(POOLING, PP_RULE_OVERFLOW, c.pool.axis[1].dilation = INT64_MAX);
    assert_refused(UNPOOL, PP_RULE_OVERFLOW, c.pool.axis[1].stride = INT64_MAX);
}

/* LP-EXPONENT */
TEST(exponents)
{
    assert_refused(LP | LP_BACKWARD, PP_RULE_EXPONENT, c.pool.exponent = 0);
    assert_refused(LP | LP_BACKWARD, PP_RULE_EXPONENT, c.pool.exponent = NAN);
}

/* AVG-ZERO-POINT */
LOOP_TEST(zero_points, I8, U8 + 1)
{
    call c = good_call(AVERAGE, _i);
    c.pool.input_zero_point = (int32_t)lowest_of(_i) - 1;
    check_refusal(&c, &c, PP_RULE_ZERO_POINT, "input");
    c = good_call(AVERAGE, _i);
    c.pool.output_zero_point = (int32_t)highest_of(_i) + 1;
    check_refusal(&c, &c, PP_RULE_ZERO_POINT, "output");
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
    assert_refused(FOLLOWS, PP_RULE_INDEX, set_last_index(&c, c.out.cells));
    assert_refused(FOLLOWS, PP_RULE_INDEX, set_last_index(&c, INT64_MAX));
    assert_refused(FOLLOWS, PP_RULE_INDEX, set_last_index(&c, INT64_MIN));
    assert_refused(FOLLOWS, PP_RULE_INDEX, set_plane_index(&c, 24));
    assert_refused(UNPOOL, PP_RULE_INDEX, set_last_index(&c, -1));
    assert_refused(MAX_BACKWARD, PP_RULE_INDEX, set_last_index(&c, -2));
    assert_refused(FOLLOWS, PP_RULE_INDEX_FORWARD_ONLY, c.pool.policy.index = PP_INDEX_FROM_AXIS_3);
    assert_refused(UNPOOL, PP_RULE_UNPOOL_SIZE, c.out.view.shape.size[3]--);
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
    assert_rule(lp, PP_RULE_WORKSPACE);
    assert_rule(max, PP_RULE_WORKSPACE);
    assert_rule(average, PP_RULE_WORKSPACE);
    ck_assert_int_eq(lp.limit, 144);
    ck_assert_int_eq(max.limit, 144);
    ck_assert_int_eq(average.limit, 144);
    ck_assert(is_unwritten(&c.out));
}

static void assert_message(pp_status status, const char *expected)
{
    char text[200];
    ck_assert_int_lt(pp_status_message(status, text, sizeof text), sizeof text);
    ck_assert_str_eq(text, expected);
}

static void assert_shape_refused(int32_t dialect, pp_pool_axis second, const char *expected)
{
    pp_pool pool = pool_of(dialect);
    pool.axis[1] = second;
    pp_pool_geometry geometry = {.output.rank = -5};
    assert_message(pp_pool_shape(&pool, &SHAPE(1, 1, 4, 6), &geometry), expected);
    ck_assert_int_eq(geometry.output.rank, -5);
}

TEST(a_refusal_tells_its_cause)
{
    assert_shape_refused(PP_POOL_ONNX, (pp_pool_axis){2, -3, 1, 0, 0, 0},
                         "stride[1] is -3; it must be at least 1");
    assert_shape_refused(PP_POOL_PYTORCH, (pp_pool_axis){5, 1, 1, 3, 3, 0},
                         "a pad of spatial axis 1 is 3; it must be at most 2");
    assert_shape_refused(PP_POOL_ONEDNN, (pp_pool_axis){2, 2, 1, 0, -3, 0},
                         "a pad of spatial axis 1 is -3; it must be at least -2");
    assert_shape_refused(PP_POOL_PYTORCH, (pp_pool_axis){7, 1, 1, 0, 0, 0},
                         "the kernel does not fit the padded input on spatial axis 1");
    assert_shape_refused(PP_POOL_PYTORCH_AVERAGE_3D, (pp_pool_axis){7, 1, 1, 1, 1, 0},
                         "kernel[1] is 7; it must not exceed the input's size, 6");
    assert_shape_refused(
        PP_POOL_TOSA, (pp_pool_axis){2, 3, 1, 0, 0, 0},
        "on spatial axis 1 the kernel has 4 cells to move in; the stride, 3, must divide that");

    call c = good_call(MAX, F32);
    c.out.view.shape.size[3] = 2;
    assert_message(run(&c), "a tensor has size 2 on axis 3; the operation needs 3");
    c.in.view.length = 100;
    assert_message(run(&c), "a buffer has 100 elements; its view needs 144");

    pp_span span = {.first = -5};
    assert_message(pp_pool_span(&c.pool, &c.in.view.shape, 1, 3, &span),
                   "spatial axis 1 has no window 3");
    assert_rule(pp_pool_span(&c.pool, &c.in.view.shape, 0, -1, &span), PP_RULE_WINDOW_NUMBER);
    assert_rule(pp_pool_span(&c.pool, &c.in.view.shape, 2, 0, &span), PP_RULE_WINDOW_NUMBER);
    ck_assert_int_eq(span.first, -5);
}
