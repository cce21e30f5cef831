#include <stddef.h>
#include <string.h>

#include "poolproof/text.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    MOST_CHOICES = 8
};

static const char *const dialects[] = {
    [PP_ROI_ONNX] = "onnx",
    [PP_ROI_TORCHVISION] = "torchvision",
    [PP_ROI_TORCHVISION_PS] = "torchvision-ps",
    [PP_ROI_TORCHVISION_PS_BACKWARD] = "torchvision-ps-backward",
    [PP_ROI_CAFFE] = "caffe",
    [PP_ROI_OPENVINO] = "openvino",
    [PP_ROI_OPENVINO_PS] = "openvino-ps",
    [PP_ROI_CLDNN] = "cldnn",
    [PP_ROI_CLDNN_GROUPS] = "cldnn-groups",
    [PP_ROI_CLDNN_BILINEAR] = "cldnn-bilinear",
    [PP_ROI_MKLDNN] = "mkldnn",
    [PP_ROI_MKLDNN_JIT] = "mkldnn-jit",
    [PP_ROI_TORCHVISION_QUANTISED] = "torchvision-quantised",
};

#define FIELD(name) #name, offsetof(pp_roi_policy, name)

/* Axes are in the order of the fields, and choices in the order of their enum. */
static const struct {
    const char *name;
    size_t offset;
    const char *choices[MOST_CHOICES];
} axes[] = {
    {FIELD(precision), {"wide", "element", "float", "float16"}},
    {FIELD(bins), {"exact", "float", "exclusive", "round_first", "round_end"}},
    {FIELD(product), {"coordinate", "double", "at_most_float"}},
    {FIELD(bin_limit), {"size", "last_cell"}},
    {FIELD(far_box), {"refuse", "clamp"}},
    {FIELD(image), {"checked", "ends_list", "ignored", "skips_box"}},
    {FIELD(few_boxes), {"accept", "refuse"}},
    {FIELD(nan), {"first_wins", "last_wins", "loses", "sticks", "resets"}},
    {FIELD(tie), {"first", "last"}},
    {FIELD(start), {"first_tap", "lowest"}},
    {FIELD(corners), {"as_given", "scaled_parts"}},
    {FIELD(single), {"centre", "refuse"}},
    {FIELD(last_sample), {"stepped", "pinned"}},
    {FIELD(lerp), {"unfused", "fused"}},
    {FIELD(empty_grid), {"zero", "refuse_negative", "quotient"}},
    {FIELD(outside), {"zero", "zero_weight"}},
    {FIELD(align_max), {"terms", "samples"}},
};

const char *pp_roi_dialect_name(int32_t dialect)
{
    return 0 <= dialect && dialect < COUNT(dialects) ? dialects[dialect] : NULL;
}

int32_t pp_roi_dialect_named(const char *name)
{
    for (int32_t dialect = 0; name && dialect < COUNT(dialects); dialect++)
        if (strcmp(name, dialects[dialect]) == 0)
            return dialect;
    return -1;
}

const char *pp_roi_axis_name(int32_t axis)
{
    return 0 <= axis && axis < COUNT(axes) ? axes[axis].name : NULL;
}

const char *pp_roi_choice_name(int32_t axis, int32_t choice)
{
    if (!pp_roi_axis_name(axis) || choice < 0 || choice >= MOST_CHOICES)
        return NULL;
    return axes[axis].choices[choice];
}

int32_t *pp_roi_axis_field(pp_roi_policy *policy, int32_t axis)
{
    return pp_roi_axis_name(axis) ? (int32_t *)((char *)policy + axes[axis].offset) : NULL;
}
