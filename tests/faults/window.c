#include "tests/faults/window.h"

#include <math.h>

static double divisor_of(const pp_pool *pool, const PoolingWindow *place)
{
    double divisor = 1;
    for (int axis = 0; axis < place->axes; axis++) {
        const pp_span *span = &place->span[axis];
        bool whole = pool->policy.padded_divisor == PP_DIVISOR_KERNEL;
        divisor *= (double)(!pool->count_padding ? span->count : whole ? span->taps : span->padded);
    }
    return pool->divisor_override ? (double)pool->divisor_override : divisor;
}

static void gather(Window *window, const pp_view *view, const GArray *indices, GArray *taps)
{
    const PoolingWindow *place = &window->place;
    window->count = 1;
    for (int axis = 0; axis < place->axes; axis++)
        window->count *= place->span[axis].count;
    window->taps = (WindowTap *)(void *)g_array_set_size(taps, (guint)window->count)->data;

    int64_t number[PP_MAX_KERNEL_AXES] = {0};
    for (int64_t i = 0; i < window->count; i++) {
        WindowTap *tap = &window->taps[i];
        int64_t cell = place->batch * view->stride[0] + place->channel * view->stride[1];
        for (int axis = 0; axis < place->axes; axis++) {
            tap->at[axis] = place->span[axis].first + number[axis] * place->span[axis].step;
            cell += tap->at[axis] * view->stride[axis + 2];
        }
        tap->value = tensor_get(window->input, cell);
        tap->index = indices ? g_array_index(indices, Tap, i).index : 0;
        for (int axis = place->axes - 1; axis >= 0 && ++number[axis] == place->span[axis].count;
             axis--)
            number[axis] = 0;
    }
}

void redo_windows(const Operation *operation, Result *result, void (*redo)(Window *window))
{
    const Pooling *pooling = pooling_of(operation);
    const pp_pool *pool = &pooling->pool;
    Tensor *values = result->outputs[0],
           *indices = result->output_count > 1 ? result->outputs[1] : NULL;
    pp_view view = logical_view(pooling->order, operation->inputs[0]);
    g_autoptr(GArray) taps = g_array_new(FALSE, FALSE, sizeof(WindowTap));
    g_autofree pp_span *spans = pooling_spans(pooling);
    for (int64_t cell = 0; cell < values->cells; cell++) {
        Window window = {pooling,
                         operation->inputs[0],
                         cell,
                         pooling_window(pooling, spans, cell),
                         .value = tensor_get(values, cell),
                         .index = indices ? tensor_get_int(indices, cell) : 0};
        g_autoptr(GArray) numbered = indices ? operation_taps(operation, cell) : NULL;
        gather(&window, &view, numbered, taps);
        if (window.count == 0)
            continue;
        window.divisor = divisor_of(pool, &window.place);
        redo(&window);
        if (pool->clamp)
            window.value = CLAMP(window.value, pool->clamp_low, pool->clamp_high);
        tensor_set(values, cell, window.value);
        if (indices)
            tensor_set_int(indices, cell, window.index);
    }
}

double window_sum(const Window *window)
{
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum += window->taps[i].value;
    return sum;
}

static void reduce_maximum(Window *window)
{
    const WindowTap *best = window->taps;
    for (const WindowTap *tap = best; tap < window->taps + window->count; tap++)
        if (tap->value > best->value || isnan(tap->value))
            best = tap;
    window->value = best->value;
    window->index = best->index;
}

static void reduce_norm(Window *window)
{
    const pp_pool *pool = &window->pooling->pool;
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum += pow(fabs(window->taps[i].value), pool->exponent);
    window->value =
        pow(pool->policy.lp == PP_LP_MEAN ? sum / window->divisor : sum, 1 / pool->exponent);
}

void window_reduce(Window *window)
{
    const pp_pool *pool = &window->pooling->pool;
    if (window->pooling->kind == POOLING_MAX) {
        reduce_maximum(window);
    } else if (window->pooling->kind == POOLING_LP) {
        reduce_norm(window);
    } else if (dtype_is_float(window->input->dtype)) {
        window->value = window_sum(window) / window->divisor;
    } else {
        double sum = window_sum(window) - (double)window->count * pool->input_zero_point;
        window->value = round(sum / window->divisor) + pool->output_zero_point;
    }
}

void window_lose(Window *window, bool (*lost)(const Window *window, int64_t tap))
{
    int64_t kept = 0;
    for (int64_t tap = 0; tap < window->count; tap++)
        if (!lost(window, tap))
            window->taps[kept++] = window->taps[tap];
    if (kept == window->count || kept == 0)
        return;
    window->count = kept;
    window_reduce(window);
}

void window_map(Window *window, double (*map)(double value))
{
    bool changed = false;
    for (WindowTap *tap = window->taps; tap < window->taps + window->count; tap++) {
        double value = map(tap->value);
        changed |= value != tap->value && !(isnan(value) && isnan(tap->value));
        tap->value = value;
    }
    if (changed)
        window_reduce(window);
}
