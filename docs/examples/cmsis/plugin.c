/* Puts kernels with CMSIS-NN's calling convention behind poolproof's interface. It relies on
 * profile.json to keep away the systems whose pooling they cannot do. */
#include <poolproof/plugin.h>

#include "kernels.h"

static cmsis_nn_dims dims_of(const pp_plugin_tensor *tensor)
{
    const int64_t *size = tensor->view.shape.size; /* N, C, H, W, whatever the layout */
    return (cmsis_nn_dims){
        .n = (int32_t)size[0], .h = (int32_t)size[2], .w = (int32_t)size[3], .c = (int32_t)size[1]};
}

/* What a runtime does when it prepares a layer. */
static int32_t shape(const pp_plugin_call *call, pp_pool_geometry *geometry)
{
    const pp_pool *pool = call->pool;
    if (call->input.view.shape.rank != 4)
        return PP_PLUGIN_UNSUPPORTED;
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = call->input.view.shape.size[axis + 2];
        int64_t kernel = pool->windows == PP_WINDOWS_GLOBAL ? size : pool->axis[axis].kernel;
        int64_t stride = pool->axis[axis].stride;
        if (stride < 1)
            return PP_PLUGIN_REJECTED;
        int64_t windows = pool->padding == PP_PADDING_SAME_UPPER
                              ? (size + stride - 1) / stride
                              : (size - kernel + stride) / stride;
        int64_t total_pad = (windows - 1) * stride + kernel - size;
        geometry->output.size[axis + 2] = windows;
        geometry->pad_begin[axis] = total_pad > 0 ? total_pad / 2 : 0;
    }
    return PP_PLUGIN_DONE;
}

static int32_t scratch_size(const pp_plugin_call *call)
{
    cmsis_nn_dims out = dims_of(&call->output);
    if (call->kind != PP_PLUGIN_AVERAGE_POOL)
        return 0;
    return call->input.type == PP_PLUGIN_INT8 ? arm_avgpool_s8_get_buffer_size(out.w, out.c)
                                              : arm_avgpool_s16_get_buffer_size(out.w, out.c);
}

static int32_t run_pooling(const pp_plugin_call *call)
{
    const pp_pool_axis *rows = &call->pool->axis[0], *columns = &call->pool->axis[1];
    const cmsis_nn_context context = {.buf = call->scratch, .size = call->scratch_size};
    const cmsis_nn_pool_params params = {
        .stride = {.w = (int32_t)columns->stride, .h = (int32_t)rows->stride},
        .padding = {.w = (int32_t)columns->pad_begin, .h = (int32_t)rows->pad_begin},
        .activation = {call->quantization->activation_min, call->quantization->activation_max},
    };
    const cmsis_nn_dims filter = {1, (int32_t)rows->kernel, (int32_t)columns->kernel, 1};
    const cmsis_nn_dims in = dims_of(&call->input), out = dims_of(&call->output);
    int is_max = call->kind == PP_PLUGIN_MAX_POOL;
    arm_cmsis_nn_status status =
        call->input.type == PP_PLUGIN_INT8
            ? (is_max ? arm_max_pool_s8 : arm_avgpool_s8)(&context, &params, &in, call->input.data,
                                                          &filter, &out, call->output.data)
            : (is_max ? arm_max_pool_s16 : arm_avgpool_s16)(
                  &context, &params, &in, call->input.data, &filter, &out, call->output.data);
    return status == ARM_CMSIS_NN_SUCCESS ? PP_PLUGIN_DONE : PP_PLUGIN_REJECTED;
}

/* TFLite's MEAN comes as one window of the whole plane. */
static int32_t run_mean(const pp_plugin_call *call)
{
    const pp_plugin_quantization *given = call->quantization;
    const cmsis_nn_dims in = dims_of(&call->input), out = dims_of(&call->output);
    if (call->pool->axis[0].kernel != in.h || call->pool->axis[1].kernel != in.w ||
        out.h * out.w != 1)
        return PP_PLUGIN_UNSUPPORTED;
    const mean_params params = {
        .input_offset = -given->input_zero_point,
        .output_offset = given->output_zero_point,
        .multiplier = given->multiplier,
        .shift = given->shift,
        .activation = {given->activation_min, given->activation_max},
    };
    if (call->input.type == PP_PLUGIN_INT8)
        mean_s8(&params, &in, call->input.data, call->output.data);
    else
        mean_s16(&params, &in, call->input.data, call->output.data);
    return PP_PLUGIN_DONE;
}

static int32_t run(const pp_plugin_call *call)
{
    if ((call->input.type != PP_PLUGIN_INT8 && call->input.type != PP_PLUGIN_INT16) ||
        call->input.view.shape.rank != 4)
        return PP_PLUGIN_UNSUPPORTED;
    if (call->kind == PP_PLUGIN_MAX_POOL || call->kind == PP_PLUGIN_AVERAGE_POOL)
        return run_pooling(call);
    return call->kind == PP_PLUGIN_REQUANTIZED_AVERAGE_POOL ? run_mean(call)
                                                            : PP_PLUGIN_UNSUPPORTED;
}

const pp_plugin poolproof_plugin = {
    .interface_version = PP_PLUGIN_VERSION,
    .layout = PP_LAYOUT_CHANNELS_LAST,
    .name = "example microcontroller kernels",
    .version = "1.0",
    .run = run,
    .scratch_size = scratch_size,
    .shape = shape,
};
