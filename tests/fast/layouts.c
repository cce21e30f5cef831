#include "tests/fast/layouts.h"

#include <stdbool.h>
#include <string.h>

#include "tests/support/random.h"

const char *layout_name(layout which)
{
    static const char *const names[LAYOUTS] = {
        "NCHW", "NHWC", "nChw8c", "nChw16c", "NCHW with gaps", "NHWC with gaps", "any strides",
    };
    return names[which];
}

static pp_view blocked_view(pp_shape shape, int64_t block)
{
    pp_view view = {.shape = shape, .length = block, .channel_block = block};
    for (int64_t axis = shape.rank - 1; axis >= 0; axis--) {
        view.stride[axis] = view.length;
        view.length *= axis == 1 ? (shape.size[1] + block - 1) / block : shape.size[axis];
    }
    /* Where there is no cell, the definition leaves the strides open. */
    if (view.length == 0)
        ck_assert_int_eq(pp_blocked_view_init(&view, &shape, block, 0).rule, PP_OK);
    return view;
}

static pp_view strided_view(pp_shape shape, bool channels_last, bool gaps)
{
    pp_view view = {.shape = shape, .length = 1};
    for (int64_t i = 0; i < shape.rank; i++) {
        int64_t axis = shape.rank - 1 - i;
        if (channels_last && axis > 0)
            axis = i == 0 ? 1 : axis + 1;
        view.stride[axis] = view.length + (gaps && i > 0 ? draw(0, 2) : 0);
        view.length = view.stride[axis] * shape.size[axis];
    }
    /* The buffer ends with its last cell, so that the guard page follows that. */
    if (pp_shape_cells(&shape) > 0) {
        view.length = 1;
        for (int64_t axis = 0; axis < shape.rank; axis++)
            view.length += (shape.size[axis] - 1) * view.stride[axis];
    }
    return view;
}

pp_view view_in(layout which, pp_shape shape)
{
    if (shape.rank < 2)
        return strided_view(shape, false, false);
    if (which == NCHW8C || which == NCHW16C)
        return blocked_view(shape, which == NCHW8C ? 8 : 16);
    if (which == ANY_STRIDES)
        return new_tensor(U8, shape, (arrangement)draw(ROW_MAJOR, SHUFFLED)).view;
    return strided_view(shape, which == NHWC || which == NHWC_WITH_GAPS, which > NHWC);
}

const int64_t *offsets_of(const pp_view *view)
{
    int64_t *offsets = new_tensor(I64, view->shape, ROW_MAJOR).data;
    if (pp_shape_cells(&view->shape) == 0)
        return offsets;
    offsets[0] = 0;
    int64_t done = 1;
    for (int64_t axis = view->shape.rank - 1; axis >= 0; axis--) {
        int64_t block = axis == 1 && view->channel_block ? view->channel_block : 1;
        for (int64_t i = 1; i < view->shape.size[axis]; i++) {
            int64_t shift = i / block * view->stride[axis] + i % block;
            for (int64_t cell = 0; cell < done; cell++)
                offsets[i * done + cell] = offsets[cell] + shift;
        }
        done *= view->shape.size[axis];
    }
    return offsets;
}

#define SCATTER(type)                                                                              \
    for (int64_t cell = 0; cell < cells->cells; cell++)                                            \
    memcpy((type *)buffer + offsets[cell], (const type *)cells->data + cell, sizeof(type))

void scatter_cells(const tensor *cells, const int64_t *offsets, void *buffer)
{
    if (cells->type == F32)
        SCATTER(float);
    else if (cells->type == I64)
        SCATTER(int64_t);
    else
        SCATTER(uint8_t);
}

tensor laid_out(const tensor *cells, layout which)
{
    tensor t = new_strided(cells->type, view_in(which, cells->view.shape));
    scatter_cells(cells, offsets_of(&t.view), t.data);
    return t;
}
