#include "findings/precision.h"

#include <math.h>

#include "findings/diagnose.h"
#include "judge/survey.h"

WorstError worse_error(WorstError a, WorstError b)
{
    /* Ties are broken so that the order of the cases changes nothing. */
    if (a.share != b.share)
        return a.share > b.share ? a : b;
    if (a.expected != b.expected)
        return a.expected > b.expected ? a : b;
    return isnan(b.actual) || a.actual > b.actual ? a : b;
}

static WorstError error_under(const Operation *operation, const Result *actual)
{
    g_autoptr(Result) expected = operation_run(operation, PATH_REF);
    WorstError worst = {0};
    const Tensor *wanted = expected->outputs[0], *given = actual->outputs[0];
    g_autofree Element *elements = operation_elements(operation, 0);
    for (int64_t cell = 0; cell < wanted->cells; cell++) {
        WorstError error = {0, tensor_get(wanted, cell), tensor_get(given, cell), wanted->dtype};
        if (elements[cell].kind == ELEMENT_UNJUDGED || !isfinite(error.expected) ||
            error.actual == error.expected)
            continue;
        double scale =
            fmax(fabs(error.expected),
                 elements[cell].kind == ELEMENT_SUM ? (double)elements[cell].magnitude : 0);
        error.share = isfinite(error.actual) && scale > 0
                          ? fabs(error.actual - error.expected) / scale
                          : INFINITY;
        worst = worse_error(worst, error);
    }
    return worst;
}

WorstError worst_error_of(const Operation *operation, const Result *actual)
{
    WorstError least = {.share = NAN};
    for (int number = 0; number < operation_reading_count(operation); number++) {
        g_autoptr(Operation) reading = operation_reading(operation, number);
        int output = 0;
        if (reading->status != RESULT_OK || outputs_differ(reading, actual, &output))
            continue;
        WorstError error = error_under(reading, actual);
        if (!(least.share <= error.share))
            least = error;
    }
    return isnan(least.share) ? (WorstError){0} : least;
}

char *worst_error_text(WorstError error)
{
    g_autofree char *size = isfinite(error.actual) && isfinite(error.share)
                                ? g_strdup_printf("%.3g%%", 100 * error.share)
                                : g_strdup("unbounded");
    return g_strdup_printf("%s: %.6g for %.6g", size, error.actual, error.expected);
}

char *profile_key_for(const char *cause, Dtype dtype)
{
    if (g_str_equal(cause, CAUSE_NARROW_SUMS))
        return g_strdup_printf("\"accumulator\": \"%s\"", dtype_name(dtype));
    return g_str_equal(cause, CAUSE_FLUSHES) ? g_strdup("\"flushes_subnormals\": true") : NULL;
}
