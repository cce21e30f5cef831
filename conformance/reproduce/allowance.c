/* It repeats none of the judge's rules: it puts each value that could pass to the judge. */
#include "reproduce/allowance.h"

#include <math.h>
#include <string.h>

#include "judge/compare.h"
#include "judge/survey.h"

enum {
    /* Asking about a tie costs a walk over the window. Past so many, any index is allowed. */
    TIES_LISTED = 256
};

/* One reading, with an answer whose cells are overwritten by each value on trial. */
typedef struct {
    Operation *reading;
    Result *expected, *trial;
    Element *elements[ALLOWANCE_OUTPUTS]; /* NULL where none is unjudged or clamped */
    Comparison comparison;
} Bench;

static void bench_clear(void *data)
{
    Bench *bench = data;
    comparison_clear(&bench->comparison);
    for (int output = 0; output < ALLOWANCE_OUTPUTS; output++)
        g_free(bench->elements[output]);
    result_free(bench->trial);
    result_free(bench->expected);
    operation_free(bench->reading);
}

/* Takes over `reading` and `expected`. */
static Bench bench_of(Operation *reading, Result *expected, const Terms *terms)
{
    Bench bench = {.reading = reading, .expected = expected};
    bench.trial = result_new(expected->id, RESULT_OK, NULL);
    bool has_values = operation_has_values(reading);
    for (int output = 0; has_values && output < expected->output_count; output++) {
        result_add_output(bench.trial, tensor_copy(expected->outputs[output]));
        if (output == 0 || reading->has_unjudged)
            bench.elements[output] = operation_elements(reading, output);
    }
    bench.comparison = comparison_of(reading, expected, bench.trial, terms);
    return bench;
}

bool span_is_anything(Span span)
{
    return span.low == -HUGE_VAL && span.high == HUGE_VAL;
}

static Span exactly(double value)
{
    return isnan(value) ? (Span){NAN, NAN} : (Span){value, value};
}

static bool span_covers(Span wide, Span narrow)
{
    if (wide.low < wide.high)
        return span_is_anything(wide) || (wide.low <= narrow.low && narrow.high <= wide.high);
    return (isnan(wide.low) && isnan(narrow.low)) ||
           (wide.low == narrow.low && wide.low == narrow.high &&
            !signbit(wide.low) == !signbit(narrow.low));
}

static bool is_listed(const GArray *choices, Choice choice)
{
    for (guint i = choices->len; i > 0; i--) {
        const Choice *listed = &g_array_index(choices, Choice, i - 1);
        if (listed->cell != choice.cell)
            break;
        if (span_covers(listed->of[0], choice.of[0]) && span_covers(listed->of[1], choice.of[1]))
            return true;
    }
    return false;
}

static void list(GArray *choices, Choice choice)
{
    if (!is_listed(choices, choice))
        g_array_append_val(choices, choice);
}

/* Lists `usual` with another value, if the judge passes that value beside `index`. */
static void try_value(Bench *bench, GArray *choices, Choice usual, double value, double index)
{
    Tensor *const *outputs = bench->trial->outputs;
    tensor_set(outputs[0], usual.cell, value);
    usual.of[0] = exactly(tensor_get(outputs[0], usual.cell));
    if (bench->trial->output_count > 1)
        tensor_set(outputs[1], usual.cell, index);
    if (!span_is_anything(usual.of[1]))
        usual.of[1] = exactly(index);
    if (!is_listed(choices, usual) && comparison_wrong_output(&bench->comparison, usual.cell) < 0)
        g_array_append_val(choices, usual);
}

/* JUDGE-TIE, JUDGE-FLUSH */
static void try_ties(Bench *bench, GArray *choices, Choice usual)
{
    const Tensor *input = bench->reading->inputs[0];
    double best = tensor_get(bench->expected->outputs[0], usual.cell);
    double tiny = dtype_info(input->dtype)->smallest_normal;
    g_autoptr(GArray) taps = operation_taps(bench->reading, usual.cell);
    guint ties = 0;
    for (guint i = 0; i < taps->len; i++) {
        const Tap *tap = &g_array_index(taps, Tap, i);
        double value = tensor_get(input, tap->cell);
        bool small = fabs(value) < tiny && fabs(best) < tiny;
        if (!small && value != best && !(isnan(value) && isnan(best)))
            continue;
        if (++ties > TIES_LISTED)
            usual.of[1] = SPAN_ANYTHING;
        try_value(bench, choices, usual, value, (double)tap->index);
        if (small && bench->comparison.terms->flushes_subnormals) {
            try_value(bench, choices, usual, 0.0, (double)tap->index);
            try_value(bench, choices, usual, -0.0, (double)tap->index);
        }
    }
}

/* UNPOOL-REPEATS. The comparison has found the writers once it has failed a value. */
static void try_writers(Bench *bench, GArray *choices, Choice usual)
{
    const Comparison *comparison = &bench->comparison;
    if (!comparison->last_writers)
        return;
    for (int64_t writer = (int64_t)tensor_get(comparison->last_writers, usual.cell) - 1;
         writer >= 0; writer = comparison->earlier_writers[writer])
        try_value(bench, choices, usual, tensor_get(bench->reading->inputs[0], writer), 0);
}

static void list_choices(Bench *bench, GArray *choices, int64_t cell)
{
    const Result *expected = bench->expected;
    Choice usual = {cell, {SPAN_ANYTHING, SPAN_ANYTHING}};
    for (int output = 0; output < expected->output_count; output++)
        if (!bench->elements[output] || bench->elements[output][cell].kind != ELEMENT_UNJUDGED)
            usual.of[output] = exactly(tensor_get(expected->outputs[output], cell));
    /* TOL-GRAPH-INDEX, more loosely. */
    if (comparison_carried(&bench->comparison, cell))
        usual.of[1] = SPAN_ANYTHING;
    Span rounding = {0};
    comparison_range(&bench->comparison, 0, cell, &rounding.low, &rounding.high);
    if (rounding.low < rounding.high)
        list(choices, (Choice){cell, {rounding, usual.of[1]}});
    list(choices, usual);

    /* What flushing or the overflow of a partial sum may leave. */
    const Element *element = &bench->elements[0][cell];
    const double others[] = {rounding.low,
                             0.0,
                             -0.0,
                             NAN,
                             HUGE_VAL,
                             -HUGE_VAL,
                             (double)element->clamp_low,
                             (double)element->clamp_high};
    double index = expected->output_count > 1 ? tensor_get(expected->outputs[1], cell) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        try_value(bench, choices, usual, others[i], index);
    try_writers(bench, choices, usual);
    if ((bench->comparison.outline.selects || element->kind == ELEMENT_SELECTED) &&
        (bench->reading->any_tie || bench->comparison.terms->flushes_subnormals))
        try_ties(bench, choices, usual);
}

/* JUDGE-OPEN: whether the cells of one answer may follow either reading. */
static bool may_mix(const Bench *bench, const Operation *other)
{
    const Operation *one = bench->reading;
    for (int i = 0; i < one->question_count; i++)
        if (one->questions[i]->choosing == BY_CASE && one->choices[i] != other->choices[i])
            return false;
    int output = 0;
    return other->status == RESULT_OK && !outputs_differ(other, bench->expected, &output);
}

static bool stances_equal(const Stance *a, const Stance *b)
{
    for (int output = 0; output < a->expected->output_count; output++)
        if (!shape_equal(&a->expected->outputs[output]->shape,
                         &b->expected->outputs[output]->shape))
            return false;
    return a->choices->len == b->choices->len &&
           (a->choices->len == 0 ||
            memcmp(a->choices->data, b->choices->data, a->choices->len * sizeof(Choice)) == 0);
}

static void stance_clear(void *data)
{
    Stance *stance = data;
    result_free(stance->expected);
    g_array_unref(stance->choices);
}

static void add_stance(GArray *stances, GArray *benches)
{
    const Bench *first = &g_array_index(benches, Bench, 0);
    Stance stance = {result_copy(first->expected), g_array_new(FALSE, FALSE, sizeof(Choice))};
    int64_t cells = first->trial->output_count ? first->trial->outputs[0]->cells : 0;
    for (int64_t cell = 0; cell < cells; cell++)
        for (guint i = 0; i < benches->len; i++)
            list_choices(&g_array_index(benches, Bench, i), stance.choices, cell);
    g_array_append_val(stances, stance);
    for (guint i = 0; i + 1 < stances->len; i++)
        if (stances_equal(&g_array_index(stances, Stance, i), &stance))
            g_array_set_size(stances, stances->len - 1);
}

Allowance allowance_of(const Operation *operation, const Terms *terms, int first)
{
    Allowance allowance = {.stances = g_array_new(FALSE, FALSE, sizeof(Stance))};
    g_array_set_clear_func(allowance.stances, stance_clear);
    int count = terms->strict ? 1 : operation_reading_count(operation);
    bool *done = g_new0(bool, count);
    for (int start = 0; start < count; start++) {
        g_autoptr(GArray) benches = g_array_new(FALSE, FALSE, sizeof(Bench));
        g_array_set_clear_func(benches, bench_clear);
        for (int step = start; step < count; step++) {
            g_autoptr(Operation) reading =
                done[step] ? NULL : reading_under(operation, (first + step) % count, terms);
            if (!reading || (benches->len && !may_mix(&g_array_index(benches, Bench, 0), reading)))
                continue;
            done[step] = true;
            g_autoptr(Result) expected = operation_run(reading, PATH_REF);
            allowance.may_refuse |= expected->status == RESULT_REJECTED;
            if (expected->status != RESULT_OK)
                continue;
            Bench bench = bench_of(g_steal_pointer(&reading), g_steal_pointer(&expected), terms);
            g_array_append_val(benches, bench);
        }
        if (benches->len)
            add_stance(allowance.stances, benches);
    }
    g_free(done);
    return allowance;
}

void allowance_clear(Allowance *allowance)
{
    g_clear_pointer(&allowance->stances, g_array_unref);
}
