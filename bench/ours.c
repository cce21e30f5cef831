/* Our side of the benchmark: one public call, in the row's own layout. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "poolproof/poolproof.h"

enum op {
    MAX,
    MAX_INDICES,
    MAX_U8,
    MAX_BACKWARD,
    AVERAGE,
    GLOBAL_AVERAGE,
    ROI_MAX,
    PS_ROI_AVERAGE,
    ROI_ALIGN,
    COL2IM,
};

enum layout {
    NCHW,
    NHWC,
    NCHW16C,
};

typedef struct request {
    int64_t op, layout, batch, channels, axes, kernel, stride, pad, box_count;
    int64_t pooled, sampling_ratio, feature_stride, openvino_bins, threads, exact;
    int64_t plane[PP_MAX_KERNEL_AXES];
    const char *path; /* NULL for the best */
    void *x, *y;
    int64_t *indices;
    float *boxes;
    float *forward; /* the input whose gradient is wanted */
} request;

typedef struct job {
    request given;
    pp_fast fast;
    pp_pool pool;
    pp_roi roi;
    pp_columns columns;
    pp_view image, result, boxes;
} job;

/* Either way the message is written: the kernel's name, or why there is no job. */
job *bench_prepare(const request *given, char *message, size_t size);
int bench_run(job *work);
void bench_release(job *work);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        pp_status tried = (call);                                                                  \
        if (tried.rule != PP_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

static pp_status describe(pp_view *view, const pp_shape *shape, int64_t layout)
{
    if (layout == NCHW16C)
        return pp_blocked_view_init(view, shape, 16, pp_blocked_length(shape, 16));
    return pp_view_init(view, shape, layout == NHWC ? PP_LAYOUT_CHANNELS_LAST : PP_LAYOUT_ROW_MAJOR,
                        pp_shape_cells(shape));
}

static pp_status plan_pooling(job *work)
{
    const request *given = &work->given;
    TRY(pp_pool_init(&work->pool, given->indices ? PP_POOL_PYTORCH : PP_POOL_ONNX));
    if (given->op == GLOBAL_AVERAGE)
        work->pool.windows = PP_WINDOWS_GLOBAL;
    for (int axis = 0; axis < given->axes; axis++)
        work->pool.axis[axis] =
            (pp_pool_axis){given->kernel, given->stride, 1, given->pad, given->pad, 0};
    pp_pool_geometry geometry;
    TRY(pp_pool_shape(&work->pool, &work->image.shape, &geometry));
    TRY(describe(&work->result, &geometry.output, given->layout));
    if (given->op != MAX_BACKWARD)
        return (pp_status){.rule = PP_OK};
    /* The maxima go to the gradient's buffer, which is larger and not yet in use. */
    return pp_fast_max_pool_f32(&work->fast, &work->pool, &work->image, given->forward,
                                &work->result, given->y, &work->result, given->indices);
}

static pp_status plan_roi(job *work)
{
    const request *given = &work->given;
    pp_roi *roi = &work->roi;
    if (given->op == PS_ROI_AVERAGE) {
        TRY(pp_roi_init(roi, given->openvino_bins ? PP_ROI_OPENVINO_PS : PP_ROI_TORCHVISION_PS));
        roi->method = PP_ROI_AVERAGE;
        roi->channels = PP_ROI_CHANNELS_PER_BIN;
        roi->group[0] = roi->group[1] = given->pooled;
    } else if (given->op == ROI_MAX) {
        TRY(pp_roi_init(roi, given->openvino_bins ? PP_ROI_OPENVINO : PP_ROI_TORCHVISION));
    } else {
        TRY(pp_roi_init(roi, PP_ROI_ONNX));
        roi->method = PP_ROI_ALIGN_AVERAGE;
        roi->sampling_ratio = given->sampling_ratio;
        roi->aligned = 1;
    }
    roi->pooled[0] = roi->pooled[1] = given->pooled;
    roi->scale = 1.0 / (double)given->feature_stride;
    pp_shape result;
    TRY(pp_roi_shape(roi, &work->image.shape, given->box_count, &result));
    TRY(describe(&work->boxes, &(pp_shape){2, {given->box_count, 5}}, NCHW));
    return describe(&work->result, &result, given->layout);
}

static pp_status plan_columns(job *work)
{
    const request *given = &work->given;
    TRY(pp_columns_init(&work->columns, PP_COLUMNS_ONNX));
    for (int axis = 0; axis < given->axes; axis++)
        work->columns.axis[axis] =
            (pp_columns_axis){given->kernel, given->stride, 1, given->pad, given->pad};
    pp_columns_geometry geometry;
    TRY(pp_im2col_shape(&work->columns, &work->image.shape, &geometry));
    return describe(&work->result, &geometry.columns, NCHW);
}

static pp_status call(job *work)
{
    const request *given = &work->given;
    pp_fast *fast = &work->fast;
    const pp_view *image = &work->image, *result = &work->result;
    switch (given->op) {
    case MAX:
    case MAX_INDICES:
        return pp_fast_max_pool_f32(fast, &work->pool, image, given->x, result, given->y,
                                    given->indices ? result : NULL, given->indices);
    case MAX_U8:
        return pp_fast_max_pool_u8(fast, &work->pool, image, given->x, result, given->y, NULL,
                                   NULL);
    case MAX_BACKWARD:
        return pp_fast_max_pool_backward_f32(fast, &work->pool, result, given->x, result,
                                             given->indices, image, given->y);
    case AVERAGE:
    case GLOBAL_AVERAGE:
        return pp_fast_average_pool_f32(fast, &work->pool, image, given->x, result, given->y);
    case COL2IM:
        return pp_fast_col2im_f32(fast, &work->columns, result, given->x, image, given->y);
    default:
        return pp_fast_roi_pool_f32(fast, &work->roi, image, given->x, &work->boxes, given->boxes,
                                    NULL, NULL, result, given->y, NULL, NULL);
    }
}

/* Leaves the workspace's size in work->fast. */
static pp_status plan(job *work)
{
    const request *given = &work->given;
    pp_shape image = {given->axes + 2, {given->batch, given->channels}};
    memcpy(&image.size[2], given->plane, sizeof given->plane);
    TRY(describe(&work->image, &image, given->layout));
    TRY(given->op == COL2IM ? plan_columns(work)
        : given->boxes      ? plan_roi(work)
                            : plan_pooling(work));
    work->fast.dry_run = 1;
    TRY(call(work));
    work->fast.dry_run = 0;
    return (pp_status){.rule = PP_OK};
}

static bool choose_path(pp_fast *fast, const char *name)
{
    for (fast->wanted = 0; pp_path_name(fast->wanted); fast->wanted++)
        if (strcmp(pp_path_name(fast->wanted), name) == 0)
            return pp_fast_has_path(fast->wanted);
    return false;
}

static bool prepare(job *work, char *message, size_t size)
{
    pp_fast *fast = &work->fast;
    pp_fast_init(fast);
    fast->threads = (int32_t)work->given.threads;
    fast->exact = (int32_t)work->given.exact;
    if (work->given.path && !choose_path(fast, work->given.path)) {
        snprintf(message, size, "this processor lacks %s", work->given.path);
        return false;
    }
    pp_status status = plan(work);
    if (status.rule == PP_OK) {
        fast->workspace = malloc((size_t)fast->workspace_needed + 1);
        fast->workspace_bytes = fast->workspace ? fast->workspace_needed : 0;
        status = call(work);
    }
    if (status.rule != PP_OK) {
        pp_status_message(status, message, size);
        return false;
    }
    snprintf(message, size, "%s", pp_fast_kernel_name(fast->kernel));
    return true;
}

job *bench_prepare(const request *given, char *message, size_t size)
{
    job *work = calloc(1, sizeof *work);
    if (!work)
        abort();
    work->given = *given;
    if (prepare(work, message, size))
        return work;
    bench_release(work);
    return NULL;
}

int bench_run(job *work)
{
    return call(work).rule;
}

void bench_release(job *work)
{
    free(work->fast.workspace);
    free(work);
}
