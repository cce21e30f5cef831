#include "operation/fast_call.h"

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

static void reorder(Path path, Dtype dtype, const Operand *from, const Operand *to)
{
    pp_fast fast = options_of(path);
    pp_status status =
        dtype == DTYPE_FLOAT32 ? pp_fast_reorder_f32(&fast, OPERAND(*from), OPERAND(*to))
        : dtype == DTYPE_INT64 ? pp_fast_reorder_i64(&fast, OPERAND(*from), OPERAND(*to))
                               : pp_fast_reorder_u8(&fast, OPERAND(*from), OPERAND(*to));
    g_assert(status.rule == PP_OK);
}

/* An output is copied in too, since some are added to. */
static Operand replace(Path path, const FastImage *image)
{
    Operand original = *image->operand, *copy = image->operand;
    copy->view = view_in(path.layout, &original.view.shape);
    copy->data = g_malloc_n(copy->view.length, dtype_info(image->dtype)->size);
    reorder(path, image->dtype, &original, copy);
    return original;
}

static void restore(Path path, const FastImage *image, const Operand *original)
{
    if (image->is_output)
        reorder(path, image->dtype, image->operand, original);
    g_free(image->operand->data);
    *image->operand = *original;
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
static bool can_reorder(const pp_view *view)
{
    return view->length > 0 && view->shape.rank >= 2 && view->shape.rank <= PP_MAX_KERNEL_AXES + 2;
}

pp_status fast_call(Path path, FastCall *call, const void *arguments,
                    const FastImage images[FAST_CALL_IMAGES])
{
    bool copies = path.layout != FAST_LAYOUT_AS_GIVEN;
    bool present[FAST_CALL_IMAGES];
    for (int i = 0; i < FAST_CALL_IMAGES; i++) {
        present[i] = images[i].operand && images[i].operand->data;
        copies = copies && (!present[i] || can_reorder(&images[i].operand->view));
    }
    Operand originals[FAST_CALL_IMAGES];
    for (int i = 0; copies && i < FAST_CALL_IMAGES; i++)
        if (present[i])
            originals[i] = replace(path, &images[i]);
    pp_status status = call_with_workspace(path, call, arguments);
    for (int i = 0; copies && i < FAST_CALL_IMAGES; i++)
        if (present[i])
            restore(path, &images[i], &originals[i]);
    return status;
}
