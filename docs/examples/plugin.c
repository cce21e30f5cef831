/* A poolproof plugin: 2-D float32 max pooling in NHWC. */
#include <math.h>

#include <poolproof/plugin.h>

static float window_maximum(const pp_plugin_call *call, int64_t n, int64_t c, int64_t oy,
                            int64_t ox)
{
    const pp_pool_axis *rows = &call->pool->axis[0], *columns = &call->pool->axis[1];
    const int64_t *size = call->input.view.shape.size; /* N, C, H, W, whatever the layout */
    const float *x = call->input.data;
    float maximum = -INFINITY;
    for (int64_t ky = 0; ky < rows->kernel; ky++) {
        for (int64_t kx = 0; kx < columns->kernel; kx++) {
            int64_t iy = oy * rows->stride - rows->pad_begin + ky * rows->dilation;
            int64_t ix = ox * columns->stride - columns->pad_begin + kx * columns->dilation;
            if (iy < 0 || iy >= size[2] || ix < 0 || ix >= size[3])
                continue;
            float value = x[((n * size[2] + iy) * size[3] + ix) * size[1] + c];
            if (value > maximum)
                maximum = value;
        }
    }
    return maximum;
}

static int32_t run(const pp_plugin_call *call)
{
    if (call->kind != PP_PLUGIN_MAX_POOL || call->input.type != PP_PLUGIN_FLOAT32 ||
        call->input.view.shape.rank != 4 || call->pool->windows != PP_WINDOWS_SLIDING ||
        call->pool->clamp || call->indices.data)
        return PP_PLUGIN_UNSUPPORTED;

    const int64_t *size = call->output.view.shape.size;
    float *y = call->output.data;
    for (int64_t n = 0; n < size[0]; n++)
        for (int64_t oy = 0; oy < size[2]; oy++)
            for (int64_t ox = 0; ox < size[3]; ox++)
                for (int64_t c = 0; c < size[1]; c++)
                    *y++ = window_maximum(call, n, c, oy, ox);
    return PP_PLUGIN_DONE;
}

const pp_plugin poolproof_plugin = {
    .interface_version = PP_PLUGIN_VERSION,
    .layout = PP_LAYOUT_CHANNELS_LAST,
    .name = "example kernel",
    .version = "1.0",
    .profile = "{\"dialects\": [\"onnx\"], \"ops\": [\"MaxPool\", \"GlobalMaxPool\"],"
               " \"dtypes\": [\"float32\"], \"spatial_axes\": [2], \"max_outputs\": 1}",
    .run = run,
};
