/* Connects kernel.h to poolproof. */
#include <poolproof/plugin.h>

#include "kernel.h"

static int32_t run(const pp_plugin_call *call)
{
    if (call->kind != PP_PLUGIN_AVERAGE_POOL || call->input.type != PP_PLUGIN_INT8)
        return PP_PLUGIN_UNSUPPORTED;

    const pp_pool *pool = call->pool;
    const pp_view *in = &call->input.view, *out = &call->output.view; /* sizes are N, C, H, W */
    Axis axes[2];
    for (int a = 0; a < 2; a++)
        axes[a] = (Axis){.size = (int)in->shape.size[2 + a],
                         .outputs = (int)out->shape.size[2 + a],
                         .kernel = (int)pool->axis[a].kernel,
                         .stride = (int)pool->axis[a].stride,
                         .pad = (int)pool->axis[a].pad_begin};
    int low = pool->clamp ? (int)pool->clamp_low : INT8_MIN; /* the fused activation */
    int high = pool->clamp ? (int)pool->clamp_high : INT8_MAX;
    const int8_t *x = call->input.data;
    int8_t *y = call->output.data;
    for (int64_t n = 0; n < in->shape.size[0]; n++)
        average_pool(x + n * in->stride[0], y + n * out->stride[0], axes[0], axes[1],
                     (int)in->shape.size[1], low, high);
    return PP_PLUGIN_DONE;
}

const pp_plugin poolproof_plugin = {
    .interface_version = PP_PLUGIN_VERSION,
    .layout = PP_LAYOUT_CHANNELS_LAST,
    .name = "tutorial kernel",
    .version = "1.0",
    .profile = "{\"dialects\": [\"tflite\"], \"ops\": [\"AVERAGE_POOL_2D\"],"
               " \"dtypes\": [\"int8\"]}",
    .run = run,
};
