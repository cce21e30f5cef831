#include "report/tally.h"

#include <inttypes.h>
#include <string.h>

#include "base/containers.h"
#include "judge/conventions.h"
#include "operation/outline.h"

const char *outcome_name(Outcome outcome)
{
    static const char *const names[OUTCOME_COUNT] = {"pass",   "fail",    "crash",   "unsupported",
                                                     "waived", "missing", "unjudged"};
    return names[outcome];
}

Weight weight_of(const Verdict *verdict, const Operation *operation, const Answer *answer)
{
    const Result *result = answer->result;
    if (verdict->outcome == OUTCOME_UNJUDGED || !result || result->status != RESULT_OK ||
        operation->shape_only)
        return WEIGHT_NONE;
    if (verdict->outcome != OUTCOME_PASS)
        return operation_has_values(operation) ? WEIGHT_VALUES : WEIGHT_NONE;
    return verdict->too_wide               ? WEIGHT_TOO_WIDE
           : result->outputs[0]->cells > 0 ? WEIGHT_VALUES
                                           : WEIGHT_NONE;
}

uint64_t counts_total(const Counts *counts)
{
    uint64_t total = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        total += counts->of[outcome];
    return total;
}

uint64_t counts_failing(const Counts *counts)
{
    return counts->of[OUTCOME_FAIL] + counts->of[OUTCOME_CRASH];
}

uint64_t counts_judged(const Counts *counts)
{
    return counts_failing(counts) + counts->of[OUTCOME_PASS] + counts->of[OUTCOME_WAIVED];
}

const char *counts_verdict(const Counts *counts)
{
    return counts_failing(counts)        ? "fail"
           : counts->of[OUTCOME_MISSING] ? "missing"
           : counts->of[OUTCOME_WAIVED]  ? "waived"
           : counts->of[OUTCOME_PASS]    ? "pass"
                                         : "not-tested";
}

char *counts_text(const Counts *counts)
{
    GString *text = g_string_new(NULL);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts->of[outcome])
            g_string_append_printf(text, "%s%" PRIu64 " %s", text->len ? ", " : "",
                                   counts->of[outcome], outcome_name(outcome));
    return g_string_free(text, FALSE);
}

static int compare_operators(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    const OperatorCounts *first = a, *second = b;
    int order = strcmp(first->dialect, second->dialect);
    return order ? order : strcmp(first->op, second->op);
}

static void free_operator(void *data)
{
    OperatorCounts *row = data;
    g_free(row->dialect);
    g_free(row->op);
    g_free(row);
}

Tally *tally_new(void)
{
    Tally *tally = g_new0(Tally, 1);
    tally->operators = g_tree_new_full(compare_operators, NULL, NULL, free_operator);
    tally->requirements = g_tree_new_full(compare_texts, NULL, NULL, g_free);
    tally->habits = habits_new();
    return tally;
}

void tally_free(Tally *tally)
{
    g_tree_unref(tally->operators);
    g_tree_unref(tally->requirements);
    g_array_unref(tally->habits);
    g_free(tally->first_too_wide);
    g_free(tally);
}

const OperatorCounts *tally_operator(const Tally *tally, const char *dialect, const char *op)
{
    OperatorCounts key;
    key.dialect = (char *)dialect;
    key.op = (char *)op;
    return g_tree_lookup(tally->operators, &key);
}

unsigned tested_dtypes(const OperatorCounts *row)
{
    unsigned computed = 0;
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        computed |= row->values[dtype].judged ? DTYPE_BIT(dtype) : 0;
    return row->has_values ? computed : row->shaped;
}

static bool only_copies(const Operation *operation)
{
    Outline outline = operation_outline(operation);
    bool copies = outline.pools && outline.windows == PP_WINDOWS_SLIDING;
    for (int axis = 0; axis + 2 < outline.image.rank; axis++)
        copies &= outline.axis[axis].kernel <= 1;
    return copies;
}

static void add_to_dtype(OperatorCounts *row, Dtype dtype, const Operation *operation,
                         Outcome outcome, Weight weight)
{
    row->by_dtype[dtype].of[outcome]++;
    bool valued = operation_has_values(operation) || weight == WEIGHT_VALUES;
    row->has_values |= valued;
    row->values[dtype].judged += weight == WEIGHT_VALUES ||
                                 (valued && (outcome == OUTCOME_FAIL || outcome == OUTCOME_CRASH));
    row->values[dtype].copies += weight == WEIGHT_VALUES && only_copies(operation);
    row->values[dtype].declined += valued && outcome == OUTCOME_UNSUPPORTED;
    if (operation->status == RESULT_OK && outcome != OUTCOME_UNSUPPORTED &&
        outcome != OUTCOME_MISSING && outcome != OUTCOME_UNJUDGED)
        row->shaped |= DTYPE_BIT(dtype);
}

static void add_too_wide(Tally *tally, const char *id)
{
    if (tally->too_wide++ > 0 && strcmp(tally->first_too_wide, id) < 0)
        return;
    g_free(tally->first_too_wide);
    tally->first_too_wide = g_strdup(id);
}

void tally_add(Tally *tally, const Case *test, const Operation *operation, Outcome outcome,
               Weight weight)
{
    tally->all.of[outcome]++;
    tally->shape_only.of[outcome] += operation->shape_only;
    tally->invalid.of[outcome] += operation->class == CLASS_INVALID;
    tally->with_values.of[outcome] += operation_has_values(operation);
    tally->values_passed += outcome == OUTCOME_PASS && weight == WEIGHT_VALUES;
    tally->beyond += operation->class == CLASS_UNSUPPORTED;
    if (weight == WEIGHT_TOO_WIDE)
        add_too_wide(tally, test->id);

    OperatorCounts *row = (OperatorCounts *)tally_operator(tally, test->dialect, test->op);
    if (!row) {
        row = g_new0(OperatorCounts, 1);
        row->dialect = g_strdup(test->dialect);
        row->op = g_strdup(test->op);
        g_tree_insert(tally->operators, row, row);
    }
    row->all.of[outcome]++;
    if (test->input_count > 0 && test->inputs[0])
        add_to_dtype(row, test->inputs[0]->dtype, operation, outcome, weight);

    for (int i = 0; i < operation->requirement_count; i++) {
        Counts *counts = g_tree_lookup(tally->requirements, operation->requirements[i]);
        if (!counts) {
            counts = g_new0(Counts, 1);
            g_tree_insert(tally->requirements, (char *)operation->requirements[i], counts);
        }
        counts->of[outcome]++;
    }
}
