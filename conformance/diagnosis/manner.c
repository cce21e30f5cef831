#include "diagnosis/manner.h"

#include <inttypes.h>
#include <math.h>

#include "judge/compare.h"
#include "judge/survey.h"

enum {
    TILES = 9, /* of 2, 4, ... 512 */
    FEWEST_TELLING = 3,
};

typedef enum {
    FACT_RANK,
    FACT_ONE_LONGER,
    FACT_ONE_SHORTER,
    FACT_LONGER,
    FACT_SHORTER,
    FACTS_OF_SHAPES,

    FACT_ONLY_INDICES = FACTS_OF_SHAPES,
    FACT_ZERO,
    FACT_NAN,
    FACT_INFINITE,
    FACT_MISPLACED,
    FACT_SLIGHT,
    FACT_HIGH,
    FACT_LOW,

    /* Where the wrong cells lie. */
    FACT_LATER_IMAGES,
    FACT_CHANNEL_TAIL,
    FACT_LATER_CHANNELS = FACT_CHANNEL_TAIL + TILES,
    FACT_ROW_TAIL,
    FACT_LAST_WINDOWS = FACT_ROW_TAIL + TILES,
    FACT_PAST_INPUT,
    FACTS,
} Fact;

#define BIT(fact) (UINT64_C(1) << (fact))
#define BITS(first, end) (BIT(end) - BIT(first))

static const struct {
    const char *text;
    uint64_t implies; /* which then go unsaid */
} wording[FACTS] = {
    [FACT_RANK] = {"the output has another rank", 0},
    [FACT_ONE_LONGER] = {"each wrong axis is one too long", BIT(FACT_LONGER)},
    [FACT_ONE_SHORTER] = {"each wrong axis is one too short", BIT(FACT_SHORTER)},
    [FACT_LONGER] = {"each wrong axis is too long", 0},
    [FACT_SHORTER] = {"each wrong axis is too short", 0},
    [FACT_ONLY_INDICES] = {"the values are right, and only indices are wrong", 0},
    [FACT_ZERO] = {"every wrong cell is zero", BITS(FACT_SLIGHT, FACT_LATER_IMAGES)},
    [FACT_NAN] = {"every wrong cell is NaN", 0},
    [FACT_INFINITE] = {"every wrong cell is infinite", 0},
    [FACT_MISPLACED] = {"the right values stand in the wrong places", 0},
    [FACT_SLIGHT] = {"every error is slight", 0},
    [FACT_HIGH] = {"every wrong cell is too high", 0},
    [FACT_LOW] = {"every wrong cell is too low", 0},
    [FACT_LATER_IMAGES] = {"none is in the first image or box", 0},
    [FACT_LATER_CHANNELS] = {"none is in the first channel", 0},
    [FACT_LAST_WINDOWS] = {"each is the last along some axis", 0},
    [FACT_PAST_INPUT] = {"each has a window that reaches past the input", 0},
};

WorstError worse_error(WorstError a, WorstError b)
{
    /* Ties are broken so that the order of the cases changes nothing. */
    if (a.share != b.share)
        return a.share > b.share ? a : b;
    if (a.expected != b.expected)
        return a.expected > b.expected ? a : b;
    return isnan(b.actual) || a.actual > b.actual ? a : b;
}

char *worst_error_text(WorstError error)
{
    double steps = fabs(error.actual - error.expected);
    if (!dtype_is_float(error.dtype))
        return g_strdup_printf("%.0f step%s: %.0f for %.0f", steps, steps == 1 ? "" : "s",
                               error.actual, error.expected);
    g_autofree char *size = isfinite(error.actual) && isfinite(error.share)
                                ? g_strdup_printf("%.3g%%", 100 * error.share)
                                : g_strdup("unbounded");
    int digits = error.share < 1e-8 ? 17 : error.share < 1e-4 ? 9 : 6;
    return g_strdup_printf("%s: %.*g for %.*g", size, digits, error.actual, digits, error.expected);
}

void steps_add(Steps *steps, const Steps *more)
{
    steps->cells += more->cells;
    steps->high += more->high;
    steps->low += more->low;
    steps->others += more->others + (more->cells == 0);
}

bool is_one_step(Steps steps)
{
    return steps.others == 0 && steps.high + steps.low > 0;
}

char *one_step_text(Steps steps)
{
    double bias = (double)(steps.high - steps.low) / (double)steps.cells;
    return g_strdup_printf("one step: %" PRId64 " too high and %" PRId64 " too low, of the %" PRId64
                           " cells in these cases; a bias of %+.2g steps",
                           steps.high, steps.low, steps.cells, bias);
}

static void count_step(Steps *steps, WorstError error)
{
    double excess = error.actual - error.expected;
    ++*(excess == 1 ? &steps->high : excess == -1 ? &steps->low : &steps->others);
}

static Manner manner_of_shape(const pp_shape *wanted, const pp_shape *given)
{
    uint64_t holds = BIT(FACT_RANK);
    if (wanted->rank == given->rank)
        holds = BITS(FACT_ONE_LONGER, FACTS_OF_SHAPES);
    for (int axis = 0; wanted->rank == given->rank && axis < wanted->rank; axis++) {
        bool known = MIN(given->size[axis], wanted->size[axis]) != SIZE_UNKNOWN;
        int64_t excess = known ? given->size[axis] - wanted->size[axis] : 0;
        if (!known && given->size[axis] != wanted->size[axis])
            holds = 0;
        if (excess > 0)
            holds &= BIT(FACT_LONGER) | (excess == 1 ? BIT(FACT_ONE_LONGER) : 0);
        if (excess < 0)
            holds &= BIT(FACT_SHORTER) | (excess == -1 ? BIT(FACT_ONE_SHORTER) : 0);
    }
    return (Manner){.asked = BITS(0, FACTS_OF_SHAPES), .holds = holds, .tells = holds};
}

static uint64_t tails_of(int64_t position, int64_t size)
{
    uint64_t tails = 0;
    for (int64_t i = 0, tile = 2; i < TILES && tile < size; i++, tile *= 2)
        tails |= position >= (size & -tile) ? BIT(i) : 0;
    return tails;
}

static bool reaches_past_input(const Outline *outline, int64_t axis, int64_t window)
{
    const pp_pool_axis *given = &outline->axis[axis];
    double start = (double)window * (double)given->stride - (double)outline->pad_begin[axis];
    return start < 0 || start + (double)(given->kernel - 1) * (double)given->dilation >=
                            (double)outline->image.size[axis + 2];
}

/* The facts about places that would hold if only this cell were wrong. */
static uint64_t place_facts(const Outline *outline, const pp_shape *shape, const int64_t *at)
{
    /* Where the batch axis is missing, the image's rank is one more. */
    int64_t last = shape->rank - 1, axes = outline->image.rank - 2;
    int64_t first = outline->channels_last ? 1 : shape->rank - axes;
    int64_t channel = outline->channels_last ? last : first - 1, row = first + axes - 1;
    if (channel < 0 || axes < 1 || (!outline->pools && !outline->box_input))
        return 0;
    if (outline->channels_last && shape->rank == 2)
        axes = 0; /* they are dropped */
    uint64_t facts = tails_of(at[channel], shape->size[channel]) << FACT_CHANNEL_TAIL |
                     (axes ? tails_of(at[row], shape->size[row]) << FACT_ROW_TAIL : 0);
    facts |= channel > 0 && at[0] > 0 ? BIT(FACT_LATER_IMAGES) : 0;
    facts |= at[channel] > 0 ? BIT(FACT_LATER_CHANNELS) : 0;
    bool slides = outline->pools && !outline->backward && outline->windows == PP_WINDOWS_SLIDING;
    for (int64_t axis = 0; axis < axes; axis++) {
        int64_t window = at[first + axis];
        facts |= window > 0 && window == shape->size[first + axis] - 1 ? BIT(FACT_LAST_WINDOWS) : 0;
        facts |= slides && reaches_past_input(outline, axis, window) ? BIT(FACT_PAST_INPUT) : 0;
    }
    return facts;
}

static WorstError error_at(Comparison *comparison, int64_t cell)
{
    const Tensor *wanted = comparison->expected->outputs[0];
    WorstError error = {0, tensor_get(wanted, cell),
                        tensor_get(comparison->actual->outputs[0], cell), wanted->dtype};
    bool sums = dtype_is_float(error.dtype) && !comparison->outline.selects;
    const Element *element = sums ? comparison_element(comparison, 0, cell) : NULL;
    double scale = fmax(fmax(fabs(error.expected),
                             error.expected == 0 ? 0 : dtype_info(error.dtype)->smallest_normal),
                        element && element->kind == ELEMENT_SUM ? (double)element->magnitude : 0);
    if (!dtype_is_float(error.dtype))
        scale = UINT8_MAX;
    double distance = fabs(error.actual - error.expected);
    error.share = distance == 0 ? 0 : isfinite(distance) && scale > 0 ? distance / scale : INFINITY;
    return error;
}

/* One step of a rounded integer; for floats, about the precision of 16 bits. */
static bool is_slight(WorstError error, bool rounds_integers)
{
    if (!dtype_is_float(error.dtype))
        return rounds_integers && fabs(error.actual - error.expected) <= 1;
    return error.share <= ldexp(1, 2 - MIN(dtype_info(error.dtype)->precision, 11));
}

static uint64_t value_facts(WorstError error, bool rounds_integers)
{
    return (error.actual == 0 ? BIT(FACT_ZERO) : 0) | (isnan(error.actual) ? BIT(FACT_NAN) : 0) |
           (isinf(error.actual) ? BIT(FACT_INFINITE) : 0) |
           (is_slight(error, rounds_integers) ? BIT(FACT_SLIGHT) : 0) |
           (error.actual > error.expected ? BIT(FACT_HIGH) : 0) |
           (error.actual < error.expected ? BIT(FACT_LOW) : 0);
}

/* Summed over cells, it is the same for any order of them. Rounding may move the low bits. */
static uint64_t scramble(double value)
{
    int exponent = 0;
    double fraction = isfinite(value) ? frexp(value, &exponent) : 0;
    uint64_t bits = (uint64_t)llround(ldexp(fraction, 16)) * 4096 + (uint64_t)exponent;
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 29;
}

static void next_place(const pp_shape *shape, int64_t *at)
{
    for (int64_t axis = shape->rank - 1; axis >= 0 && ++at[axis] == shape->size[axis]; axis--)
        at[axis] = 0;
}

/* The first output in which the cell's bits differ, or -1. */
static int differing_output(const Comparison *comparison, int64_t cell)
{
    for (int output = 0; output < comparison->actual->output_count; output++)
        if (!tensor_cells_equal(comparison->actual->outputs[output], cell,
                                comparison->expected->outputs[output], cell))
            return output;
    return -1;
}

/* If the verdict counts each cell that differs, those need not be judged again. */
static bool is_wrong_where_it_differs(const Comparison *comparison, const Verdict *verdict)
{
    int64_t differing = 0;
    for (int64_t cell = 0; cell < comparison->actual->outputs[0]->cells; cell++)
        differing += differing_output(comparison, cell) >= 0;
    return differing == verdict->wrong_cells && !verdict->mixes;
}

/* Returns the number of wrong cells. */
static int64_t compare_cells(Comparison *comparison, const Verdict *verdict, Manner *manner)
{
    const Tensor *output = comparison->expected->outputs[0];
    const uint64_t places = BITS(FACT_LATER_IMAGES, FACTS), all = BITS(FACTS_OF_SHAPES, FACTS);
    *manner = (Manner){.asked = all, .holds = all & ~BIT(FACT_MISPLACED), .zero_sign = true};
    bool rounds_integers = comparison_rounds_integers(comparison);
    manner->steps.cells = rounds_integers ? output->cells : 0;
    bool judged = is_wrong_where_it_differs(comparison, verdict);
    uint64_t everywhere = places, balance = 0;
    int64_t at[PP_MAX_RANK] = {0}, wrong = 0;
    for (int64_t cell = 0; cell < output->cells; cell++, next_place(&output->shape, at)) {
        int wrong_output =
            judged ? differing_output(comparison, cell) : comparison_wrong_output(comparison, cell);
        uint64_t facts = (everywhere | (wrong_output < 0 ? 0 : manner->holds)) & places
                             ? place_facts(&comparison->outline, &output->shape, at)
                             : 0;
        everywhere &= facts;
        if (wrong_output < 0)
            continue;
        wrong++;
        WorstError error = error_at(comparison, cell);
        manner->holds &= facts | (wrong_output > 0 ? BIT(FACT_ONLY_INDICES)
                                                   : value_facts(error, rounds_integers));
        count_step(&manner->steps, error);
        manner->zero_sign &= wrong_output == 0 && error.actual == error.expected;
        if (wrong_output == 0 && isfinite(error.expected))
            manner->worst = worse_error(manner->worst, error);
        balance += scramble(error.actual) - scramble(error.expected);
    }
    if (balance == 0 && manner->worst.share > 0 && !(manner->holds & BIT(FACT_SLIGHT)))
        manner->holds |= BIT(FACT_MISPLACED);
    manner->slight = manner->holds & BIT(FACT_SLIGHT) && !manner->zero_sign;
    manner->tells = manner->holds & ~everywhere;
    return wrong;
}

Manner manner_of(const Operation *operation, const Result *actual, const Verdict *verdict,
                 const Terms *terms)
{
    if (verdict->cell < 0) {
        g_autoptr(Operation) reading = reading_under(operation, verdict->reading, terms);
        int output = 0;
        return outputs_differ(reading, actual, &output) == SYMPTOM_WRONG_SHAPE
                   ? manner_of_shape(&reading->outputs[output]->shape,
                                     &actual->outputs[output]->shape)
                   : (Manner){0};
    }
    /* The backend is taken to follow the reading that comes nearest. */
    Manner nearest = {0};
    int64_t fewest = INT64_MAX;
    for (int number = 0; number < (terms->strict ? 1 : operation_reading_count(operation));
         number++) {
        g_autoptr(Operation) reading = reading_under(operation, number, terms);
        int output = 0;
        if (reading->status != RESULT_OK || outputs_differ(reading, actual, &output))
            continue;
        g_autoptr(Result) expected = operation_run(reading, PATH_REF);
        if (expected->status != RESULT_OK)
            continue;
        g_auto(Comparison) comparison = comparison_of(reading, expected, actual, terms);
        Manner manner;
        int64_t wrong = compare_cells(&comparison, verdict, &manner);
        if (wrong < fewest || (wrong == fewest && manner.worst.share < nearest.worst.share)) {
            fewest = wrong;
            nearest = manner;
        }
        if (fewest <= verdict->wrong_cells && manner.worst.share == 0)
            break;
    }
    return nearest;
}

void manners_add(Manners *manners, const Manner *manner)
{
    for (Fact fact = 0; fact < FACTS; fact++) {
        manners->asked[fact] += (manner->asked & BIT(fact)) != 0;
        manners->holds[fact] += (manner->holds & BIT(fact)) != 0;
        manners->tells[fact] += (manner->tells & BIT(fact)) != 0;
    }
}

uint64_t manners_shared(const Manners *manners)
{
    uint64_t shared = 0;
    for (Fact fact = 0; fact < FACTS; fact++)
        if (manners->holds[fact] == manners->asked[fact] &&
            manners->tells[fact] >= MAX(FEWEST_TELLING, manners->asked[fact] / 4))
            shared |= BIT(fact);
    return shared;
}

static bool mostly_lacks(const Manners *manners, uint64_t facts)
{
    for (Fact fact = 0; fact < FACTS; fact++)
        if (facts >> fact & 1 && manners->asked[fact] - 2 * manners->holds[fact] >= FEWEST_TELLING)
            return true;
    return false;
}

bool manners_clash(const Manners *a, const Manners *b)
{
    return mostly_lacks(a, manners_shared(b)) || mostly_lacks(b, manners_shared(a));
}

char *manners_text(const Manners *manners)
{
    GString *text = g_string_new(NULL);
    uint64_t shared = manners_shared(manners);
    bool both_sorts = manners->asked[FACT_RANK] > 0 && manners->asked[FACT_ZERO] > 0;
    for (Fact fact = 0; fact < FACTS; fact++) {
        if (!(shared >> fact & 1))
            continue;
        g_string_append(text, text->len ? "; " : "");
        if (both_sorts)
            g_string_append_printf(text, "where the shape is %s, ",
                                   fact < FACTS_OF_SHAPES ? "wrong" : "right");
        bool channels = FACT_CHANNEL_TAIL <= fact && fact < FACT_CHANNEL_TAIL + TILES;
        if (!channels && (fact < FACT_ROW_TAIL || fact >= FACT_ROW_TAIL + TILES)) {
            g_string_append(text, wording[fact].text);
            shared &= ~wording[fact].implies;
            continue;
        }
        Fact first = channels ? FACT_CHANNEL_TAIL : FACT_ROW_TAIL;
        g_string_append_printf(text, "each comes after the last whole %d %s", 2 << (fact - first),
                               channels ? "channels" : "cells of its row");
        shared &= ~BITS(first, first + TILES + 1);
    }
    return g_string_free(text, text->len == 0);
}
