/* Calls the library. */
#include "operation/fast_call.h"
#include "operation/roi/reads.h"
#include "operation/typed_call.h"
#include "poolproof/fast_regions.h"

/* The library's arguments. Indices are int64 there. */
typedef struct {
    pp_view first, boxes, images, result, indices;
    const pp_view *image_view, *index_view;
    const int64_t *image_data;
    void *index_data;
} Call;

/* What every kernel takes first. */
#define SOURCES roi, &call->first, inputs[0]->data, &call->boxes, inputs[ROI_BOXES]->data

static pp_status forward(const pp_roi *roi, Tensor *const *inputs, const Call *call, Tensor *result)
{
    RETURN_TYPED(FLOAT_KERNELS, result->dtype, pp_roi_pool, SOURCES, call->image_view,
                 call->image_data, &call->result, result->data, call->index_view, call->index_data);
    RETURN_TYPED(BYTE_KERNELS, result->dtype, pp_roi_align, SOURCES, &call->result, result->data);
    g_assert_not_reached();
}

typedef struct {
    const pp_roi *roi;
    const Call *call;
    const float *boxes;
    void *x, *y;
} Forward;

static pp_status forward_once(pp_fast *fast, const void *arguments)
{
    const Forward *given = arguments;
    const Call *call = given->call;
    return pp_fast_roi_pool_f32(fast, given->roi, &call->first, given->x, &call->boxes,
                                given->boxes, call->image_view, call->image_data, &call->result,
                                given->y, call->index_view, call->index_data);
}

static pp_status forward_fast(Path path, const pp_roi *roi, Tensor *const *inputs, Call *call,
                              Tensor *result)
{
    Forward given = {roi, call, inputs[ROI_BOXES]->data, inputs[0]->data, result->data};
    const FastImage images[] = {
        {&call->first, &given.x, DTYPE_FLOAT32, false},
        {&call->result, &given.y, DTYPE_FLOAT32, true},
        {call->index_view ? &call->indices : NULL, &call->index_data, DTYPE_INT64, true},
    };
    return fast_call(path, forward_once, &given, images);
}

#define BACKWARD_ARGUMENTS                                                                         \
    SOURCES, call->image_view, call->image_data, call->index_view, call->index_data,               \
        &call->result, result->data

static pp_status backward(const pp_roi *roi, Tensor *const *inputs, const Call *call,
                          Tensor *result)
{
    RETURN_TYPED(WIDE_FLOAT_KERNELS, result->dtype, pp_roi_pool_backward, BACKWARD_ARGUMENTS);
    g_autofree float *workspace = g_new(float, result->cells);
    RETURN_TYPED(HALF_KERNELS, result->dtype, pp_roi_pool_backward, BACKWARD_ARGUMENTS, workspace,
                 result->cells);
    g_assert_not_reached();
}

pp_status roi_run(const Operation *operation, Path path, Tensor *const *outputs)
{
    const Roi *roi = roi_of(operation);
    Tensor *const *inputs = operation->inputs;
    Call call = {.first = tensor_view(inputs[0]),
                 .boxes = tensor_view(inputs[ROI_BOXES]),
                 .result = tensor_view(outputs[0])};
    call.boxes.shape.rank = 2;
    if (roi->separate_images) {
        call.images = tensor_view(inputs[ROI_THIRD]);
        call.image_view = &call.images;
        call.image_data = inputs[ROI_THIRD]->data;
    }
    Tensor *indices = roi->indexed                  ? inputs[ROI_THIRD]
                      : operation->output_count > 1 ? outputs[1]
                                                    : NULL;
    int64_t index_count = indices ? indices->cells : 0;
    g_autoptr(GArray) storage = g_array_new(FALSE, TRUE, sizeof(int64_t));
    g_array_set_size(storage, index_count);
    int64_t *wide = call.index_data = (int64_t *)(void *)storage->data;
    if (indices) {
        call.indices = tensor_view(indices);
        call.index_view = &call.indices;
    }

    if (roi->backward) {
        for (int64_t cell = 0; cell < index_count; cell++)
            wide[cell] = tensor_get_int(indices, cell);
        return backward(&roi->roi, inputs, &call, outputs[0]);
    }
    pp_status status = path.fast && outputs[0]->dtype == DTYPE_FLOAT32
                           ? forward_fast(path, &roi->roi, inputs, &call, outputs[0])
                           : forward(&roi->roi, inputs, &call, outputs[0]);
    for (int64_t cell = 0; cell < index_count; cell++)
        tensor_set_int(indices, cell, wide[cell]);
    return status;
}
