#include "findings/diagnose.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "dialects/registry.h"
#include "findings/hypotheses.h"
#include "judge/survey.h"
#include "operation/outline.h"

/* Combinations of hypotheses are tried on cases of up to this many cells. */
#define SMALL_CASE 2048

typedef struct {
    Diagnosis *diagnosis;
    const Operation *operation;
    const Result *result;
    Terms terms;
    Result *expected;
} Inquiry;

typedef enum {
    BEARING_NONE, /* it changes nothing in this case */
    BEARING_FITS,
    BEARING_REFUTED,
} Bearing;

static bool passes(const Inquiry *inquiry, const Operation *variant, const Terms *terms)
{
    g_auto(Survey) survey = survey_readings(variant, inquiry->result, terms);
    return survey.fits != 0;
}

static bool gives_expected(const Inquiry *inquiry, const Operation *variant)
{
    int output = 0;
    if (inquiry->expected->status != RESULT_OK ||
        outputs_differ(variant, inquiry->expected, &output) != SYMPTOM_NONE)
        return false;
    g_autoptr(Result) result = operation_run(variant, PATH_REF);
    for (output = 0; output < result->output_count; output++)
        if (!tensor_equal(result->outputs[output], inquiry->expected->outputs[output]))
            return false;
    return true;
}

static Bearing bearing_of(const Inquiry *inquiry, const Operation *variant)
{
    if (!variant || variant->status != RESULT_OK || operations_agree(variant, inquiry->operation) ||
        gives_expected(inquiry, variant))
        return BEARING_NONE;
    return passes(inquiry, variant, &inquiry->terms) ? BEARING_FITS : BEARING_REFUTED;
}

static void note(Inquiry *inquiry, const char *cause, Bearing bearing)
{
    Diagnosis *diagnosis = inquiry->diagnosis;
    if (bearing != BEARING_NONE)
        g_ptr_array_add(bearing == BEARING_FITS ? diagnosis->fitting : diagnosis->refuted,
                        (void *)g_intern_string(cause));
}

static void try_terms(Inquiry *inquiry, const char *cause, const Terms *terms)
{
    note(inquiry, cause,
         passes(inquiry, inquiry->operation, terms) ? BEARING_FITS : BEARING_REFUTED);
}

static bool holds_subnormal(const Tensor *tensor)
{
    for (int64_t cell = 0; cell < tensor->cells; cell++) {
        double magnitude = fabs(tensor_get(tensor, cell));
        if (magnitude > 0 && magnitude < dtype_info(tensor->dtype)->smallest_normal)
            return true;
    }
    return false;
}

/* Would it have passed, had its profile said how it computes? */
static void try_arithmetic(Inquiry *inquiry, const Verdict *verdict)
{
    const Tensor *output = inquiry->result->outputs[0];
    Terms terms = inquiry->terms;
    terms.has_accumulator = output->dtype == DTYPE_FLOAT16 || output->dtype == DTYPE_BFLOAT16;
    terms.accumulator = output->dtype;
    terms.float64_in_float32 = output->dtype == DTYPE_FLOAT64;
    if (terms.has_accumulator || terms.float64_in_float32)
        try_terms(inquiry, terms.has_accumulator ? CAUSE_NARROW_SUMS : CAUSE_FLOAT32_SUMS, &terms);

    /* The allowance for flushing would excuse any error in tiny numbers, so the answer must also
     * look flushed. */
    terms = inquiry->terms;
    terms.flushes_subnormals = true;
    bool has_subnormal = inquiry->diagnosis->traits.of[TRAIT_SUBNORMAL];
    if (dtype_is_float(output->dtype) && (has_subnormal || verdict->expected != 0) &&
        !holds_subnormal(output) && passes(inquiry, inquiry->operation, &terms))
        note(inquiry, CAUSE_FLUSHES, BEARING_FITS);
    else if (has_subnormal)
        note(inquiry, CAUSE_FLUSHES, BEARING_REFUTED);

    if (inquiry->diagnosis->fitting->len > 0)
        inquiry->diagnosis->worst = worst_error_of(inquiry->operation, inquiry->result);
}

/* Under --strict: is it a convention other than the first? */
static void try_conventions(Inquiry *inquiry)
{
    Terms lenient = inquiry->terms;
    lenient.strict = false;
    Verdict verdict =
        judge(inquiry->operation, &(Answer){.result = (Result *)inquiry->result}, &lenient);
    for (int i = 0; i < verdict.evidence_count; i++) {
        const Evidence *evidence = &verdict.evidence[i];
        if (evidence->fits & 1)
            continue;
        const char *name = "mixed";
        if (evidence->fits)
            name = evidence->question->conventions[g_bit_nth_lsf(evidence->fits, -1)].name;
        g_autofree char *cause = g_strconcat(CAUSE_CONVENTION, name, NULL);
        note(inquiry, cause, BEARING_FITS);
    }
}

static const char *joined(const char *first, const char *second)
{
    g_autofree char *cause = g_strconcat(first, CAUSE_JOINT, second, NULL);
    return g_intern_string(cause);
}

/* The rules of automatic padding interlock: one may matter only once another has changed. */
static bool is_about_same_padding(const Hypothesis *hypothesis)
{
    return g_str_has_prefix(hypothesis->cause, "same_") ||
           g_str_has_prefix(hypothesis->cause, "auto_size=");
}

/* Adds up to `depth` more hypotheses, from position `from` on, to a variant that did not fit. */
// NOLINTNEXTLINE(misc-no-recursion): two levels at most
static void try_combinations(Inquiry *inquiry, GPtrArray *suspects, guint from,
                             const Operation *variant, const char *cause, int depth)
{
    for (guint i = from; i < suspects->len; i++) {
        const Hypothesis *next = suspects->pdata[i];
        if (depth > 2 && !is_about_same_padding(next))
            continue;
        g_autoptr(Operation) combined = hypothesis_apply(next, variant);
        if (!combined)
            continue;
        const char *causes = cause ? joined(cause, next->cause) : next->cause;
        int output = 0;
        if (depth > 1)
            try_combinations(inquiry, suspects, i + 1, combined, causes, depth - 1);
        else if (combined->status == RESULT_OK &&
                 outputs_differ(combined, inquiry->result, &output) == SYMPTOM_NONE &&
                 passes(inquiry, combined, &inquiry->terms))
            note(inquiry, causes, BEARING_FITS);
    }
}

static void try_hypotheses(Inquiry *inquiry, const Case *test)
{
    const Traits *traits = &inquiry->diagnosis->traits;
    g_autoptr(GArray) hypotheses = hypotheses_about(test, inquiry->operation);
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    for (guint i = 0; i < hypotheses->len; i++) {
        Hypothesis *hypothesis = &g_array_index(hypotheses, Hypothesis, i);
        Bearing bearing = bearing_of(inquiry, hypothesis->variant);
        note(inquiry, hypothesis->cause, bearing);
        if (bearing == BEARING_REFUTED ||
            (traits->of[TRAIT_AUTO_PAD] > 0 && is_about_same_padding(hypothesis)))
            g_ptr_array_add(suspects, hypothesis);
    }
    bool small = inquiry->operation->shape_only ||
                 test->inputs[0]->cells + traits->of[TRAIT_OUTPUT_CELLS] <= SMALL_CASE;
    for (int depth = 2; small && depth <= 3 && inquiry->diagnosis->fitting->len == 0; depth++)
        try_combinations(inquiry, suspects, 0, inquiry->operation, NULL, depth);
    if (!small || inquiry->diagnosis->fitting->len > 0)
        return;

    /* A whole dialect says least about what to repair, so it comes last. */
    g_autoptr(GArray) dialects = hypotheses_of_dialects(inquiry->operation);
    for (guint i = 0; i < dialects->len; i++) {
        const Hypothesis *hypothesis = &g_array_index(dialects, Hypothesis, i);
        note(inquiry, hypothesis->cause, bearing_of(inquiry, hypothesis->variant));
    }
}

static void inquire(Inquiry inquiry, const Case *test, const Verdict *verdict)
{
    g_autoptr(Result) expected = operation_run(inquiry.operation, PATH_REF);
    inquiry.expected = expected;
    if (verdict->cell >= 0)
        try_arithmetic(&inquiry, verdict);
    try_hypotheses(&inquiry, test);
}

/* Where the values are wrong, a cause need not also predict what became of the indices. */
static void inquire_into_values(Inquiry inquiry, const Case *test, const Verdict *verdict)
{
    g_autoptr(Case) plain = case_copy(test);
    plain->output_count = 1;
    g_autoptr(Operation) operation = operation_from_case(plain);
    g_autoptr(Result) values = result_new(test->id, RESULT_OK, NULL);
    result_add_output(values, tensor_ref(inquiry.result->outputs[0]));
    inquiry.operation = operation;
    inquiry.result = values;
    inquire(inquiry, plain, verdict);
}

/* The length of an address such as 0x7f3a9c at the start of a text, or 0. */
static size_t address_length(const char *text)
{
    size_t digits =
        g_str_has_prefix(text, "0x") ? strspn(text + 2, G_CSET_DIGITS "abcdefABCDEF") : 0;
    return digits >= 6 ? digits + 2 : 0;
}

/* Reasons that differ only in numbers, addresses and the operator's name are one cause. */
static const char *cause_from_reason(Symptom symptom, const char *reason, const char *op)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *c = reason; c && *c; c++) {
        if (*op && g_str_has_prefix(c, op))
            c += strlen(op) - 1;
        else if (address_length(c) > 0)
            c += address_length(c) - 1;
        else if (g_ascii_isalpha(*c))
            g_string_append_c(letters, *c);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, letters->str, -1);
    g_autofree char *cause = g_strdup_printf("%s:%.8s", symptom_name(symptom), digest);
    return g_intern_string(cause);
}

Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms)
{
    Diagnosis *diagnosis = g_new0(Diagnosis, 1);
    diagnosis->traits = traits_of(test, operation);
    diagnosis->kin = g_intern_string(text_or(operation_outline(operation).kin, test->op));
    if (!verdict_failed(verdict))
        return diagnosis;
    Symptom symptom = diagnosis->symptom = verdict->symptom;
    diagnosis->fitting = g_ptr_array_new();
    diagnosis->refuted = g_ptr_array_new();
    diagnosis->plain = g_intern_string(symptom_name(symptom));
    if (symptom == SYMPTOM_REFUSED_VALID || symptom == SYMPTOM_UNSUPPORTED_CLAIMED)
        diagnosis->plain = cause_from_reason(symptom, answer->result->error, test->op);
    else if (symptom == SYMPTOM_ACCEPTED_INVALID)
        diagnosis->plain = cause_from_reason(symptom, operation->error, test->op);

    Inquiry inquiry = {diagnosis, operation, answer->result, *terms, NULL};
    if (terms->strict && answer->result && operation->class == CLASS_OPEN)
        try_conventions(&inquiry);
    if (!answer->result || diagnosis->fitting->len > 0 || symptom > SYMPTOM_WRONG_INDEX)
        return diagnosis;

    if (symptom == SYMPTOM_WRONG_VALUE && test->output_count > 1)
        inquire_into_values(inquiry, test, verdict);
    else
        inquire(inquiry, test, verdict);
    if (verdict->mixes && diagnosis->fitting->len == 0)
        note(&inquiry, CAUSE_MIXES, BEARING_FITS);
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    g_clear_pointer(&diagnosis->fitting, g_ptr_array_unref);
    g_clear_pointer(&diagnosis->refuted, g_ptr_array_unref);
    g_free(diagnosis);
}

bool diagnosis_has_cause(const Diagnosis *diagnosis, const char *cause)
{
    if (diagnosis->symptom == SYMPTOM_NONE)
        return false;
    if (diagnosis->fitting->len == 0)
        return g_str_equal(cause, diagnosis->plain);
    return g_ptr_array_find_with_equal_func(diagnosis->fitting, cause, g_str_equal, NULL);
}
