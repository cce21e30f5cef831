/* What each pooled element is made of: its taps, and its sum in higher precision. */
#include <math.h>

#include "operation/pooling_parts.h"

/* A power from a C library, or from exp and log, is good to a few roundings. */
#define POWER_ROUNDINGS 4

/* How near a half a float32 quotient below 2^9 may land on its wrong side, after 8 roundings. */
#define HALF_MARGIN 0x1p-12L

/* As many as TOL-SUM grants a division. */
#define RESCALING_ROUNDINGS 6

/* The number that MAX-INDEX gives the cell at [N, C, spatial...]. */
static int64_t index_of(const Pooling *pooling, const int64_t *at)
{
    const pp_shape *image = &pooling->image;
    int32_t convention = pooling->pool.policy.index;
    int first = convention == PP_INDEX_SAMPLE        ? 1
                : convention == PP_INDEX_PLANE       ? 2
                : convention == PP_INDEX_FROM_AXIS_3 ? 3
                : convention == PP_INDEX_FROM_AXIS_4 ? 4
                                                     : 0;
    int64_t index = 0;
    for (int64_t place = first; place < image->rank; place++) {
        bool mirrored = convention == PP_INDEX_COLUMN_MAJOR && place >= 2;
        int64_t axis = mirrored ? image->rank + 1 - place : place;
        if (convention != PP_INDEX_TIME_STEP || axis != 1)
            index = index * image->size[axis] + at[axis];
    }
    return index;
}

/* Replaces `taps` with those of a window, as cells of the image that `view` describes. */
static void list_taps(const Pooling *pooling, const pp_view *view, const PoolingWindow *window,
                      GArray *taps)
{
    int64_t count = 1;
    for (int axis = 0; axis < window->axes; axis++)
        count *= window->span[axis].count;
    g_array_set_size(taps, (guint)count);

    bool by_columns = pooling->pool.policy.scan == PP_SCAN_COLUMN_MAJOR;
    for (int64_t tap = 0; tap < count; tap++) {
        int64_t at[PP_MAX_RANK] = {window->batch, window->channel};
        int64_t rest = tap;
        for (int place = 0; place < window->axes; place++) {
            int axis = by_columns ? place : window->axes - 1 - place;
            const pp_span *span = &window->span[axis];
            at[axis + 2] = span->first + rest % span->count * span->step;
            rest /= span->count;
        }
        int64_t cell = 0;
        for (int axis = 0; axis < window->axes + 2; axis++)
            cell += at[axis] * view->stride[axis];
        g_array_index(taps, Tap, tap) = (Tap){cell, index_of(pooling, at)};
    }
}

static pp_view image_view(const Pooling *pooling)
{
    Tensor image = {.shape = pooling_stored_shape(pooling->order, &pooling->image),
                    .cells = pp_shape_cells(&pooling->image),
                    .data = &image};
    return pooling_view(pooling, &image);
}

static bool is_forward(const Pooling *pooling)
{
    return pooling->kind == POOLING_MAX || pooling->kind == POOLING_AVERAGE ||
           pooling->kind == POOLING_LP;
}

void pooling_taps(const Operation *operation, int64_t cell, GArray *taps)
{
    const Pooling *pooling = operation->parameters;
    if (!is_forward(pooling))
        return;
    pp_view view = image_view(pooling);
    PoolingWindow window = pooling_window(pooling, cell);
    list_taps(pooling, &view, &window, taps);
}

static long double divisor_of(const pp_pool *pool, const PoolingWindow *window)
{
    if (pool->divisor_override)
        return pool->divisor_override;
    long double divisor = 1;
    for (int axis = 0; axis < window->axes; axis++) {
        const pp_span *span = &window->span[axis];
        int64_t padded =
            pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? span->taps : MAX(span->padded, 0);
        divisor *= pool->count_padding ? padded : span->count;
    }
    return divisor;
}

static int extra_divisions(const pp_pool *pool, const PoolingWindow *window)
{
    return pool->policy.division == PP_DIVISION_PER_AXIS ? window->axes - 1 : 0;
}

static double tap_value(const Tensor *x, const GArray *taps, guint tap)
{
    return tensor_get(x, g_array_index(taps, Tap, tap).cell);
}

static Element maximum(const Pooling *pooling, const Tensor *x, const GArray *taps)
{
    bool only_nan = pooling->all_nan_unjudged && taps->len > 0;
    for (guint tap = 0; only_nan && tap < taps->len; tap++)
        only_nan = isnan(tap_value(x, taps, tap));
    bool only_start = pooling->start_unjudged;
    for (guint tap = 0; only_start && tap < taps->len; tap++)
        only_start = !(tap_value(x, taps, tap) > -INFINITY);
    return (Element){.kind = only_nan || only_start ? ELEMENT_UNJUDGED : ELEMENT_SELECTED};
}

static bool falls_halfway(const pp_pool *pool, const Tensor *x, const GArray *taps,
                          long double divisor)
{
    long double sum = 0;
    for (guint tap = 0; tap < taps->len; tap++)
        sum += tap_value(x, taps, tap) - pool->input_zero_point;
    return fabsl(fmodl(fabsl(sum / divisor), 1) - 0.5L) < HALF_MARGIN;
}

static Element average(const Pooling *pooling, const Tensor *x, const PoolingWindow *window,
                       const GArray *taps)
{
    const pp_pool *pool = &pooling->pool;
    long double divisor = divisor_of(pool, window);
    if (pooling->halves_unjudged && falls_halfway(pool, x, taps, divisor))
        return (Element){.kind = ELEMENT_UNJUDGED};
    if (!dtype_is_float(x->dtype) || divisor == 0)
        return (Element){.kind = ELEMENT_EXACT};
    Element element = {.kind = ELEMENT_SUM, .roundings = extra_divisions(pool, window)};
    /* A plain sum may be computed as a mean and then scaled back. */
    if (fabsl(divisor) == 1 && taps->len > 1)
        element.roundings += RESCALING_ROUNDINGS;
    for (guint tap = 0; tap < taps->len; tap++)
        element_add(&element, tap_value(x, taps, tap));
    element_divide(&element, divisor);
    return element;
}

static Element norm(const pp_pool *pool, const Tensor *x, const PoolingWindow *window,
                    const GArray *taps)
{
    if (taps->len == 0)
        return (Element){.kind = ELEMENT_EXACT};
    double p = pool->exponent;
    bool scaled = pool->policy.lp == PP_LP_SCALED_MEAN;
    Element element = {.kind = ELEMENT_ROOT, .exponent = p};
    element.roundings = (p == 1 ? 0 : p == 2 ? 1 : POWER_ROUNDINGS) + scaled;
    for (guint tap = 0; tap < taps->len; tap++) {
        long double value = tap_value(x, taps, tap);
        element_add(&element, p == 2 ? value * value : powl(scaled ? value : fabsl(value), p));
    }
    if (pool->policy.lp == PP_LP_NORM)
        return element;
    long double divisor = divisor_of(pool, window);
    for (int axis = 0; scaled && axis < window->axes; axis++)
        divisor /= window->span[axis].taps;
    element_divide(&element, divisor);
    /* Scaling a partial window up can overflow where its sum does not. */
    element.undivided = MAX(element.undivided, element.magnitude);
    return element;
}

static bool empty_is_unjudged(const Pooling *pooling, int output, const PoolingWindow *window)
{
    if (pooling->empty != EMPTY_UNJUDGED)
        return pooling->empty == EMPTY_INDEX_UNJUDGED && output == 1;
    bool padding_counts = pooling->kind == POOLING_AVERAGE && pooling->pool.count_padding;
    for (int axis = 0; axis < window->axes; axis++)
        padding_counts = padding_counts && window->span[axis].padded >= 1;
    return !padding_counts;
}

static void forward_elements(const Operation *operation, int output, Element *elements)
{
    const Pooling *pooling = operation->parameters;
    const pp_pool *pool = &pooling->pool;
    const Tensor *x = operation->inputs[0];
    pp_view view = image_view(pooling);
    g_autoptr(GArray) taps = g_array_new(FALSE, FALSE, sizeof(Tap));
    g_autofree pp_span *spans = pooling_spans(pooling);
    for (int64_t cell = 0; cell < operation->outputs[output]->cells; cell++) {
        PoolingWindow window = pooling_window_among(pooling, spans, cell);
        list_taps(pooling, &view, &window, taps);
        Element *element = &elements[cell];
        if (taps->len == 0 && empty_is_unjudged(pooling, output, &window))
            element->kind = ELEMENT_UNJUDGED;
        else if (pooling->kind == POOLING_MAX)
            *element = maximum(pooling, x, taps);
        else if (pooling->kind == POOLING_AVERAGE)
            *element = average(pooling, x, &window, taps);
        else
            *element = norm(pool, x, &window, taps);
        element->clamped = pool->clamp;
        element->clamp_low = pool->clamp_low;
        element->clamp_high = pool->clamp_high;
    }
}

static void add_share(Element *element, long double share, int roundings)
{
    element->kind = ELEMENT_SUM;
    element->roundings = roundings;
    element_add(element, share);
}

static void average_gradient_elements(const Operation *operation, Element *elements)
{
    const Pooling *pooling = operation->parameters;
    const Tensor *dy = operation->inputs[0];
    pp_view view = image_view(pooling);
    g_autoptr(GArray) taps = g_array_new(FALSE, FALSE, sizeof(Tap));
    g_autofree pp_span *spans = pooling_spans(pooling);
    for (int64_t cell = 0; cell < dy->cells; cell++) {
        PoolingWindow window = pooling_window_among(pooling, spans, cell);
        list_taps(pooling, &view, &window, taps);
        long double share = tensor_get(dy, cell) / divisor_of(&pooling->pool, &window);
        for (guint tap = 0; tap < taps->len; tap++)
            add_share(&elements[g_array_index(taps, Tap, tap).cell], share,
                      1 + extra_divisions(&pooling->pool, &window));
    }
}

/* Only planar tensors with indices by plane, which is what the front ends have; a policy that
 * diagnosis tries is left exact. */
static void max_gradient_elements(const Operation *operation, Element *elements)
{
    const Pooling *pooling = operation->parameters;
    const Tensor *dy = operation->inputs[0];
    if (pooling->pool.policy.index != PP_INDEX_PLANE || pooling->order == AXES_N_SPATIAL_C ||
        pooling->pool.policy.scatter == PP_SCATTER_ASSIGN)
        return;
    int64_t pooled_plane = pooling_view(pooling, dy).stride[1];
    int64_t image_plane = image_view(pooling).stride[1];
    for (int64_t cell = 0; cell < dy->cells; cell++) {
        int64_t index = tensor_get_int(operation->inputs[pooling->index_input], cell);
        if (index >= 0)
            add_share(&elements[cell / pooled_plane * image_plane + index], tensor_get(dy, cell),
                      0);
    }
}

void pooling_elements(const Operation *operation, int output, Element *elements)
{
    const Pooling *pooling = operation->parameters;
    if (is_forward(pooling))
        forward_elements(operation, output, elements);
    else if (pooling->kind == POOLING_AVERAGE_BACKWARD)
        average_gradient_elements(operation, elements);
    else if (pooling->kind == POOLING_MAX_BACKWARD)
        max_gradient_elements(operation, elements);
}
