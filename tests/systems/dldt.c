/* dldt 2019 R1's Pooling layer, from string parameters. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/columns/buffers.h"
#include "tests/support/random.h"
#include "tests/support/status.h"

/* `text` is "key=value;key=value". No piece of it is terminated. */
static pp_status infer(const char *text, pp_shape input, pp_dldt_layer *layer)
{
    pp_dldt_parameter parameters[12];
    int count = 0;
    for (const char *key = text; *key; count++) {
        const char *value = strchr(key, '=') + 1;
        int64_t length = (int64_t)strcspn(value, ";");
        parameters[count] = (pp_dldt_parameter){{key, value - key - 1}, {value, length}};
        key = value + length + (value[length] == ';');
    }
    return pp_dldt_pool_shape(parameters, count, &input, layer);
}

static const struct {
    const char *parameters;
    int64_t input, output, pad_begin, pad_end;
} rows[] = {
    /* DLDT-SIZE, DLDT-ROUNDING */
    {"kernel=2;strides=2", 5, 3, 0, 0},
    {"kernel=2;strides=2;rounding_type=floor", 5, 2, 0, 0},
    {"kernel=2;strides=2;rounding-type=floor", 5, 2, 0, 0},
    {"kernel=2;strides=2;rounding_type=FLOOR", 5, 3, 0, 0},
    {"kernel=2;strides=2;rounding_type=floor ", 5, 3, 0, 0},
    {"kernel=2;strides=2;rounding_type=floor;rounding-type=", 5, 3, 0, 0},
    {"kernel=2;strides=2;rounding_type=ceil;rounding-type=floor", 5, 2, 0, 0},
    {"kernel=2;strides=2;pads_begin=1", 5, 3, 1, 1},
    {"kernel=1;strides=3", 5, 2, 0, 0},
    {"kernel=1;pads_begin=0;pads_end=3;rounding_type=floor", 2, 4, 0, 3},
    /* DLDT-AUTO-PAD, DLDT-PADS */
    {"kernel=2;strides=2;pads_begin=9;auto_pad=valid", 5, 2, 0, 0},
    {"kernel=3;strides=2;auto_pad=same_upper", 5, 3, 1, 1},
    {"kernel=3;strides=2;auto_pad=same_lower", 5, 2, 1, 1},
    {"kernel=2;auto_pad=same_lower", 5, 5, 0, 1},
    {"kernel=3;strides=2;auto_pad=same_lower", 1, 0, 1, 1},
    {"kernel=1;auto_pad=same_upper", 16777217, 16777216, 0, 0},
    {"kernel=4;auto_pad=VALID", 5, 2, 1, 2},
    {"kernel=4;pads_begin=3;auto_pad=explicit", 5, 8, 1, 2},
    {"kernel=4;auto_pad=", 5, 2, 1, 2},
    /* DLDT-NUMBER, DLDT-LIST */
    {"kernel= \t+3.9px;strides=1,;pads_begin=-0", 5, 3, 0, 0},
    {"kernel=000000000000000000002;strides=;pads_end=", 5, 4, 0, 0},
    {"kernel=9,9,9,9,9,9,9,9,9,9,9,2", 5, 4, 0, 0},
    {"kernel=1;strides=2147483647", 5, 1, 0, 0},
    {"kernel=2;kernel=3;Kernel=4;dilations=junk", 5, 4, 0, 0},
    /* DLDT-FORMS: of two axes, one is matched to the last */
    {"kernel-x=2;kernel-y=9", 5, 4, 0, 0},
};

LOOP_TEST(one_axis, 0, COUNT_OF(rows))
{
    pp_dldt_layer layer;
    assert_ok(infer(rows[_i].parameters, SHAPE(2, 3, rows[_i].input), &layer));
    assert_shape(layer.geometry.output, SHAPE(2, 3, rows[_i].output));
    ck_assert_int_eq(layer.geometry.pad_begin[0], rows[_i].pad_begin);
    ck_assert_int_eq(layer.geometry.pad_end[0], rows[_i].pad_end);
}

/* Kernel, stride, begin pad and end pad of the height, then of the width. */
static const struct {
    const char *parameters;
    int64_t axes[2][4];
} forms[] = {
    {"kernel=9,2,3;strides=4,5;pads_begin=6,7;kernel-x=junk", {{2, 4, 6, 6}, {3, 5, 7, 7}}},
    {"kernel=;kernel-x=3;kernel-y=2;stride-x=0;stride-y=4", {{2, 4, 0, 0}, {3, 1, 0, 0}}},
    {"kernel-x=3;kernel-y=2;pad-x=5;pad-y=6", {{2, 1, 6, 6}, {3, 1, 5, 5}}},
    {"kernel-x=3;kernel-y=2;pad-x=5;pad-y=6;pad-r=0;pad-b=1", {{2, 1, 6, 1}, {3, 1, 5, 0}}},
    {"kernel_size=3;stride=2;pad=1", {{3, 2, 1, 0}, {3, 2, 1, 0}}},
    {"kernel-x=-1;kernel_size=3;kernel_h=2;kernel_w=0;stride_w=4;pad=1;pad_h=5;pad_w=0",
     {{2, 1, 5, 0}, {3, 4, 1, 0}}},
    /* Automatic padding never reads a pad that is short, or that the Caffe form dropped. */
    {"kernel=2,3;pads_begin=1;auto_pad=valid", {{2, 1, 0, 0}, {3, 1, 0, 0}}},
    {"kernel_size=3;pad=-1;auto_pad=valid", {{3, 1, 0, 0}, {3, 1, 0, 0}}},
};

LOOP_TEST(three_forms, 0, COUNT_OF(forms)) /* DLDT-FORMS */
{
    pp_dldt_layer layer;
    assert_ok(infer(forms[_i].parameters, SHAPE(1, 1, 20, 20), &layer));
    for (int axis = 0; axis < 2; axis++) {
        const pp_pool_axis *got = &layer.pool.axis[axis];
        ASSERT_VALUES(int64_t, forms[_i].axes[axis], got->kernel, got->stride, got->pad_begin,
                      got->pad_end);
    }
}

TEST(a_value_of_negative_length_is_passed_over)
{
    const pp_dldt_parameter twice[] = {{{"kernel", 6}, {NULL, -1}}, {{"kernel", 6}, {"2", 1}}};
    pp_dldt_layer layer;
    assert_ok(pp_dldt_pool_shape(twice, 2, &SHAPE(1, 1, 5), &layer));
    assert_shape(layer.geometry.output, SHAPE(1, 1, 4));
}

TEST(six_axes)
{
    pp_dldt_layer layer;
    assert_ok(infer("kernel=1,2,3,4,5,6", SHAPE(2, 3, 9, 9, 9, 9, 9, 9), &layer));
    assert_shape(layer.geometry.output, SHAPE(2, 3, 9, 8, 7, 6, 5, 4));
    assert_status(infer("kernel=1", SHAPE(2, 3), &layer), STATUS(PP_RULE_RANK_LOW, NO_AXIS, 2, 3),
                  "3");
    assert_status(infer("kernel=1", (pp_shape){9, {0}}, &layer),
                  STATUS(PP_RULE_RANK_HIGH, NO_AXIS, 9, 8), "8");
    assert_status(infer("kernel=1;pads_end=1", SHAPE(2, 3, 0), &layer),
                  STATUS(PP_RULE_SIZE, 2, 0, 1), "is 0");
    assert_status(infer("kernel_size=1", SHAPE(2, 3, 9, 9, 9), &layer),
                  STATUS(PP_RULE_DLDT_SHORT_LIST, PP_KEY_KERNEL_SIZE, 2, 3),
                  "kernel_size covers 2");
}

TEST(keys_have_names)
{
    ck_assert_ptr_null(pp_dldt_key_name(-1));
    ck_assert_str_eq(pp_dldt_key_name(0), "kernel");
    ck_assert_str_eq(pp_dldt_key_name(26), "pool");
    ck_assert_ptr_null(pp_dldt_key_name(27));
}

static const struct {
    const char *parameters;
    int32_t method, count_padding;
} methods[] = {
    {"kernel=1", PP_DLDT_MAX, 1},
    {"kernel=1;pool-method=;exclude-pad=", PP_DLDT_MAX, 1}, /* DLDT-EMPTY */
    {"kernel-x=;kernel_size=1;stride=;pad=;pad_w=;pool=", PP_DLDT_MAX, 1},
    {"kernel=1;pool-method=avg;exclude-pad= TRUEly", PP_DLDT_AVERAGE, 0},
    {"kernel=1;pool-method=max;exclude-pad=False;pool=x", PP_DLDT_MAX, 1},
    {"kernel=1;exclude-pad=-2147483648", PP_DLDT_MAX, 0},
    {"kernel=1;exclude-pad=0", PP_DLDT_MAX, 1},
    {"kernel_size=1;pool-method=junk;exclude-pad=junk", PP_DLDT_MAX, 1},
    {"kernel_size=1;pool=caffe.PoolingParameter.MAX", PP_DLDT_MAX, 1},
    {"kernel_size=1;pool=MAX", PP_DLDT_AVERAGE, 1},
};

LOOP_TEST(method_and_divisor, 0, COUNT_OF(methods)) /* DLDT-METHOD */
{
    pp_dldt_layer layer;
    assert_ok(infer(methods[_i].parameters, SHAPE(1, 1, 4), &layer));
    ck_assert_int_eq(layer.method, methods[_i].method);
    ck_assert_int_eq(layer.pool.count_padding, methods[_i].count_padding);
}

static const struct {
    const char *parameters;
    pp_status status;
    const char *words;
} refusals[] = {
    {"kernel=3,3;strides=2,2", {PP_RULE_NO_WINDOW, 0, -1, 0}, "does not fit"},
    {"kernel=3,3;strides=2,2;pads_begin=9,9;auto_pad=valid",
     {PP_RULE_NO_WINDOW, 0, -1, 0},
     "does not fit"},
    {"", {PP_RULE_DLDT_MISSING, PP_KEY_KERNEL, 0, 0}, "kernel is missing"},
    {"kernel_w=1;kernel_h=1", {PP_RULE_DLDT_MISSING, PP_KEY_KERNEL, 0, 0}, "kernel is missing"},
    {"kernel-x=1", {PP_RULE_DLDT_MISSING, PP_KEY_KERNEL_Y, 0, 0}, "kernel-y is missing"},
    {"kernel=1,,1", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL, 0, 0}, "kernel has"},
    {"kernel=[1,1]", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL, 0, 0}, "kernel has"},
    {"kernel=1,1;strides=1,2147483648", {PP_RULE_DLDT_NUMBER, PP_KEY_STRIDES, 0, 0}, "strides has"},
    {"kernel=1,1;exclude-pad=-2147483649",
     {PP_RULE_DLDT_NUMBER, PP_KEY_EXCLUDE_PAD, 0, 0},
     "exclude-pad has"},
    {"kernel=1,99999999999999999999", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL, 0, 0}, "kernel has"},
    {"kernel=1,1;pads_end=0,- 1;auto_pad=valid",
     {PP_RULE_DLDT_NUMBER, PP_KEY_PADS_END, 0, 0},
     "pads_end has"},
    {"kernel=1,1;exclude-pad=yes",
     {PP_RULE_DLDT_NUMBER, PP_KEY_EXCLUDE_PAD, 0, 0},
     "exclude-pad has"},
    {"kernel=\b1,1", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL, 0, 0}, "kernel has"},
    {"kernel_size=1;kernel_h=x", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL_H, 0, 0}, "kernel_h has"},
    {"kernel-x= ", {PP_RULE_DLDT_NUMBER, PP_KEY_KERNEL_X, 0, 0}, "kernel-x has"},
    {"kernel-x=1;kernel-y=", {PP_RULE_DLDT_MISSING, PP_KEY_KERNEL_Y, 0, 0}, "kernel-y is missing"},
    {"kernel=1,1;strides=0,1,1",
     {PP_RULE_DLDT_LOW, PP_KEY_STRIDES, 0, 1},
     "strides has the value 0"},
    {"kernel=1,1;pads_begin=0,-1",
     {PP_RULE_DLDT_LOW, PP_KEY_PADS_BEGIN, -1, 0},
     "pads_begin has the value -1"},
    {"kernel-x=-2;kernel-y=1",
     {PP_RULE_DLDT_LOW, PP_KEY_KERNEL_X, -2, 0},
     "kernel-x has the value -2"},
    {"kernel_size=1;pad=-1", {PP_RULE_DLDT_LOW, PP_KEY_PAD, -1, 0}, "pad has the value -1"},
    {"kernel=1,1;strides=1,1,1,1,1,1,1,1,1,1,1,1,1",
     {PP_RULE_DLDT_LONG_LIST, PP_KEY_STRIDES, 0, 12},
     "more than 12"},
    {"kernel=1", {PP_RULE_DLDT_SHORT_LIST, PP_KEY_KERNEL, 1, 2}, "kernel covers 1"},
    {"kernel=1,1;pads_end=0",
     {PP_RULE_DLDT_SHORT_LIST, PP_KEY_PADS_END, 1, 2},
     "pads_end covers 1"},
    {"kernel=1,1;pool-method=MAX", {PP_RULE_DLDT_METHOD, PP_KEY_POOL_METHOD, 0, 0}, "max or avg"},
    {"kernel=1,0", {PP_RULE_KERNEL, 1, 0, 1}, "kernel[1] is 0"},
    {"kernel_size=1;stride=0", {PP_RULE_STRIDE, 0, 0, 1}, "stride[0] is 0"},
};

LOOP_TEST(refused, 0, COUNT_OF(refusals)) /* DLDT-REFUSE */
{
    pp_dldt_layer layer = {.method = 7};
    assert_status(infer(refusals[_i].parameters, SHAPE(1, 1, 2, 2), &layer), refusals[_i].status,
                  refusals[_i].words);
    ck_assert_int_eq(layer.method, 7);
}

enum {
    CEIL,
    FLOOR,
    VALID,
    SAME_UPPER,
    SAME_LOWER,
};

/* DLDT-SIZE and DLDT-AUTO-PAD, written out. -1 where the subtraction wraps. */
static int64_t formula(int mode, int64_t size, int64_t kernel, float stride, int64_t begin,
                       int64_t end)
{
    if (mode >= SAME_UPPER)
        return (int64_t)(mode == SAME_UPPER ? ceilf : floorf)((float)size / stride);
    int64_t room = size - kernel + (mode == VALID ? 0 : begin + end);
    if (room < 0)
        return -1;
    if (mode == VALID)
        return (int64_t)ceilf(((float)room + 1) / stride);
    float count = (mode == CEIL ? ceilf : floorf)(1 + (float)room / stride);
    return (int64_t)((count - 1) * stride >= (float)(size + begin) ? count - 1 : count);
}

static int64_t draw_up_to_bits(int64_t lowest, int bits)
{
    return draw(lowest, INT64_C(1) << draw(1, bits));
}

LOOP_TEST(sizes_round_as_float_does, CEIL, SAME_LOWER + 1)
{
    static const char *const modes[] = {"rounding_type=ceil", "rounding_type=floor",
                                        "auto_pad=valid", "auto_pad=same_upper",
                                        "auto_pad=same_lower"};
    draw_seed(_i);
    for (int round = 0; round < 20000; round++) {
        int bits = round % 2 ? 30 : 4;
        int64_t size = draw_up_to_bits(1, 2 * bits), kernel = draw_up_to_bits(1, bits);
        int64_t stride = draw_up_to_bits(1, bits), begin = draw_up_to_bits(0, bits);
        int64_t end = draw_up_to_bits(0, bits);
        char text[200];
        snprintf(text, sizeof text,
                 "kernel=%" PRId64 ";strides=%" PRId64 ";pads_begin=%" PRId64 ";pads_end=%" PRId64
                 ";%s",
                 kernel, stride, begin, end, modes[_i]);
        pp_dldt_layer layer;
        pp_status status = infer(text, SHAPE(1, 1, size), &layer);
        int64_t got = status.rule == PP_OK ? layer.geometry.output.size[2] : -1;
        int64_t want = formula(_i, size, kernel, (float)stride, begin, end);
        if (got != want)
            ck_abort_msg("%s on %" PRId64 ": %" PRId64 " (rule %d), not %" PRId64, text, size, got,
                         status.rule, want);
    }
}
