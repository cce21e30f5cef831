#include <stddef.h>
#include <string.h>

#include "poolproof/text.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    MOST_CHOICES = 8
};

static const char *const dialects[] = {
    [PP_POOL_ONNX] = "onnx",
    [PP_POOL_ONNX_KEEP_LAST] = "onnx-keep-last",
    [PP_POOL_PYTORCH] = "pytorch",
    [PP_POOL_PYTORCH_AVERAGE_3D] = "pytorch-average-3d",
    [PP_POOL_PYTORCH_ADAPTIVE] = "pytorch-adaptive",
    [PP_POOL_OPENVINO] = "openvino",
    [PP_POOL_OPENVINO_EXCLUDE_PAD] = "openvino-exclude-pad",
    [PP_POOL_TFLITE] = "tflite",
    [PP_POOL_TOSA] = "tosa",
    [PP_POOL_ONEDNN] = "onednn",
    [PP_POOL_ONEDNN_EXCLUDE_PAD] = "onednn-exclude-pad",
    [PP_POOL_CAFFE] = "caffe",
    [PP_POOL_TESSERACT] = "tesseract",
    [PP_POOL_DLDT_2019R1] = "dldt-2019r1",
    [PP_POOL_DARKNET] = "darknet",
};

#define FIELD(name) #name, offsetof(pp_pool_policy, name)

/* Axes are in the order of the fields, and choices in the order of their enum. */
static const struct {
    const char *name;
    size_t offset;
    const char *choices[MOST_CHOICES];
} axes[] = {
    {FIELD(quotient), {"exact", "truncated", "truncated_count", "float", "float_count"}},
    {FIELD(last_window), {"drop_in_ceil", "keep", "drop", "drop_if_padded", "drop_all_in_ceil"}},
    {FIELD(no_window), {"empty", "refuse", "refuse_negative", "refuse_oversize"}},
    {FIELD(auto_size), {"fixed", "from_pads", "lower_floors"}},
    {FIELD(same_total), {"clamped", "truncated", "floored"}},
    {FIELD(same_span), {"dilated", "undilated"}},
    {FIELD(pad_limit),
     {"none", "below_kernel", "half_kernel", "crop", "crop_below_span", "signed"}},
    {FIELD(fit), {"any", "exact", "kernel", "dilation"}},
    {FIELD(nan), {"first_wins", "last_wins", "loses", "sticks", "resets"}},
    {FIELD(tie), {"first", "last"}},
    {FIELD(start), {"first_tap", "lowest", "lowest_float"}},
    {FIELD(scan), {"row_major", "column_major"}},
    {FIELD(index),
     {"tensor", "sample", "plane", "from_axis_3", "from_axis_4", "column_major", "time_step"}},
    {FIELD(no_index), {"minus_one", "plane_start"}},
    {FIELD(padded_divisor), {"padded", "kernel"}},
    {FIELD(division), {"once", "per_axis"}},
    {FIELD(empty_average), {"zero", "quotient"}},
    {FIELD(integer_rounding),
     {"half_away", "float_even", "reciprocal_even", "fixed_point", "toward_zero"}},
    {FIELD(lp), {"norm", "scaled_mean", "mean"}},
    {FIELD(scatter), {"add", "assign", "accumulate"}},
    {FIELD(unpool_shape), {"default_shape", "output_shape"}},
};

const char *pp_pool_dialect_name(int32_t dialect)
{
    return 0 <= dialect && dialect < COUNT(dialects) ? dialects[dialect] : NULL;
}

int32_t pp_pool_dialect_named(const char *name)
{
    for (int32_t dialect = 0; name && dialect < COUNT(dialects); dialect++)
        if (strcmp(name, dialects[dialect]) == 0)
            return dialect;
    return -1;
}

const char *pp_pool_axis_name(int32_t axis)
{
    return 0 <= axis && axis < COUNT(axes) ? axes[axis].name : NULL;
}

const char *pp_pool_choice_name(int32_t axis, int32_t choice)
{
    if (!pp_pool_axis_name(axis) || choice < 0 || choice >= MOST_CHOICES)
        return NULL;
    return axes[axis].choices[choice];
}

int32_t *pp_pool_axis_field(pp_pool_policy *policy, int32_t axis)
{
    return pp_pool_axis_name(axis) ? (int32_t *)((char *)policy + axes[axis].offset) : NULL;
}
