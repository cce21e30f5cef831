#include "operation/fast_call.h"

typedef struct {
    pp_view view;
    void *data;
} Original;

static pp_fast options_of(Path path)
{
    pp_fast fast;
    pp_fast_init(&fast);
    fast.wanted = path.isa ? path.isa : fast.wanted;
    fast.threads = path.threads;
    fast.exact = path.exact;
    return fast;
}

static pp_view view_in(FastLayout layout, const pp_shape *shape)
{
    pp_view view;
    int64_t block = layout == FAST_LAYOUT_NCHW8C ? 8 : 16;
    int32_t order = layout == FAST_LAYOUT_NHWC ? PP_LAYOUT_CHANNELS_LAST : PP_LAYOUT_ROW_MAJOR;
    pp_status status =
        layout >= FAST_LAYOUT_NCHW8C
            ? pp_blocked_view_init(&view, shape, block, pp_blocked_length(shape, block))
            : pp_view_init(&view, shape, order, pp_shape_cells(shape));
    g_assert(status.rule == PP_OK);
    return view;
}

static void reorder(Path path, Dtype dtype, const pp_view *from_view, const void *from,
                    const pp_view *to_view, void *to)
{
    pp_fast fast = options_of(path);
    pp_status status =
        dtype == DTYPE_FLOAT32 ? pp_fast_reorder_f32(&fast, from_view, from, to_view, to)
        : dtype == DTYPE_INT64 ? pp_fast_reorder_i64(&fast, from_view, from, to_view, to)
                               : pp_fast_reorder_u8(&fast, from_view, from, to_view, to);
    g_assert(status.rule == PP_OK);
}

/* An output is copied in too, since some are added to. */
static Original replace(Path path, const FastImage *image)
{
    Original original = {*image->view, *image->data};
    *image->view = view_in(path.layout, &original.view.shape);
    *image->data = g_malloc_n(image->view->length, dtype_info(image->dtype)->size);
    reorder(path, image->dtype, &original.view, original.data, image->view, *image->data);
    return original;
}

static void restore(Path path, const FastImage *image, const Original *original)
{
    if (image->is_output)
        reorder(path, image->dtype, image->view, *image->data, &original->view, original->data);
    g_free(*image->data);
    *image->view = original->view;
    *image->data = original->data;
}

/* Without the workspace the result is the same, so it may fail to be allocated. */
static pp_status call_with_workspace(Path path, FastCall *call, const void *arguments)
{
    pp_fast fast = options_of(path);
    fast.dry_run = 1;
    pp_status status = call(&fast, arguments);
    if (status.rule != PP_OK)
        return status;
    fast.dry_run = 0;
    fast.workspace_bytes = MIN(fast.workspace_needed, G_MAXSSIZE);
    fast.workspace = g_try_malloc((gsize)fast.workspace_bytes);
    status = call(&fast, arguments);
    g_free(fast.workspace);
    return status;
}

/* A tensor without cells may have sizes whose blocks overflow, and has no layout to speak of. */
static bool can_reorder(const FastImage *image)
{
    const pp_view *view = image->view;
    return !view || (view->length > 0 && view->shape.rank >= 2 &&
                     view->shape.rank <= PP_MAX_KERNEL_AXES + 2);
}

pp_status fast_call(Path path, FastCall *call, const void *arguments,
                    const FastImage images[FAST_CALL_IMAGES])
{
    bool copies = path.layout != FAST_LAYOUT_AS_GIVEN;
    for (int i = 0; i < FAST_CALL_IMAGES; i++)
        copies = copies && can_reorder(&images[i]);
    Original originals[FAST_CALL_IMAGES];
    for (int i = 0; copies && i < FAST_CALL_IMAGES; i++)
        if (images[i].view)
            originals[i] = replace(path, &images[i]);
    pp_status status = call_with_workspace(path, call, arguments);
    for (int i = 0; copies && i < FAST_CALL_IMAGES; i++)
        if (images[i].view)
            restore(path, &images[i], &originals[i]);
    return status;
}
