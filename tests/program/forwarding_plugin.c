/* Hands every kind of call to the library, so it conforms if calls are resolved rightly. */
#include <stddef.h>

#include <poolproof/plugin.h>

#ifndef LAYOUT
#define LAYOUT PP_LAYOUT_ROW_MAJOR
#endif

#ifndef INFERS_SHAPES
#define INFERS_SHAPES 0
#endif

#ifndef MAX_INDICES
#define MAX_INDICES (1 << 21)
#endif

#define TENSOR(name) &call->name.view, call->name.data
#define OPTIONAL(name) (call->name.data ? &call->name.view : NULL)
#define POOL(function) function(call->pool, TENSOR(input), TENSOR(output))

static pp_status forward_f32(const pp_plugin_call *call, int64_t *indices)
{
    switch (call->kind) {
    case PP_PLUGIN_MAX_POOL:
        return pp_max_pool_f32(call->pool, TENSOR(input), TENSOR(output), OPTIONAL(indices),
                               indices);
    case PP_PLUGIN_AVERAGE_POOL:
        return POOL(pp_average_pool_f32);
    case PP_PLUGIN_LP_POOL:
        return POOL(pp_lp_pool_f32);
    case PP_PLUGIN_MAX_UNPOOL:
        return pp_max_unpool_f32(call->pool, TENSOR(input), TENSOR(indices), TENSOR(output));
    case PP_PLUGIN_MAX_POOL_BACKWARD:
        return pp_max_pool_backward_f32(call->pool, TENSOR(input), TENSOR(indices), TENSOR(output));
    case PP_PLUGIN_AVERAGE_POOL_BACKWARD:
        return POOL(pp_average_pool_backward_f32);
    case PP_PLUGIN_ROI_POOL:
        return pp_roi_pool_f32(call->roi, TENSOR(input), TENSOR(boxes), OPTIONAL(images),
                               call->images.data, TENSOR(output), OPTIONAL(indices), indices);
    case PP_PLUGIN_ROI_POOL_BACKWARD:
        return pp_roi_pool_backward_f32(call->roi, TENSOR(input), TENSOR(boxes), NULL, NULL,
                                        OPTIONAL(indices), indices, TENSOR(output));
    case PP_PLUGIN_IM2COL:
        return pp_im2col_f32(call->columns, TENSOR(input), TENSOR(output));
    default:
        return pp_col2im_f32(call->columns, TENSOR(input), TENSOR(output));
    }
}

static pp_status forward(const pp_plugin_call *call, int64_t *indices)
{
    return call->input.type == PP_PLUGIN_INT8 ? POOL(pp_average_pool_i8)
                                              : forward_f32(call, indices);
}

static int32_t run(const pp_plugin_call *call)
{
    static int64_t wide[MAX_INDICES];
    int32_t type = call->input.type;
    int32_t *narrow = call->indices.type == PP_PLUGIN_INT32 ? call->indices.data : NULL;
    int64_t count = narrow ? call->indices.view.length : 0;
    if ((type != PP_PLUGIN_FLOAT32 &&
         (type != PP_PLUGIN_INT8 || call->kind != PP_PLUGIN_AVERAGE_POOL)) ||
        count > MAX_INDICES)
        return PP_PLUGIN_UNSUPPORTED;

    for (int64_t i = 0; i < count; i++)
        wide[i] = narrow[i];
    if (forward(call, narrow ? wide : call->indices.data).rule != PP_OK)
        return PP_PLUGIN_REJECTED;
    for (int64_t i = 0; i < count && call->kind != PP_PLUGIN_ROI_POOL_BACKWARD; i++)
        narrow[i] = (int32_t)wide[i];
    return PP_PLUGIN_DONE;
}

static int32_t shape(const pp_plugin_call *call, pp_pool_geometry *geometry)
{
    return pp_pool_shape(call->pool, &call->input.view.shape, geometry).rule == PP_OK
               ? PP_PLUGIN_DONE
               : PP_PLUGIN_REJECTED;
}

const pp_plugin poolproof_plugin = {.interface_version = PP_PLUGIN_VERSION,
                                    .layout = LAYOUT,
                                    .name = "a \"quoted\" name",
                                    .run = run,
                                    .shape = INFERS_SHAPES ? shape : NULL};
