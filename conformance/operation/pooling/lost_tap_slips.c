/* Loops that stop one short or start one late, and so lose a column, a row or a tap. */
#include <math.h>

#include "operation/pooling/window.h"

typedef enum {
    COLUMN = 1,
    ROW = 2,
} Line; /* its axis, counted from the last */

typedef enum {
    FIRST_READ,
    LAST_READ,
    LAST_OF_KERNEL, /* which may lie in the padding */
    LAST_OF_INPUT,
} Edge;

/* Whether the edge is one of the taps that the window reads along the axis. */
static bool reads_edge(const Window *window, int axis, Edge edge)
{
    const pp_span *span = &window->place.span[axis];
    if (span->count == 0)
        return false;
    int64_t last = span->first + (span->count - 1) * span->step;
    if (edge == LAST_OF_INPUT)
        return last == window->view.shape.size[axis + 2] - 1;
    return edge != LAST_OF_KERNEL || window->pooling->pool.windows != PP_WINDOWS_SLIDING ||
           last == window_start(window, axis) + (span->taps - 1) * span->step;
}

/* A loop may spare a window's only line, or find nothing to pool. The answer tells which. */
static void pool_the_rest(Window *window)
{
    if (window->count > 0) {
        window_pool(window, window->pooling->kind);
        return;
    }
    Window empty = *window;
    window_pool(&empty, window->pooling->kind);
    const Result *answer = window->rewrite->answer;
    double spared = window_output(window);
    double given = answer ? tensor_get(answer->outputs[0], window->cell) : spared;
    double of_nothing = dtype_round(window->input->dtype, window_output(&empty));
    if (answer && given != spared && !(fabs(given - spared) < fabs(given - of_nothing)))
        *window = empty;
}

static void lose_line(Window *window, Line line, Edge edge, bool keeps_divisor)
{
    int axis = window->place.axes - (int)line;
    if (axis < 0)
        return;
    pp_span *span = &window->place.span[axis];
    bool read = reads_edge(window, axis, edge);
    if (!read && edge != LAST_OF_KERNEL)
        return;
    span->first += edge == FIRST_READ ? span->step : 0;
    span->count -= read;
    span->padded -= read || span->padded == span->taps;
    span->taps--;
    if (!keeps_divisor)
        window->divisor = pooling_divisor(&window->pooling->pool, &window->place);
    window_gather(window);
    pool_the_rest(window);
}

#define LOSES(name, line, edge)                                                                    \
    WINDOW_SLIP(name, OF_ANY)                                                                      \
    {                                                                                              \
        lose_line(window, line, edge, false);                                                      \
    }                                                                                              \
    WINDOW_SLIP(name##_from_sum, OF_AVERAGE)                                                       \
    {                                                                                              \
        lose_line(window, line, edge, true);                                                       \
    }

LOSES(lose_last_column, COLUMN, LAST_READ)
LOSES(lose_first_column, COLUMN, FIRST_READ)
LOSES(lose_kernel_column, COLUMN, LAST_OF_KERNEL)
LOSES(lose_input_column, COLUMN, LAST_OF_INPUT)
LOSES(lose_last_row, ROW, LAST_READ)
LOSES(lose_first_row, ROW, FIRST_READ)
LOSES(lose_kernel_row, ROW, LAST_OF_KERNEL)
LOSES(lose_input_row, ROW, LAST_OF_INPUT)

/* On one axis, the last tap is the last column. */
WINDOW_SLIP_IF(lose_last_tap, OF_ANY, pooling->image.rank > 3)
{
    window_gather(window);
    window->count -= window->count > 0;
    pool_the_rest(window);
}

#define EITHER_DIVISOR(cause, what, name)                                                          \
    {cause "-lost", "leaves out " what, .rewrite = (name)},                                        \
    {                                                                                              \
        cause "-not-summed", "leaves " what " out of the sum, but not out of the divisor",         \
            .rewrite = name##_from_sum                                                             \
    }

const Slip lost_tap_slips[] = {
    EITHER_DIVISOR("last-column", "the last column that each window reads", lose_last_column),
    EITHER_DIVISOR("first-column", "the first column that each window reads", lose_first_column),
    EITHER_DIVISOR("kernel-column", "the kernel's last column", lose_kernel_column),
    EITHER_DIVISOR("input-column", "the input's last column", lose_input_column),
    EITHER_DIVISOR("last-row", "the last row that each window reads", lose_last_row),
    EITHER_DIVISOR("first-row", "the first row that each window reads", lose_first_row),
    EITHER_DIVISOR("kernel-row", "the kernel's last row", lose_kernel_row),
    EITHER_DIVISOR("input-row", "the input's last row", lose_input_row),
    {"last-tap-lost", "never reads the last cell of a window", .rewrite = lose_last_tap},
    {0},
};
