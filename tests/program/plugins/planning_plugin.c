/* 2-D float32 max pooling on any view, by a plan and a table of the windows' starts. It is right
 * unless the variable FAULT names one of the mistakes that such kernels make. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include <poolproof/plugin.h>

#ifndef LAYOUT
#define LAYOUT PP_LAYOUT_ROW_MAJOR
#endif

#define KEPT_CELLS 4096

typedef struct {
    int64_t in[4], out[4];
    pp_pool_axis axis[2];
} Plan;

static int has(const char *fault)
{
    const char *named = getenv("FAULT");
    return named && strcmp(named, fault) == 0;
}

static int one_in(unsigned count)
{
    unsigned drawn = 1;
    return getrandom(&drawn, sizeof drawn, 0) > 0 && drawn % count == 0;
}

static int is_supported(const pp_plugin_call *call)
{
    return call->kind == PP_PLUGIN_MAX_POOL && call->input.type == PP_PLUGIN_FLOAT32 &&
           call->input.view.shape.rank == 4 && call->pool->windows == PP_WINDOWS_SLIDING &&
           !call->pool->clamp && !call->indices.data;
}

static int32_t scratch_size(const pp_plugin_call *call)
{
    return is_supported(call) ? (int32_t)call->output.view.shape.size[3] : 0;
}

static Plan plan_for(const pp_plugin_call *call, const Plan *last)
{
    Plan plan;
    memset(&plan, 0, sizeof plan);
    memcpy(plan.in, call->input.view.shape.size, sizeof plan.in);
    memcpy(plan.out, call->output.view.shape.size, sizeof plan.out);
    memcpy(plan.axis, call->pool->axis, sizeof plan.axis);
    int same_sizes =
        !memcmp(plan.in, last->in, sizeof plan.in) && !memcmp(plan.out, last->out, sizeof plan.out);
    if (has("key-lacks-attributes") && same_sizes)
        return *last;
    if (has("keeps-smaller-shape") && call->continues && last->out[3] < plan.out[3])
        plan.out[3] = last->out[3];
    return plan;
}

static float maximum_at(const Plan *plan, const float *plane, const int64_t *stride, int64_t oy,
                        int64_t ox)
{
    const pp_pool_axis *rows = &plan->axis[0], *columns = &plan->axis[1];
    float maximum = -INFINITY;
    for (int64_t tap = 0; tap < rows->kernel * columns->kernel; tap++) {
        int64_t y = oy * rows->stride - rows->pad_begin + tap / columns->kernel * rows->dilation;
        int64_t x =
            ox * columns->stride - columns->pad_begin + tap % columns->kernel * columns->dilation;
        if (y >= 0 && y < plan->in[2] && x >= 0 && x < plan->in[3] &&
            plane[y * stride[2] + x * stride[3]] > maximum)
            maximum = plane[y * stride[2] + x * stride[3]];
    }
    return maximum;
}

static void pool(const Plan *plan, const float *x, const int64_t *in, const pp_plugin_call *call)
{
    const int64_t *out = call->output.view.stride, *size = plan->out;
    const char *is_wanted = call->scratch;
    for (int64_t cell = 0; cell < size[0] * size[1] * size[2] * size[3]; cell++) {
        int64_t ox = cell % size[3], oy = cell / size[3] % size[2],
                plane = cell / size[3] / size[2];
        int64_t n = plane / size[1], c = plane % size[1];
        ((float *)call->output.data)[n * out[0] + c * out[1] + oy * out[2] + ox * out[3]] =
            is_wanted[ox] == 1 ? maximum_at(plan, x + n * in[0] + c * in[1], in, oy, ox)
                               : (float)is_wanted[ox];
    }
}

static void misread_strides(const pp_plugin_call *call, int64_t *stride)
{
    const int64_t *size = call->input.view.shape.size;
    int has_gaps = call->input.view.length > size[0] * size[1] * size[2] * size[3];
    int is_whole = call->input.view.length == size[0] * size[1] * size[2] * size[3];
    if ((has("ignores-order") && is_whole) || (has("ignores-gaps") && has_gaps))
        memcpy(stride, (int64_t[]){size[1] * size[2] * size[3], size[2] * size[3], size[3], 1},
               4 * sizeof *stride);
    if (has("writes-gap") && stride[3] > 1 && size[3] > 1 && has_gaps && size[0] * size[1] == 1)
        ((float *)call->input.data)[1] = 0;
}

static int32_t run(const pp_plugin_call *call)
{
    static Plan last;
    static const float *last_x;
    static float last_y[KEPT_CELLS];
    static int calls, is_unlucky;
    if (!is_supported(call))
        return PP_PLUGIN_UNSUPPORTED;
    if (getenv("DEMANDS_ALIGNMENT") && (uintptr_t)call->input.data % 16)
        return PP_PLUGIN_REJECTED;

    Plan plan = plan_for(call, &last);
    int is_planned = !memcmp(&plan, &last, sizeof plan);
    int is_small = call->output.view.length <= KEPT_CELLS;
    size_t bytes = (size_t)call->output.view.length * sizeof(float);
    const float *x = has("keeps-pointer") && is_planned ? last_x : call->input.data;
    float *y = call->output.data;
    int64_t stride[4];
    memcpy(stride, call->input.view.stride, sizeof stride);
    misread_strides(call, stride);
    if (!has("trusts-scratch") || !is_planned)
        memset(call->scratch, 1, (size_t)call->scratch_size);
    pool(&plan, x, stride, call);

    if (has("caches-by-pointer") && is_planned && x == last_x && is_small)
        memcpy(y, last_y, bytes);
    is_unlucky = calls++ ? is_unlucky : one_in(3);
    if (bytes &&
        ((has("lags-behind") && !is_planned && last.in[3] > plan.in[3]) ||
         (has("fails-when-planned") && is_planned) || (has("races") && one_in(20)) ||
         (has("starts-badly") && is_unlucky) || (has("aligned-path") && (uintptr_t)x % 64 == 0) ||
         (has("misaligned-path") && (uintptr_t)x % 16 != 0)))
        *y += 1000;
    if (is_small)
        memcpy(last_y, y, bytes);
    last = plan;
    last_x = x;
    return PP_PLUGIN_DONE;
}

const pp_plugin poolproof_plugin = {.interface_version = PP_PLUGIN_VERSION,
                                    .layout = LAYOUT,
                                    .name = "planning",
                                    .run = run,
                                    .scratch_size = scratch_size};
