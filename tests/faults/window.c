#include "tests/faults/window.h"

#include <math.h>

void redo_windows(const Operation *operation, Result *result, void (*redo)(Window *window))
{
    const Rewrite all = {operation, result, .end = result->outputs[0]->cells};
    g_auto(Window) window = window_walk(&all);
    while (window_next(&window)) {
        window_gather(&window);
        if (window.count > 0)
            redo(&window);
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
        window->value = window->pooling->requantised.given
                            ? sum / window->divisor + pool->input_zero_point
                            : round(sum / window->divisor) + pool->output_zero_point;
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
