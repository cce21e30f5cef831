/* Calls the library. */
#include <string.h>

#include "operation/columns/columns.h"
#include "operation/fast_call.h"
#include "operation/typed_call.h"
#include "poolproof/fast_regions.h"

static pp_view view_of(const Columns *columns, const Tensor *tensor)
{
    Tensor batched = *tensor;
    batched.shape = columns_logical_shape(columns, &tensor->shape);
    return tensor_view(&batched);
}

typedef struct {
    const Columns *columns;
    pp_view in_view, out_view;
    void *in, *out;
} Call;

static pp_status run_once(pp_fast *fast, const void *arguments)
{
    const Call *call = arguments;
    return (call->columns->kind == COLUMNS_IM2COL ? pp_fast_im2col_f32 : pp_fast_col2im_f32)(
        fast, &call->columns->columns, &call->in_view, call->in, &call->out_view, call->out);
}

static pp_status run_fast(Path path, Call *call)
{
    FastImage images[FAST_CALL_IMAGES] = {{&call->out_view, &call->out, DTYPE_FLOAT32, true}};
    if (call->columns->kind == COLUMNS_IM2COL)
        images[0] = (FastImage){&call->in_view, &call->in, DTYPE_FLOAT32, false};
    return fast_call(path, run_once, call, images);
}

pp_status columns_run(const Operation *operation, Path path, Tensor *const *outputs)
{
    const Columns *columns = operation->parameters;
    const Tensor *in = operation->inputs[0];
    Tensor *out = outputs[0];
    pp_view in_view = view_of(columns, in);
    pp_view out_view = view_of(columns, out);
    if (columns->image_input)
        memcpy(out->data, operation->inputs[columns->image_input]->data, tensor_byte_count(out));

    if (path.fast && in->dtype == DTYPE_FLOAT32)
        return run_fast(path, &(Call){columns, in_view, out_view, in->data, out->data});
    if (columns->kind == COLUMNS_IM2COL)
        RETURN_TYPED(ELEMENT_KERNELS, in->dtype, pp_im2col, &columns->columns, &in_view, in->data,
                     &out_view, out->data);
    RETURN_TYPED(ELEMENT_KERNELS, in->dtype, pp_col2im, &columns->columns, &in_view, in->data,
                 &out_view, out->data);
    g_assert_not_reached();
}
