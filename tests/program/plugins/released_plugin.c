/* A plugin with its own copy of the interface as first released, so that it is what a compiler made
 * of one then. It averages int8 in NHWC, and looks at nothing but the kind and the type to decide. */
#include <stdint.h>

typedef struct {
    int32_t policy[32];
    struct {
        int64_t kernel, stride, dilation, pad_begin, pad_end, output;
    } axis[6];
    int32_t windows, padding, ceil_mode, count_padding;
    int64_t divisor_override;
    int32_t input_zero_point, output_zero_point;
    double exponent;
    int32_t clamp;
    float clamp_low, clamp_high;
    int32_t reserved[13];
} Pool;

typedef struct {
    void *data;
    int32_t type, reserved[3];
    int64_t rank, size[8], stride[8], length, reserved_in_view[3], channel_block;
} Tensor;

typedef struct {
    int32_t kind, reserved[7];
    const Pool *pool;
    const void *roi, *columns;
    Tensor input, output, indices, boxes, images;
} Call;

typedef struct {
    int32_t interface_version, layout;
    const char *name, *version, *profile;
    int32_t (*run)(const Call *call);
    const void *reserved[8];
} Plugin;

enum {
    AVERAGE_POOL = 1,
    INT8 = 4,
    CHANNELS_LAST = 1,
    DONE = 0,
    UNSUPPORTED = 1,
};

static int8_t average(const Call *call, int64_t plane, int64_t oy, int64_t ox)
{
    const Pool *pool = call->pool;
    const Tensor *x = &call->input;
    int64_t sum = 0, count = 0;
    for (int64_t tap = 0; tap < pool->axis[0].kernel * pool->axis[1].kernel; tap++) {
        int64_t iy =
            oy * pool->axis[0].stride - pool->axis[0].pad_begin + tap / pool->axis[1].kernel;
        int64_t ix =
            ox * pool->axis[1].stride - pool->axis[1].pad_begin + tap % pool->axis[1].kernel;
        if (iy < 0 || iy >= x->size[2] || ix < 0 || ix >= x->size[3])
            continue;
        sum += ((const int8_t *)x->data)[plane + iy * x->stride[2] + ix * x->stride[3]];
        count++;
    }
    int64_t rounded = count ? (sum + (sum > 0 ? count : -count) / 2) / count : 0;
    float mean = (float)rounded;
    return (int8_t)(pool->clamp && mean < pool->clamp_low    ? pool->clamp_low
                    : pool->clamp && mean > pool->clamp_high ? pool->clamp_high
                                                             : mean);
}

static int32_t run(const Call *call)
{
    if (call->kind != AVERAGE_POOL || call->input.type != INT8)
        return UNSUPPORTED;
    const int64_t *size = call->output.size;
    int8_t *y = call->output.data;
    for (int64_t n = 0; n < size[0]; n++)
        for (int64_t oy = 0; oy < size[2]; oy++)
            for (int64_t ox = 0; ox < size[3]; ox++)
                for (int64_t c = 0; c < size[1]; c++)
                    *y++ = average(call, n * call->input.stride[0] + c, oy, ox);
    return DONE;
}

#ifndef ONLY_TYPES
const Plugin poolproof_plugin = {1, CHANNELS_LAST, "released", "1", 0, run, {0}};
#endif
