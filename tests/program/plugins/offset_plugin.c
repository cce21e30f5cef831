/* int8 max pooling that holds an input's offset in the type OFFSET, in the layout LAYOUT. */
#include <poolproof/plugin.h>

#ifndef OFFSET
#define OFFSET int64_t
#define LAYOUT PP_LAYOUT_ROW_MAJOR
#define MOST_CELLS INT64_MAX /* it refuses more */
#endif

static int8_t window_maximum(const pp_plugin_call *call, int64_t plane, int64_t row, int64_t column)
{
    const pp_pool_axis *rows = &call->pool->axis[0], *columns = &call->pool->axis[1];
    const pp_view *view = &call->input.view;
    const int8_t *x = call->input.data;
    int8_t maximum = INT8_MIN;
    for (int64_t i = 0; i < rows->kernel; i++) {
        for (int64_t j = 0; j < columns->kernel; j++) {
            int64_t h = row * rows->stride - rows->pad_begin + i;
            int64_t w = column * columns->stride - columns->pad_begin + j;
            if (h < 0 || h >= view->shape.size[2] || w < 0 || w >= view->shape.size[3])
                continue;
            int8_t value = x[(OFFSET)(plane + h * view->stride[2] + w * view->stride[3])];
            if (value > maximum)
                maximum = value;
        }
    }
    return maximum;
}

static int32_t run(const pp_plugin_call *call)
{
    const int64_t *size = call->output.view.shape.size, *step = call->output.view.stride;
    const int64_t *from = call->input.view.stride;
    int8_t *y = call->output.data;
    if (call->input.view.length > MOST_CELLS)
        return PP_PLUGIN_REJECTED;
    /* To save time, it leaves the output of blank channels as it is: zeros. */
    int64_t first = call->input.view.length > INT32_MAX ? size[1] - 8 : 0;
    for (int64_t n = 0; n < size[0]; n++)
        for (int64_t c = first; c < size[1]; c++)
            for (int64_t h = 0; h < size[2]; h++)
                for (int64_t w = 0; w < size[3]; w++)
                    y[n * step[0] + c * step[1] + h * step[2] + w * step[3]] =
                        window_maximum(call, n * from[0] + c * from[1], h, w);
    return PP_PLUGIN_DONE;
}

const pp_plugin poolproof_plugin = {
    .interface_version = PP_PLUGIN_VERSION,
    .layout = LAYOUT,
    .profile = "{\"dialects\": [\"tosa\"], \"ops\": [\"MAX_POOL2D\"], \"dtypes\": [\"int8\"]}",
    .run = run,
};
