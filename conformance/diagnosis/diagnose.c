#include "diagnosis/diagnose.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "diagnosis/bearing.h"
#include "diagnosis/message.h"
#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "operation/outline.h"

/* Combinations of causes are tried on cases of up to this many cells. */
#define SMALL_CASE 256

static void note(GPtrArray *causes, const char *cause)
{
    g_ptr_array_add(causes, (void *)g_intern_string(cause));
}

/* Under --strict: is it a convention other than the first? */
static void try_conventions(Diagnosis *diagnosis, const Operation *operation, const Answer *answer,
                            Terms terms)
{
    terms.strict = false;
    Verdict verdict = judge(operation, answer, &terms);
    for (int i = 0; i < verdict.evidence_count; i++) {
        const Evidence *evidence = &verdict.evidence[i];
        if (evidence->fits & 1)
            continue;
        const char *name = "mixed";
        if (evidence->fits)
            name = evidence->question->conventions[g_bit_nth_lsf(evidence->fits, -1)].name;
        g_autofree char *cause = g_strconcat(CAUSE_CONVENTION, name, NULL);
        note(diagnosis->fitting, cause);
    }
}

/* The rules of automatic padding interlock: one may matter only once another has changed. */
static bool is_about_same_padding(const char *cause)
{
    return g_str_has_prefix(cause, "same_") || g_str_has_prefix(cause, "auto_size=");
}

/* Adds `depth` more suspects, from position `from` on, to `cause`, which may be NULL. */
// NOLINTNEXTLINE(misc-no-recursion): three levels at most
static void try_combinations(Diagnosis *diagnosis, const Exhibit *exhibit,
                             const GPtrArray *suspects, guint from, const char *cause, int depth)
{
    for (guint i = from; i < suspects->len; i++) {
        const char *next = suspects->pdata[i];
        const Slip *slip = cause_slip(next, exhibit->operation);
        /* Only the last part may rewrite. */
        if ((depth > 2 && !is_about_same_padding(next)) || (depth > 1 && slip && slip->rewrite))
            continue;
        g_autofree char *causes =
            cause ? g_strjoin(CAUSE_JOINT, cause, next, NULL) : g_strdup(next);
        if (depth > 1)
            try_combinations(diagnosis, exhibit, suspects, i + 1, causes, depth - 1);
        else if (bearing_of(exhibit, causes) == BEARING_FITS)
            note(diagnosis->fitting, causes);
    }
}

static void try_causes(Diagnosis *diagnosis, const Exhibit *exhibit)
{
    const Operation *operation = exhibit->operation;
    bool has_value = exhibit->wrong_cell >= 0 && exhibit->wrong_output == 0;
    g_auto(GStrv) causes = causes_about(
        exhibit->test, operation,
        has_value ? tensor_get(exhibit->actual->outputs[0], exhibit->wrong_cell) : NAN);
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    g_autoptr(GPtrArray) rewriters = g_ptr_array_new();
    for (char **cause = causes; *cause; cause++) {
        Bearing bearing = bearing_of(exhibit, *cause);
        const Slip *slip = bearing == BEARING_MISSES ? cause_slip(*cause, operation) : NULL;
        if (slip && slip->number_from_answer)
            continue;
        if (bearing != BEARING_NONE)
            note(bearing == BEARING_FITS ? diagnosis->fitting : diagnosis->missing, *cause);
        if (bearing == BEARING_MISSES ||
            (diagnosis->traits.of[TRAIT_AUTO_PAD] > 0 && is_about_same_padding(*cause)))
            g_ptr_array_add(slip && slip->rewrite ? rewriters : suspects, *cause);
    }
    if (diagnosis->cells > SMALL_CASE)
        return;
    g_ptr_array_extend(suspects, rewriters, NULL, NULL);
    for (int depth = 2; depth <= 3 && diagnosis->fitting->len == 0; depth++)
        try_combinations(diagnosis, exhibit, suspects, 0, NULL, depth);

    /* A whole dialect says least about what to repair, so it comes last. */
    g_auto(GStrv) dialects = diagnosis->fitting->len == 0 ? causes_of_dialects(operation) : NULL;
    for (char **cause = dialects; cause && *cause; cause++) {
        Bearing bearing = bearing_of(exhibit, *cause);
        if (bearing != BEARING_NONE)
            note(bearing == BEARING_FITS ? diagnosis->fitting : diagnosis->missing, *cause);
    }
}

static void inquire(Diagnosis *diagnosis, const Case *test, const Operation *operation,
                    const Result *result, const Verdict *verdict, const Terms *terms)
{
    /* Where the values are wrong, a cause need not also predict what became of the indices. */
    g_autoptr(Case) plain = NULL;
    g_autoptr(Operation) plain_operation = NULL;
    g_autoptr(Result) values = NULL;
    if (verdict->symptom == SYMPTOM_WRONG_VALUE && test->output_count > 1) {
        test = plain = case_copy(test);
        plain->output_count = 1;
        operation = plain_operation = operation_from_case(plain);
        values = result_new(test->id, RESULT_OK, NULL);
        result_add_output(values, tensor_ref(result->outputs[0]));
    }
    g_auto(Exhibit) exhibit = exhibit_of(test, operation, terms);
    exhibit_set_answer(&exhibit, values ? values : result, verdict);
    try_causes(diagnosis, &exhibit);
}

static void name_plainly(Diagnosis *diagnosis, const Case *test, const Operation *operation,
                         const Answer *answer)
{
    const char *symptom = symptom_name(diagnosis->symptom), *detail = NULL;
    MessageDigest digest;
    if (is_refusal(diagnosis->symptom)) {
        message_letters_digest(answer->result->error, test->op, digest);
        g_snprintf(diagnosis->verbatim, sizeof(PlainCause), "%s:%s", symptom, digest);
        message_digest(answer->result->error, test->op, digest);
        detail = digest;
    } else if (diagnosis->symptom == SYMPTOM_ACCEPTED_INVALID) {
        message_letters_digest(operation->error, test->op, digest);
        detail = digest;
    } else if (diagnosis->symptom == SYMPTOM_CRASH) {
        detail = message_ending(answer->detail);
    }
    g_snprintf(diagnosis->plain, sizeof(PlainCause), "%s%s%s", symptom, detail ? ":" : "",
               text_or(detail, ""));
}

static Tier tier_of(const Diagnosis *diagnosis)
{
    Symptom symptom = diagnosis->symptom;
    if (symptom >= SYMPTOM_CRASH)
        return symptom >= SYMPTOM_STRAY_READ ? TIER_MEMORY : TIER_CRASH;
    if (!is_wrong_answer(symptom))
        return is_refusal(symptom) ? TIER_REFUSAL : TIER_LENIENCY;
    if (diagnosis->manner.slight)
        return TIER_PRECISION;
    return diagnosis->oddities & ODD_FOR_A_NETWORK || diagnosis->manner.zero_sign ? TIER_CORNER
                                                                                  : TIER_ORDINARY;
}

Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms)
{
    Diagnosis *diagnosis = g_new0(Diagnosis, 1);
    diagnosis->traits = traits_of(test, operation);
    diagnosis->features = features_of(test, &diagnosis->traits);
    diagnosis->kin = g_intern_string(text_or(operation_outline(operation).kin, test->op));
    diagnosis->family = operation->family ? operation->family->name : NULL;
    diagnosis->oddities = oddities_of(operation, &diagnosis->traits);
    diagnosis->cells = cells_of(operation);
    diagnosis->rank = example_rank(operation, diagnosis->oddities);
    diagnosis->as_reference = verdict->as_reference;
    if (!verdict_failed(verdict))
        return diagnosis;
    diagnosis->symptom = verdict->symptom;
    diagnosis->fitting = g_ptr_array_new();
    diagnosis->missing = g_ptr_array_new();
    diagnosis->verdict = *verdict;
    diagnosis->expected = verdict_expected(verdict, operation);
    name_plainly(diagnosis, test, operation, answer);

    if (terms->strict && answer->result && operation->class == CLASS_OPEN)
        try_conventions(diagnosis, operation, answer, *terms);
    if (is_wrong_answer(verdict->symptom)) {
        diagnosis->manner = manner_of(operation, answer->result, verdict, terms);
        if (diagnosis->fitting->len == 0)
            inquire(diagnosis, test, operation, answer->result, verdict, terms);
        if (verdict->mixes)
            note(diagnosis->fitting, CAUSE_MIXES);
    }
    diagnosis->tier = tier_of(diagnosis);
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    g_clear_pointer(&diagnosis->fitting, g_ptr_array_unref);
    g_clear_pointer(&diagnosis->missing, g_ptr_array_unref);
    result_free(diagnosis->expected);
    g_free(diagnosis);
}

static bool differ_by_rounding(const char *a, const char *b, Dtype dtype)
{
    size_t name = strcspn(a, ":");
    if (!a[name] || strncmp(a, b, name + 1) != 0)
        return false;
    char *a_end = NULL, *b_end = NULL;
    double first = g_ascii_strtod(a + name + 1, &a_end),
           second = g_ascii_strtod(b + name + 1, &b_end);
    return !*a_end && !*b_end && dtype_is_float(dtype) &&
           dtype_round(dtype, first) == dtype_round(dtype, second);
}

bool causes_have(const GPtrArray *causes, const char *cause, Dtype dtype)
{
    bool numbered = strchr(cause, ':');
    for (guint i = 0; i < causes->len; i++)
        if (g_str_equal(causes->pdata[i], cause) ||
            (numbered && differ_by_rounding(cause, causes->pdata[i], dtype)))
            return true;
    return false;
}

bool diagnosis_has_symptom(const Diagnosis *diagnosis, const char *cause)
{
    if (g_str_equal(cause, CAUSE_NOT_IMPLEMENTED))
        return diagnosis->symptom == SYMPTOM_REFUSED_VALID;
    return g_str_equal(cause, diagnosis->plain) || g_str_equal(cause, diagnosis->verbatim) ||
           (diagnosis->symptom != SYMPTOM_ACCEPTED_INVALID &&
            g_str_equal(cause, symptom_name(diagnosis->symptom)));
}

bool diagnosis_has_cause(const Diagnosis *diagnosis, const char *cause)
{
    if (diagnosis->symptom == SYMPTOM_NONE)
        return false;
    return diagnosis->fitting->len > 0
               ? causes_have(diagnosis->fitting, cause, (Dtype)diagnosis->traits.of[TRAIT_DTYPE])
               : diagnosis_has_symptom(diagnosis, cause);
}

bool cause_has_hand_in(const char *cause, const GPtrArray *fitting, const GPtrArray *missing)
{
    for (guint i = 0; i < fitting->len; i++)
        if (cause_is_within(cause, fitting->pdata[i]))
            return true;
    for (guint i = 0; cause_predicts(cause) && i < missing->len; i++)
        if (cause_is_within(missing->pdata[i], cause))
            return true;
    return false;
}
