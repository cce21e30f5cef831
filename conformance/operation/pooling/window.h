/* One output cell of a forward pooling, laid open so that it can be computed another way. */
#ifndef OPERATION_POOLING_WINDOW_H
#define OPERATION_POOLING_WINDOW_H

#include "operation/pooling/requantised.h"
#include "operation/slips.h"

typedef struct {
    double value;
    int64_t index;                  /* what the output of indices would say, if there is one */
    int64_t at[PP_MAX_KERNEL_AXES]; /* in the plane */
} WindowTap;

/* How a window's value becomes a requantised output. A slip may change any of it. */
typedef struct {
    double input_zero_point, gain, output_zero_point;
    double (*rounding)(double); /* NULL for any that the judge allows */
    bool wraps;                 /* where it should saturate */
    double or_value;            /* another that the slip may have given the window, or NaN */
} Rescaling;

/* What a loop that loses a line makes of a window that has no other. */
typedef enum {
    LONE_LINE_UNTOLD,
    LONE_LINE_SPARED,
    LONE_LINE_LOST,
} LoneLine;

typedef struct {
    const Rewrite *rewrite;
    const Pooling *pooling;
    const Tensor *input;
    pp_view view; /* of the input */

    int64_t cell; /* of the output */
    PoolingWindow place;
    double divisor;  /* of an average */
    WindowTap *taps; /* set by window_gather, in row-major order */
    int64_t count;

    /* The reference's, until they are changed. A new value is clamped and rounded. */
    double value;
    int64_t index;

    /* Where the output is requantised, the taps come gathered, and `value` is their unrounded
     * maximum or average as the input would store it. */
    Rescaling rescaling;

    LoneLine lone_line; /* holds for the whole walk */
    pp_span *spans;
    GArray *store;
} Window;

/* A walk over the cells that a rewrite asks for. Each step stores the last one's value and index. */
Window window_walk(const Rewrite *rewrite);
bool window_next(Window *window);
void window_clear(Window *window);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Window, window_clear)

/* Goes to one cell, and pools its taps. */
void window_visit(Window *window, int64_t cell);

/* What requantising makes of such a value, before it rounds. */
Unrounded window_unrounded(const Window *window, double value);

/* The value as the output would hold it: requantised, or within the activation's bounds. */
double window_output(const Window *window);

/* Reads the taps that `place` names. A coordinate outside the plane reads the nearest edge. */
void window_gather(Window *window);

/* The sum of the taps, less the input's zero point for each. */
double window_total(const Window *window);

/* These set the value, and for a maximum the index, as the operation's policies say: from a sum
 * and the divisor, or from the taps. */
void window_divide(Window *window, double sum);
void window_pool(Window *window, PoolingKind kind);

/* window_gather, then window_pool by the operation's own kind. */
void window_recompute(Window *window);

/* As a pp_integer_rounding rounds it. */
double integer_quotient(int32_t rounding, double sum, double divisor);

/* What an integer of so many bits makes of a whole number. */
double wrapped_to_bits(double value, double bits, bool with_sign);
double saturated_to_bits(double value, double bits, bool with_sign);

/* Where a sliding window's first tap lies along an axis, be it in the padding. */
int64_t window_start(const Window *window, int axis);

/* An operation must be one of the kinds named, and have every other property. */
enum {
    OF_MAX = 1 << POOLING_MAX,
    OF_AVERAGE = 1 << POOLING_AVERAGE,
    OF_NORM = 1 << POOLING_LP,
    OF_ANY = OF_MAX | OF_AVERAGE | OF_NORM,
    WITH_FLOATS = 1 << 8,
    WITH_INTEGERS = 1 << 9,
    WITH_SECOND_OUTPUT = 1 << 10,
    WITH_ADAPTIVE_WINDOWS = 1 << 11,
    WITH_SLIDING_WINDOWS = 1 << 12,
    WITH_CLIPPED_WINDOWS = 1 << 13,
    WITH_OWN_SCALE = 1 << 14, /* the output is requantised */
    WITH_ONE_SCALE = 1 << 15, /* it is not */
};

/* Whether some sliding window of a planned operation reaches outside the input. */
bool windows_are_clipped(const Pooling *pooling);

/* Calls `redo` on each window asked for. False if the operation is not as `needs` says. */
bool windows_redo(const Rewrite *rewrite, unsigned needs, void (*redo)(Window *window));

/* Defines the `rewrite` NAME, which applies where `when` holds too. The body that follows redoes
 * one window. */
#define WINDOW_SLIP_IF(name, needs, when)                                                          \
    static void name##_in(Window *window);                                                         \
    static bool name(const Rewrite *rewrite)                                                       \
    {                                                                                              \
        G_GNUC_UNUSED const Pooling *pooling = pooling_of(rewrite->operation);                     \
        return (when) && windows_redo(rewrite, needs, name##_in);                                  \
    }                                                                                              \
    static void name##_in(Window *window)
#define WINDOW_SLIP(name, needs) WINDOW_SLIP_IF(name, needs, true)

#endif
