/* Reorders, against the addresses that layouts.c works out from each layout's definition. */
#include <string.h>

#include "tests/fast/guarded.h"
#include "tests/fast/reach.h"
#include "tests/fast/trial.h"
#include "tests/support/random.h"

static const element_type types[] = {F32, I8, U8, I64};

static pp_status reorder(pp_fast *fast, tensor x, tensor y)
{
    switch (x.type) {
    case F32:
        return pp_fast_reorder_f32(fast, ARGS(x), ARGS(y));
    case I8:
        return pp_fast_reorder_i8(fast, ARGS(x), ARGS(y));
    case U8:
        return pp_fast_reorder_u8(fast, ARGS(x), ARGS(y));
    default:
        return pp_fast_reorder_i64(fast, ARGS(x), ARGS(y));
    }
}

/* Any bits, but for those of a signalling NaN, which the x87 would make quiet. */
static tensor drawn_cells(element_type type, pp_shape shape)
{
    tensor t = new_tensor(type, shape, ROW_MAJOR);
    for (size_t i = 0; i < buffer_size(&t); i++)
        ((uint8_t *)t.data)[i] = (uint8_t)draw(0, UINT8_MAX);
    for (int64_t cell = 0; type == F32 && cell < t.cells; cell++)
        ((uint32_t *)t.data)[cell] |= UINT32_C(1) << 22;
    return t;
}

static tensor guarded(tensor t)
{
    t.data = new_guarded(buffer_size(&t), element_size(t.type), (placement)draw(0, PLACEMENTS - 1));
    return t;
}

static void try_reorder(element_type type, pp_shape shape, layout from, layout to)
{
    tensor cells = drawn_cells(type, shape);
    tensor source = laid_out(&cells, from);
    tensor expected = new_strided(type, view_in(to, shape));
    if (expected.view.channel_block != 0)
        memset(expected.data, 0, buffer_size(&expected));
    scatter_cells(&cells, offsets_of(&expected.view), expected.data);
    FOR_EACH_PATH (path) {
        tensor x = guarded(source);
        tensor y = guarded(expected);
        memcpy(x.data, source.data, buffer_size(&x));
        pp_fast fast = {.wanted = path, .threads = (int32_t)draw(1, MOST_THREADS), .dry_run = 1};
        bool dry = reorder(&fast, x, y).rule == PP_OK && all_unwritten(y.data, buffer_size(&y));
        fast.dry_run = 0;
        bool right = reorder(&fast, x, y).rule == PP_OK && fast.taken == path &&
                     memcmp(y.data, expected.data, buffer_size(&y)) == 0;
        ck_assert_msg(dry && right && free_guarded(), "%s on %s, %s to %s, %d channels, %d cells",
                      pp_fast_kernel_name(fast.kernel), pp_path_name(path), layout_name(from),
                      layout_name(to), (int)shape.size[1], (int)cells.cells);
        note_reached(&fast);
    }
    free_tensors();
}

LOOP_TEST(between_any_layouts, 0, COUNT_OF(types))
{
    draw_seed((uint64_t)_i);
    for (layout from = NCHW; from < LAYOUTS; from++)
        for (layout to = NCHW; to < LAYOUTS; to++) {
            const pp_shape shapes[] = {
                SHAPE(2, draw(1, 4), draw(1, 6), draw(1, 9)),
                SHAPE(draw(1, 2), draw(5, 40), draw(1, 3), draw(1, 20)),
                SHAPE(1, 16 * draw(1, 2), 4, 8),
                SHAPE(1, draw(1, 20), draw(250, 530)), /* more than a tile */
                SHAPE(2, draw(1, 20), draw(1, 3), draw(1, 3), draw(1, 5)),
                SHAPE(draw(1, 3), draw(1, 20)),
                SHAPE(draw(0, 1), 5, 0, 3),
            };
            for (int i = 0; i < COUNT_OF(shapes); i++)
                try_reorder(types[_i], shapes[i], from, to);
        }
}

TEST(a_worked_example)
{
    tensor x = tensor_of(F32, SHAPE(1, 3, 2), (double[]){1, 2, 3, 4, 5, 6});
    tensor y = new_tensor(F32, SHAPE(16), ROW_MAJOR);
    tensor blocked = y;
    assert_ok(pp_blocked_view_init(&blocked.view, &x.view.shape, 8, 16));
    pp_fast fast = {.wanted = PP_PATH_REFERENCE};
    assert_ok(reorder(&fast, x, blocked));
    assert_values(&y, (double[]){1, 3, 5, 0, 0, 0, 0, 0, 2, 4, 6, 0, 0, 0, 0, 0});
    ck_assert_int_eq(fast.taken, PP_PATH_PORTABLE);

    x.view.stride[2] = 0; /* an input may repeat its cells */
    assert_ok(reorder(&fast, x, blocked));
    assert_values(&y, (double[]){1, 3, 5, 0, 0, 0, 0, 0, 1, 3, 5, 0, 0, 0, 0, 0});
}

static tensor viewed_as(tensor t, pp_view view)
{
    t.view = view;
    return t;
}

/* CALL-REFUSE */
LOOP_TEST(bad_arguments, NCHW, NCHW16C + 1)
{
    pp_shape shape = SHAPE(2, 3, 4, 5);
    tensor x = new_strided(F32, view_in(_i, shape));
    tensor y = new_strided(F32, x.view);
    memset(x.data, 0, buffer_size(&x));
    pp_fast fast = {.kernel = -1};
    pp_view bad = x.view;
    bad.length--;
    assert_rule(reorder(&fast, viewed_as(x, bad), y), PP_RULE_LENGTH);
    assert_rule(reorder(&fast, x, viewed_as(y, bad)), PP_RULE_LENGTH);
    bad = x.view;
    bad.channel_block = 4;
    assert_rule(reorder(&fast, viewed_as(x, bad), y), PP_RULE_CHANNEL_BLOCK);
    bad = x.view;
    bad.stride[2] = 0;
    assert_rule(reorder(&fast, x, viewed_as(y, bad)),
                bad.channel_block ? PP_RULE_BLOCKED_STRIDE : PP_RULE_OVERLAP);
    assert_rule(reorder(&fast, x, viewed_as(y, view_in(_i, SHAPE(2, 2, 4, 5)))),
                PP_RULE_SIZE_MISMATCH);
    assert_rule(reorder(&fast, x, viewed_as(y, view_in(_i, SHAPE(2, 3, 20)))),
                PP_RULE_RANK_MISMATCH);
    assert_rule(reorder(&(pp_fast){.wanted = -1}, x, y), PP_RULE_CHOICE);
    ck_assert(fast.kernel == -1 && is_unwritten(&y));
}
