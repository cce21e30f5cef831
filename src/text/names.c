/* The names of dialects and of policies, and the version. */
#include <stddef.h>
#include <string.h>

#include "poolproof/text.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define MOST_CHOICES 9

/* Axes are in the order of a policy's fields, and choices in the order of their enum. */
typedef struct policy_axis {
    const char *name;
    size_t offset;
    const char *choices[MOST_CHOICES];
} policy_axis;

#define POOL_FIELD(name) #name, offsetof(pp_pool_policy, name)
#define ROI_FIELD(name) #name, offsetof(pp_roi_policy, name)

#define ROW(dialect, name, ...) [dialect] = (name),

static const char *const pool_dialects[] = {
#include "pool/rows.def"
};

static const policy_axis pool_axes[] = {
    {POOL_FIELD(quotient), {"exact", "truncated", "truncated_count", "float", "float_count"}},
    {POOL_FIELD(last_window),
     {"drop_in_ceil", "keep", "drop", "drop_if_padded", "drop_all_in_ceil"}},
    {POOL_FIELD(no_window), {"empty", "refuse", "refuse_negative", "refuse_oversize"}},
    {POOL_FIELD(auto_size), {"fixed", "from_pads", "lower_floors"}},
    {POOL_FIELD(same_total), {"clamped", "truncated", "floored"}},
    {POOL_FIELD(same_span), {"dilated", "undilated"}},
    {POOL_FIELD(pad_limit),
     {"none", "below_kernel", "half_kernel", "crop", "crop_below_span", "signed"}},
    {POOL_FIELD(fit), {"any", "exact", "kernel", "dilation"}},
    {POOL_FIELD(nan), {"first_wins", "last_wins", "loses", "sticks", "resets"}},
    {POOL_FIELD(tie), {"first", "last"}},
    {POOL_FIELD(start), {"first_tap", "lowest", "lowest_float"}},
    {POOL_FIELD(scan), {"row_major", "column_major"}},
    {POOL_FIELD(index),
     {"tensor", "sample", "plane", "from_axis_3", "from_axis_4", "column_major", "time_step",
      "channels_last", "sample_channels_last"}},
    {POOL_FIELD(no_index), {"minus_one", "plane_start"}},
    {POOL_FIELD(padded_divisor), {"padded", "kernel"}},
    {POOL_FIELD(division), {"once", "per_axis"}},
    {POOL_FIELD(empty_average), {"zero", "quotient"}},
    {POOL_FIELD(integer_rounding),
     {"half_away", "float_even", "reciprocal_even", "fixed_point", "toward_zero", "floor",
      "half_up", "half_down", "half_even"}},
    {POOL_FIELD(lp), {"norm", "scaled_mean", "mean"}},
    {POOL_FIELD(scatter), {"add", "assign", "accumulate"}},
    {POOL_FIELD(unpool_shape), {"default_shape", "output_shape"}},
};

static const char *const roi_dialects[] = {
#include "roi/rows.def"
};

static const policy_axis roi_axes[] = {
    {ROI_FIELD(precision), {"wide", "element", "float", "float16"}},
    {ROI_FIELD(bins), {"exact", "float", "exclusive", "round_first", "round_end"}},
    {ROI_FIELD(product), {"coordinate", "double", "at_most_float"}},
    {ROI_FIELD(bin_limit), {"size", "last_cell"}},
    {ROI_FIELD(far_box), {"refuse", "clamp"}},
    {ROI_FIELD(image), {"checked", "ends_list", "ignored", "skips_box"}},
    {ROI_FIELD(few_boxes), {"accept", "refuse"}},
    {ROI_FIELD(nan), {"first_wins", "last_wins", "loses", "sticks", "resets"}},
    {ROI_FIELD(tie), {"first", "last"}},
    {ROI_FIELD(start), {"first_tap", "lowest"}},
    {ROI_FIELD(corners), {"as_given", "scaled_parts"}},
    {ROI_FIELD(single), {"centre", "refuse"}},
    {ROI_FIELD(last_sample), {"stepped", "pinned"}},
    {ROI_FIELD(lerp), {"unfused", "fused"}},
    {ROI_FIELD(empty_grid), {"zero", "refuse_negative", "quotient"}},
    {ROI_FIELD(outside), {"zero", "zero_weight"}},
    {ROI_FIELD(align_max), {"terms", "samples"}},
    {ROI_FIELD(align_start), {"as_bins", "zero"}},
    {ROI_FIELD(half_pixel), {"output", "both"}},
};

static int32_t number_of(const char *name, const char *const *names, int32_t count)
{
    for (int32_t i = 0; name && i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    return -1;
}

static const char *choice_of(const policy_axis *axis, int32_t choice)
{
    return 0 <= choice && choice < MOST_CHOICES ? axis->choices[choice] : NULL;
}

const char *pp_pool_dialect_name(int32_t dialect)
{
    return 0 <= dialect && dialect < COUNT(pool_dialects) ? pool_dialects[dialect] : NULL;
}

int32_t pp_pool_dialect_named(const char *name)
{
    return number_of(name, pool_dialects, COUNT(pool_dialects));
}

const char *pp_pool_axis_name(int32_t axis)
{
    return 0 <= axis && axis < COUNT(pool_axes) ? pool_axes[axis].name : NULL;
}

const char *pp_pool_choice_name(int32_t axis, int32_t choice)
{
    return pp_pool_axis_name(axis) ? choice_of(&pool_axes[axis], choice) : NULL;
}

int32_t *pp_pool_axis_field(pp_pool_policy *policy, int32_t axis)
{
    return pp_pool_axis_name(axis) ? (int32_t *)((char *)policy + pool_axes[axis].offset) : NULL;
}

const char *pp_roi_dialect_name(int32_t dialect)
{
    return 0 <= dialect && dialect < COUNT(roi_dialects) ? roi_dialects[dialect] : NULL;
}

int32_t pp_roi_dialect_named(const char *name)
{
    return number_of(name, roi_dialects, COUNT(roi_dialects));
}

const char *pp_roi_axis_name(int32_t axis)
{
    return 0 <= axis && axis < COUNT(roi_axes) ? roi_axes[axis].name : NULL;
}

const char *pp_roi_choice_name(int32_t axis, int32_t choice)
{
    return pp_roi_axis_name(axis) ? choice_of(&roi_axes[axis], choice) : NULL;
}

int32_t *pp_roi_axis_field(pp_roi_policy *policy, int32_t axis)
{
    return pp_roi_axis_name(axis) ? (int32_t *)((char *)policy + roi_axes[axis].offset) : NULL;
}

const char *pp_version(void)
{
    return PACKAGE_VERSION;
}
