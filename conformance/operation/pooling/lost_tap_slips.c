/* Loops that stop one short or start one late, and so lose a column, a row or a tap. */
#include <math.h>

#include "operation/pooling/window.h"

typedef enum {
    COLUMN = 1,
    ROW = 2,
} Line; /* its axis, counted from the last */

typedef enum {
    FIRST,
    LAST,
} End;

typedef enum {
    OF_READ,   /* the part of the kernel that lies in the input */
    OF_KERNEL, /* so the line may lie in the padding */
    OF_INPUT,
} Whole;

/* Whether the line is one that the window reads. */
static bool reads_line(const Window *window, int axis, End end, Whole whole)
{
    const pp_span *span = &window->place.span[axis];
    if (span->count == 0)
        return false;
    int64_t outermost = span->first + (end == LAST ? (span->count - 1) * span->step : 0);
    if (whole == OF_INPUT)
        return outermost == (end == LAST ? window->view.shape.size[axis + 2] - 1 : 0);
    return whole == OF_READ || window->pooling->pool.windows != PP_WINDOWS_SLIDING ||
           outermost ==
               window_start(window, axis) + (end == LAST ? (span->taps - 1) * span->step : 0);
}

static LoneLine lone_line_shown(const Window *window, const Window *empty)
{
    const Result *answer = window->rewrite->answer;
    double spared = dtype_round(window->input->dtype, window_output(window));
    double of_nothing = dtype_round(window->input->dtype, window_output(empty));
    if (!answer || spared == of_nothing || isnan(spared))
        return LONE_LINE_UNTOLD;
    double given = tensor_get(answer->outputs[0], window->cell);
    bool is_spared = given == spared || fabs(given - spared) < fabs(given - of_nothing);
    return is_spared ? LONE_LINE_SPARED : LONE_LINE_LOST;
}

/* A loop may spare a window's only line, or find nothing to pool. The first such window of the
 * answer tells which, for all of them. */
static void pool_the_rest(Window *window)
{
    if (window->count > 0) {
        window_pool(window, window->pooling->kind);
        return;
    }
    Window empty = *window;
    window_pool(&empty, window->pooling->kind);
    if (window->lone_line == LONE_LINE_UNTOLD)
        empty.lone_line = window->lone_line = lone_line_shown(window, &empty);
    if (window->lone_line == LONE_LINE_LOST)
        *window = empty;
}

static void lose_line(Window *window, Line line, End end, Whole whole, bool keeps_divisor)
{
    int axis = window->place.axes - (int)line;
    if (axis < 0)
        return;
    pp_span *span = &window->place.span[axis];
    bool read = reads_line(window, axis, end, whole);
    if (!read && whole != OF_KERNEL)
        return;
    span->first += read && end == FIRST ? span->step : 0;
    span->count -= read;
    span->padded -= read || end == FIRST || span->padded == span->taps;
    span->taps--;
    if (!keeps_divisor)
        window->divisor = pooling_divisor(&window->pooling->pool, &window->place);
    window_gather(window);
    pool_the_rest(window);
}

#define LOSES(name, line, end, whole)                                                              \
    WINDOW_SLIP(name, OF_ANY)                                                                      \
    {                                                                                              \
        lose_line(window, line, end, whole, false);                                                \
    }                                                                                              \
    WINDOW_SLIP(name##_from_sum, OF_AVERAGE)                                                       \
    {                                                                                              \
        lose_line(window, line, end, whole, true);                                                 \
    }

LOSES(lose_last_column, COLUMN, LAST, OF_READ)
LOSES(lose_first_column, COLUMN, FIRST, OF_READ)
LOSES(lose_kernel_last_column, COLUMN, LAST, OF_KERNEL)
LOSES(lose_kernel_first_column, COLUMN, FIRST, OF_KERNEL)
LOSES(lose_input_last_column, COLUMN, LAST, OF_INPUT)
LOSES(lose_input_first_column, COLUMN, FIRST, OF_INPUT)
LOSES(lose_last_row, ROW, LAST, OF_READ)
LOSES(lose_first_row, ROW, FIRST, OF_READ)
LOSES(lose_kernel_last_row, ROW, LAST, OF_KERNEL)
LOSES(lose_kernel_first_row, ROW, FIRST, OF_KERNEL)
LOSES(lose_input_last_row, ROW, LAST, OF_INPUT)
LOSES(lose_input_first_row, ROW, FIRST, OF_INPUT)

/* A loop that adds stored values, after which the zero point is taken off for every tap. */
static void read_line_as_zero(Window *window, Line line, End end)
{
    int axis = window->place.axes - (int)line;
    if (axis < 0 || window->place.span[axis].count == 0)
        return;
    const pp_span *span = &window->place.span[axis];
    int64_t lost = span->first + (end == LAST ? (span->count - 1) * span->step : 0);
    window_gather(window);
    for (int64_t i = 0; i < window->count; i++)
        if (window->taps[i].at[axis] == lost)
            window->taps[i].value = 0;
    window_pool(window, POOLING_AVERAGE);
}

#define READS_AS_ZERO(name, line, end)                                                             \
    WINDOW_SLIP_IF(name, OF_AVERAGE, pooling->requantised.given || pooling->pool.input_zero_point) \
    {                                                                                              \
        read_line_as_zero(window, line, end);                                                      \
    }

READS_AS_ZERO(zero_last_column, COLUMN, LAST)
READS_AS_ZERO(zero_first_column, COLUMN, FIRST)
READS_AS_ZERO(zero_last_row, ROW, LAST)
READS_AS_ZERO(zero_first_row, ROW, FIRST)

WINDOW_SLIP(lose_last_tap, OF_ANY)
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

#define AS_ZERO(cause, what, name)                                                                 \
    {                                                                                              \
        cause "-as-stored-zero",                                                                   \
            "leaves " what                                                                         \
            " out of the sum, but still subtracts the zero point for it and counts it",            \
            .rewrite = (name)                                                                      \
    }

const Slip lost_tap_slips[] = {
    EITHER_DIVISOR("last-column", "the last column that each window reads", lose_last_column),
    EITHER_DIVISOR("first-column", "the first column that each window reads", lose_first_column),
    EITHER_DIVISOR("kernel-last-column", "the kernel's last column", lose_kernel_last_column),
    EITHER_DIVISOR("kernel-first-column", "the kernel's first column", lose_kernel_first_column),
    EITHER_DIVISOR("input-last-column", "the input's last column", lose_input_last_column),
    EITHER_DIVISOR("input-first-column", "the input's first column", lose_input_first_column),
    EITHER_DIVISOR("last-row", "the last row that each window reads", lose_last_row),
    EITHER_DIVISOR("first-row", "the first row that each window reads", lose_first_row),
    EITHER_DIVISOR("kernel-last-row", "the kernel's last row", lose_kernel_last_row),
    EITHER_DIVISOR("kernel-first-row", "the kernel's first row", lose_kernel_first_row),
    EITHER_DIVISOR("input-last-row", "the input's last row", lose_input_last_row),
    EITHER_DIVISOR("input-first-row", "the input's first row", lose_input_first_row),
    AS_ZERO("last-column", "the last column that each window reads", zero_last_column),
    AS_ZERO("first-column", "the first column that each window reads", zero_first_column),
    AS_ZERO("last-row", "the last row that each window reads", zero_last_row),
    AS_ZERO("first-row", "the first row that each window reads", zero_first_row),
    {"last-tap-lost", "never reads the last cell of a window", .rewrite = lose_last_tap},
    {0},
};
