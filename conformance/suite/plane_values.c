/* Random values average to much the same with or without a tap, and an activation or the output's
 * scale may clamp them all. So these lie where the output follows the input, and set one line or
 * cell of each window far from the rest. Other planes lie at the ends of the type, whatever the
 * output does there: only they overflow a narrow sum, or an output that is not clamped. */
#include "suite/plane_values.h"

#include "dialects/registry.h"
#include "operation/outline.h"

typedef enum {
    LAST_COLUMN,
    ALL_HIGHEST,
    NOISE,
    ALL_LOWEST,
    LAST_ROW,
    LEVEL,      /* nearly constant: a wrong divisor or scale, and rounding */
    HIGH_LEVEL, /* in the outer quarters: a sum that has wrapped may saturate as the true one does */
    LOW_LEVEL,
    FIRST_COLUMN,
    FIRST_ROW,
    ONE_TAP,
    ANY_LINE,
} Pattern;

G_STATIC_ASSERT(ANY_LINE + 1 == PLANE_PATTERNS);

enum {
    FLOAT_STEPS = 16, /* in 1: floats are drawn as int8's codes, which every type holds exactly */
    JITTER = 3,
    NO_LINE = -1,
};

typedef struct {
    int64_t low, high;
} Range;

typedef struct {
    const Case *layer;
    Outline outline;
    int axes;
    double step;
    Range all, live; /* of codes; beyond the latter the output no longer changes */
    Random *random;
} Filling;

static int64_t span_of(const Outline *outline, int axis)
{
    const pp_pool_axis *along = &outline->axis[axis];
    return outline->windows == PP_WINDOWS_SLIDING
               ? (along->kernel - 1) * MAX(along->dilation, 1) + 1
               : outline->image.size[axis + 2];
}

/* The layer on one plane, with room for few windows. */
static Case *small_copy(const Filling *filling)
{
    Case *probe = case_copy(filling->layer);
    g_autoptr(Tensor) whole = probe->inputs[0];
    pp_shape shape = whole->shape;
    int first = filling->outline.channels_last ? 1 : 2;
    shape.size[0] = shape.size[first == 1 ? shape.rank - 1 : 1] = 1;
    for (int axis = 0; axis < filling->axes; axis++)
        shape.size[first + axis] =
            MIN(shape.size[first + axis] / 3, span_of(&filling->outline, axis)) * 3 +
            shape.size[first + axis] % 3;
    probe->inputs[0] = tensor_new(whole->dtype, &shape);
    tensor_copy_quantisation(probe->inputs[0], whole);
    return probe;
}

/* What a window of one code gives. */
static double response(const Filling *filling, Case *probe, int64_t code)
{
    for (int64_t cell = 0; cell < probe->inputs[0]->cells; cell++)
        tensor_set(probe->inputs[0], cell, (double)code * filling->step);
    g_autoptr(Result) result = case_evaluate(probe, PATH_REF);
    const Tensor *output = result->status == RESULT_OK ? result->outputs[0] : NULL;
    return output && output->cells > 0 ? tensor_get(output, output->cells / 2) : 0;
}

/* The last code on the way from `end` to `other` that gives what `end` does. */
static int64_t last_clamped(const Filling *filling, Case *probe, int64_t end, int64_t other)
{
    double clamped = response(filling, probe, end);
    while (ABS(other - end) > 1) {
        int64_t middle = (end + other) / 2;
        *(response(filling, probe, middle) == clamped ? &end : &other) = middle;
    }
    return end;
}

static Range live_range(const Filling *filling)
{
    g_autoptr(Case) probe = small_copy(filling);
    Range all = filling->all;
    Range live = {last_clamped(filling, probe, all.low, all.high),
                  last_clamped(filling, probe, all.high, all.low)};
    return live.low < live.high ? live : all;
}

/* The cells of one plane are `ground`, but `mark` where they lie on all of the lines. */
typedef struct {
    Range ground, mark;
    int64_t tap[PP_MAX_SPATIAL_AXES]; /* of each window, or NO_LINE */
    bool has_marks;
} Plane;

static int64_t taps_along(const Outline *outline, int axis)
{
    return outline->windows == PP_WINDOWS_SLIDING ? outline->axis[axis].kernel
                                                  : outline->image.size[axis + 2];
}

static void choose_taps(const Filling *filling, Pattern pattern, Plane *plane)
{
    int line = filling->axes - 1;
    if (pattern == LAST_ROW || pattern == FIRST_ROW)
        line = MAX(line - 1, 0);
    else if (pattern == ANY_LINE)
        line = (int)random_between(filling->random, 0, line);
    for (int axis = 0; axis < filling->axes; axis++) {
        int64_t last = taps_along(&filling->outline, axis) - 1;
        plane->tap[axis] = pattern != ONE_TAP && axis != line ? NO_LINE
                           : pattern >= ONE_TAP     ? random_between(filling->random, 0, last)
                           : pattern < FIRST_COLUMN ? last
                                                    : 0;
    }
}

static Plane level_plane(const Filling *filling, int64_t low, int64_t high)
{
    int64_t level = random_between(filling->random, low, high);
    return (Plane){.ground = {level - JITTER, level + JITTER}};
}

static Plane plane_of(const Filling *filling, Pattern pattern)
{
    Range all = filling->all, live = filling->live;
    int64_t width = live.high - live.low, edge = MAX(width / 16, 1);
    if (pattern == NOISE)
        return (Plane){.ground = {live.low - 2 * edge, live.high + 2 * edge}};
    if (pattern == ALL_HIGHEST)
        return (Plane){.ground = {all.high, all.high}};
    if (pattern == ALL_LOWEST)
        return (Plane){.ground = {all.low, all.low}};
    if (pattern == LEVEL)
        return level_plane(filling, live.low, live.high);
    if (pattern == HIGH_LEVEL)
        return level_plane(filling, all.high - (all.high - all.low) / 4, all.high);
    if (pattern == LOW_LEVEL)
        return level_plane(filling, all.low, all.low + (all.high - all.low) / 4);
    Plane plane = {{live.low, live.low + edge}, {all.high - edge, all.high}, .has_marks = true};
    if (filling->outline.selects)
        plane.mark = (Range){live.high - width / 2, live.high};
    else if (filling->outline.averages && random_percent(filling->random, 50))
        plane =
            (Plane){{live.high - edge, live.high}, {all.low, all.low + edge}, .has_marks = true};
    choose_taps(filling, pattern, &plane);
    return plane;
}

/* Of windows that overlap, only some get the line: it is another tap of the rest. One that padding
 * cuts short has its first and last taps at the edges of the image. */
static bool is_on_line(const Outline *outline, int axis, int64_t at, int64_t tap)
{
    if (outline->windows != PP_WINDOWS_SLIDING)
        return at == tap;
    const pp_pool_axis *along = &outline->axis[axis];
    int64_t windows = (span_of(outline, axis) - 1) / along->stride + 1;
    int64_t padded = at + outline->pad_begin[axis] - tap * MAX(along->dilation, 1);
    return (padded % along->stride == 0 && padded / along->stride % windows == 0) ||
           (tap == 0 && at == 0) ||
           (tap == along->kernel - 1 && at == outline->image.size[axis + 2] - 1);
}

static bool is_marked(const Filling *filling, const Plane *plane, int64_t cell)
{
    bool marked = plane->has_marks;
    for (int axis = filling->axes - 1; marked && axis >= 0; axis--) {
        int64_t size = filling->outline.image.size[axis + 2], tap = plane->tap[axis];
        marked = tap == NO_LINE || is_on_line(&filling->outline, axis, cell % size, tap);
        cell /= size;
    }
    return marked;
}

unsigned plane_turns_needed(int64_t planes)
{
    return (unsigned)((PLANE_PATTERNS - 1) / MAX(planes, 1) + 1);
}

/* A turn goes on where the last one's planes ended, and one further if it has been there. */
static int64_t first_pattern(int64_t planes, unsigned turn)
{
    int64_t period = 1;
    while (period * planes % PLANE_PATTERNS != 0)
        period++;
    return turn * planes + turn / period;
}

Tensor *plane_values(const Case *layer, unsigned turn, Random *random)
{
    g_autoptr(Operation) operation = operation_from_case(layer);
    Tensor *tensor = tensor_new_like(layer->inputs[0]);
    const DtypeInfo *type = dtype_info(tensor->dtype);
    Filling filling = {layer, operation_outline(operation), .step = 1, .random = random};
    const Outline *outline = &filling.outline;
    filling.axes = (int)outline->image.rank - 2;
    filling.all =
        (Range){(int64_t)MAX(type->lowest, INT16_MIN), (int64_t)MIN(type->highest, UINT16_MAX)};
    if (dtype_is_float(tensor->dtype)) {
        filling.step = 1.0 / FLOAT_STEPS;
        filling.all = (Range){outline->selects || outline->averages ? INT8_MIN : 0, INT8_MAX};
    }
    filling.live = live_range(&filling);

    int64_t channels = outline->image.size[1], planes = outline->image.size[0] * channels;
    int64_t start = first_pattern(planes, turn);
    for (int64_t number = 0; number < planes; number++) {
        Plane plane = plane_of(&filling, (Pattern)((start + number) % PLANE_PATTERNS));
        int64_t cells = tensor->cells / planes, stride = outline->channels_last ? channels : 1;
        int64_t first = number / stride * stride * cells + number % stride;
        for (int64_t cell = 0; cell < cells; cell++) {
            Range range = is_marked(&filling, &plane, cell) ? plane.mark : plane.ground;
            int64_t code = random_between(random, range.low, range.high);
            tensor_set(tensor, first + cell * stride,
                       (double)CLAMP(code, filling.all.low, filling.all.high) * filling.step);
        }
    }
    return tensor;
}
