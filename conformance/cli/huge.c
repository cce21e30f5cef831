#include "cli/huge.h"

#include <math.h>

#include "base/containers.h"
#include "base/memory.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "frontend/blanks.h"

/* What a tensor of 16-bit cells takes, and most cases little more. */
#define USUAL_BYTES (4.25 * 0x1p30)

typedef enum {
    KIND_POOLING,
    KIND_REGIONS,
    KIND_COL2IM,
    KIND_IM2COL,
    KIND_UNPOOLING,
    KIND_GRADIENT,
    KIND_COUNT,
} Kind;

static Kind operator_kind(const Operator *row)
{
    if (row->traits & ROI)
        return KIND_REGIONS;
    if (row->traits & COLUMNS)
        return row->use == USE_COPY ? KIND_IM2COL : KIND_COL2IM;
    return row->forward ? KIND_GRADIENT : row->use == USE_COPY ? KIND_UNPOOLING : KIND_POOLING;
}

bool huge_can_run(const Session *session, GError **error)
{
    g_autofree char *advice = case_features_advice(CASE_BLANKS);
    g_autofree char *shortage = memory_shortage(USUAL_BYTES);
    if (source_selection(session->source)->unlisted & CASE_BLANKS)
        return fail(error, "--huge needs a backend that adds blank channels, but %s", advice);
    return !shortage || fail(error, "--huge cannot run: %s", shortage);
}

static bool passes(const Session *session, const Case *test, const Answer *answer)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Terms terms = terms_for(session->profile, session->options->strict, test);
    return judge(operation, answer, &terms).outcome == OUTCOME_PASS;
}

static Case *without_blanks(const Case *test)
{
    Case *small = case_copy(test);
    small->blanks = (Blanks){0};
    return small;
}

/* NULL unless the backend has computed that operator and type, and gets the case right when it is
 * small. Then only its size is left to blame. */
static Case *candidate(const Session *session, Backend *backend, const Operator *row, Dtype dtype)
{
    const OperatorCounts *counts = tally_operator(session->exam->tally, row->dialect, row->name);
    /* Quantised boxes do not reach the last rows. */
    if (!counts || !counts->values[dtype].judged || (row->traits & ROI && !dtype_is_float(dtype)))
        return NULL;
    const Selection *selection = source_selection(session->source);
    g_autoptr(Case) test = suite_huge_case(selection, row, dtype);
    if (!test)
        return NULL;
    g_autoptr(Case) small = without_blanks(test);
    g_auto(Answer) answer = {0};
    return backend_ask(backend, small, NULL, &answer, NULL) && passes(session, small, &answer)
               ? g_steal_pointer(&test)
               : NULL;
}

/* The narrowest type takes the least memory. */
static Case *choose(const Session *session, Backend *backend, Kind kind)
{
    Case *test = NULL;
    for (int size = 1; size <= 8; size *= 2)
        for (int i = 0; operator_at(i); i++)
            for (Dtype dtype = 0; !test && !interrupted() && dtype < DTYPE_COUNT; dtype++)
                if (operator_kind(operator_at(i)) == kind && dtype_info(dtype)->size == size)
                    test = candidate(session, backend, operator_at(i), dtype);
    return test;
}

static bool was_computed(const Session *session, Kind kind)
{
    for (int i = 0; operator_at(i); i++) {
        const Operator *row = operator_at(i);
        const OperatorCounts *counts =
            tally_operator(session->exam->tally, row->dialect, row->name);
        if (operator_kind(row) == kind && counts && counts->has_values && tested_dtypes(counts))
            return true;
    }
    return false;
}

static char *outcome_text(const Session *session, const Case *test, const Answer *answer)
{
    const Result *result = answer->result;
    if (result && result->status != RESULT_OK)
        return g_strdup_printf("declined: %.160s", text_or(result->error, "no reason given"));
    return g_strdup(passes(session, test, answer) ? "passed" : "failed");
}

/* What became of it. */
static char *try_case(Session *session, Backend *backend, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    double bytes = blanks_bytes(test, operation);
    g_autofree char *shortage = memory_shortage(bytes);
    if (shortage) {
        session->huge_left_out++;
        return g_strdup_printf("%s was not run: %s", test->id, shortage);
    }
    g_autofree char *name = g_strdup_printf("%s (%.1f GiB)", test->id, ldexp(bytes, -30));
    progress_say(&session->progress, name);
    /* On a new backend, so a failure needs no earlier case. */
    backend_forget(backend);
    g_auto(Answer) answer = {0};
    if (!backend_ask(backend, test, operation, &answer, NULL)) {
        session->huge_left_out++;
        return g_strdup_printf("%s was not run: the backend could not be asked", name);
    }
    /* A runtime may hold on to the memory. */
    backend_forget(backend);
    session_record(session, test, operation, &answer);
    g_autofree char *outcome = outcome_text(session, test, &answer);
    return g_strjoin(" ", name, outcome, NULL);
}

void huge_run(Session *session, Backend *backend)
{
    static const char *const names[KIND_COUNT] = {"pooling", "regions",   "col2im",
                                                  "im2col",  "unpooling", "gradient"};
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (Kind kind = 0; kind < KIND_COUNT && !interrupted(); kind++) {
        if (!was_computed(session, kind))
            continue;
        g_autoptr(Case) test = choose(session, backend, kind);
        g_autofree char *outcome =
            test ? try_case(session, backend, test)
                 : g_strdup(
                       "no such case fits its operators and its profile, and passes when small");
        add_taken(lines, g_strconcat(names[kind], ": ", outcome, NULL));
    }
    session->huge = g_strv_builder_end(lines);
    if (interrupted())
        session_break_off(session);
}

void huge_add_findings(Session *session, GPtrArray *findings, const Inquest *inquest)
{
    /* Each question would take minutes, and a smaller case would lose the fault. */
    GPtrArray *apart = findings_conclude(session->exam->huge_findings, NULL);
    for (guint i = 0; i < apart->len; i++) {
        Finding *finding = apart->pdata[i];
        g_autoptr(Case) small = without_blanks(finding->test);
        g_auto(Answer) answer = inquest ? inquest->ask(inquest->backend, small) : (Answer){0};
        g_clear_pointer(&finding->common, g_free);
        if (inquest && passes(session, small, &answer))
            finding->common =
                g_strdup("blank channels make the tensors huge; without them it passes");
    }
    g_ptr_array_extend_and_steal(findings, apart);
    findings_sort(findings);
}
