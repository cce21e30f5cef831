#include "diagnosis/diagnose.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "diagnosis/bearing.h"
#include "diagnosis/message.h"
#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "operation/graph.h"
#include "operation/outline.h"

/* Combinations of causes are tried on cases of up to so many cells; more, where one window's value
 * rules most of them out. */
enum {
    SMALL_CASE = 256,
    SMALL_POOLING = 2048,
    LARGEST_STEP_TRIED =
        1 << 16, /* a step before the operator gets even single causes only so far */
};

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

/* The rules of automatic padding interlock: one may matter only once two others have changed. */
static void try_padding_rules(Diagnosis *diagnosis, const Exhibit *exhibit, char **causes)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (; *causes; causes++)
        if (g_str_has_prefix(*causes, "same_") || g_str_has_prefix(*causes, "auto_size="))
            g_ptr_array_add(rules, *causes);
    char **rule = (char **)rules->pdata;
    for (guint i = 0; i < rules->len; i++)
        try_joint_causes(exhibit, rule[i], rule + i + 1, rules->len - i - 1, diagnosis->fitting);
    for (guint i = 0, found = diagnosis->fitting->len; !found && i < rules->len; i++) {
        for (guint j = i + 1; j < rules->len; j++) {
            g_autofree char *two = g_strjoin(CAUSE_JOINT, rule[i], rule[j], NULL);
            try_joint_causes(exhibit, two, rule + j + 1, rules->len - j - 1, diagnosis->fitting);
        }
    }
}

/* Each of the causes that miss, with a later one. Those that rewrite can only come second. */
static void try_pairs(Diagnosis *diagnosis, const Exhibit *exhibit)
{
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    g_autoptr(GPtrArray) rewriters = g_ptr_array_new();
    for (guint i = 0; i < diagnosis->missing->len; i++) {
        const Slip *slip = cause_slip(diagnosis->missing->pdata[i], exhibit->operation);
        g_ptr_array_add(slip && slip->rewrite ? rewriters : suspects, diagnosis->missing->pdata[i]);
    }
    guint firsts = suspects->len;
    g_ptr_array_extend(suspects, rewriters, NULL, NULL);
    char **suspect = (char **)suspects->pdata;
    for (guint i = 0; i < firsts; i++)
        try_joint_causes(exhibit, suspect[i], suspect + i + 1, suspects->len - i - 1,
                         diagnosis->fitting);
}

/* A policy that changes nothing by itself may do so once another has changed. */
static void try_dormant_policies(Diagnosis *diagnosis, const Exhibit *exhibit, char **causes)
{
    GPtrArray *missing = diagnosis->missing;
    g_autoptr(GPtrArray) dormant = g_ptr_array_new();
    for (; *causes; causes++)
        if (strchr(*causes, '=') &&
            !g_ptr_array_find_with_equal_func(missing, *causes, g_str_equal, NULL))
            g_ptr_array_add(dormant, *causes);
    for (guint i = 0; i < missing->len; i++)
        if (strchr(missing->pdata[i], '='))
            try_joint_causes(exhibit, missing->pdata[i], (char **)dormant->pdata, dormant->len,
                             diagnosis->fitting);
}

static void try_causes(Diagnosis *diagnosis, const Exhibit *exhibit)
{
    const Operation *operation = exhibit->operation;
    bool has_value = exhibit->wrong_cell >= 0 && exhibit->wrong_output == 0;
    g_auto(GStrv) causes = causes_about(
        exhibit->test, operation,
        has_value ? tensor_get(exhibit->actual->outputs[0], exhibit->wrong_cell) : NAN);
    for (char **cause = causes; *cause; cause++) {
        Bearing bearing = bearing_of(exhibit, *cause);
        const Slip *slip = bearing == BEARING_MISSES ? cause_slip(*cause, operation) : NULL;
        if (bearing != BEARING_NONE && !(slip && slip->number_from_answer))
            note(bearing == BEARING_FITS ? diagnosis->fitting : diagnosis->missing, *cause);
    }
    Outline outline = operation_outline(operation);
    if (diagnosis->cells > (outline.pools && !outline.backward ? SMALL_POOLING : SMALL_CASE))
        return;
    if (diagnosis->fitting->len == 0)
        try_pairs(diagnosis, exhibit);
    if (diagnosis->fitting->len == 0)
        try_dormant_policies(diagnosis, exhibit, causes);
    if (diagnosis->fitting->len == 0 && diagnosis->traits.of[TRAIT_AUTO_PAD] > 0)
        try_padding_rules(diagnosis, exhibit, causes);

    /* A whole dialect says least about what to repair, so it comes last. */
    g_auto(GStrv) dialects = diagnosis->fitting->len == 0 ? causes_of_dialects(operation) : NULL;
    for (char **cause = dialects; cause && *cause; cause++) {
        Bearing bearing = bearing_of(exhibit, *cause);
        if (bearing != BEARING_NONE)
            note(bearing == BEARING_FITS ? diagnosis->fitting : diagnosis->missing, *cause);
    }
}

static bool has_single_cause(const Diagnosis *diagnosis)
{
    return diagnosis->fitting->len > 0 && !strstr(diagnosis->fitting->pdata[0], CAUSE_JOINT);
}

/* What a backend puts in a window that should not exist may be anything. */
static void try_shapes_alone(Diagnosis *diagnosis, Exhibit exhibit)
{
    exhibit.shape_suffices = true;
    for (guint i = 0; i < diagnosis->missing->len;) {
        if (bearing_of(&exhibit, diagnosis->missing->pdata[i]) == BEARING_FITS)
            g_ptr_array_add(diagnosis->fitting, g_ptr_array_remove_index(diagnosis->missing, i));
        else
            i++;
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
        operation = plain_operation = operation_copy(operation);
        plain_operation->output_count = 1;
        operation_plan(plain_operation);
        values = result_new(test->id, RESULT_OK, NULL);
        result_add_output(values, tensor_ref(result->outputs[0]));
    }
    g_auto(Exhibit) exhibit = exhibit_of(test, operation, terms);
    exhibit_set_answer(&exhibit, plain ? values : result, verdict);
    try_causes(diagnosis, &exhibit);
    if (exhibit.wrong_shape && !exhibit.shape_suffices && !has_single_cause(diagnosis))
        try_shapes_alone(diagnosis, exhibit);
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
        g_autofree char *check = message_failed_check(answer->detail);
        message_letters_digest(check, test->op, digest);
        diagnosis->check = check ? g_str_hash(digest) : 0;
    } else if (diagnosis->symptom == SYMPTOM_STRAY_READ) {
        const char *key = strstr(text_or(answer->detail, ""), READ_PAST_KEY);
        diagnosis->read_past = key ? (guint)strtoul(key + strlen(READ_PAST_KEY), NULL, 10) : 0;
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

static Diagnosis *diagnosis_new(const Case *test, const Operation *operation)
{
    Diagnosis *diagnosis = g_new0(Diagnosis, 1);
    diagnosis->traits = traits_of(test, operation);
    diagnosis->features = features_of(test, &diagnosis->traits);
    diagnosis->kin = g_intern_string(text_or(operation_outline(operation).kin, test->op));
    diagnosis->family = operation->family ? operation->family->name : NULL;
    diagnosis->oddities = oddities_of(operation, &diagnosis->traits);
    diagnosis->cells = cells_of(operation);
    diagnosis->rank = example_rank(operation, diagnosis->oddities);
    return diagnosis;
}

/* Takes over `part`. */
static Diagnosis *diagnose_step(const Diagnosis *whole, Case *part, const Terms *terms)
{
    g_autoptr(Operation) operation = operation_from_case(part);
    Diagnosis *step = diagnosis_new(part, operation);
    step->part = part;
    step->symptom = whole->symptom;
    memcpy(step->plain, whole->plain, sizeof step->plain);
    memcpy(step->verbatim, whole->verbatim, sizeof step->verbatim);
    step->fitting = g_ptr_array_new();
    step->missing = g_ptr_array_new();
    if (step->cells > LARGEST_STEP_TRIED)
        return step;
    g_auto(Exhibit) exhibit = exhibit_of(part, operation, terms);
    g_auto(GStrv) causes = causes_about(part, operation, NAN);
    for (char **cause = causes; *cause; cause++)
        if (bearing_of(&exhibit, *cause) == BEARING_MISSES)
            note(step->missing, *cause);
    return step;
}

static void diagnose_steps(Diagnosis *diagnosis, const Case *test, const Graph *graph,
                           const Terms *terms)
{
    for (guint i = 0; i < diagnosis->fitting->len; i++)
        if (is_graph_slip(diagnosis->fitting->pdata[i]))
            return;
    for (int i = 0; i < graph->count; i++) {
        if (!graph->nodes[i].pooling)
            continue;
        if (!diagnosis->steps)
            diagnosis->steps = g_ptr_array_new_with_free_func((GDestroyNotify)diagnosis_free);
        g_ptr_array_add(diagnosis->steps,
                        diagnose_step(diagnosis, graph_case_up_to(graph, test, i), terms));
    }
}

Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms)
{
    Diagnosis *diagnosis = diagnosis_new(test, operation);
    diagnosis->as_reference = verdict->as_reference;
    if (!verdict_failed(verdict))
        return diagnosis;
    diagnosis->symptom = verdict->symptom;
    diagnosis->fitting = g_ptr_array_new();
    diagnosis->missing = g_ptr_array_new();
    diagnosis->verdict = *verdict;
    diagnosis->expected = verdict_expected(verdict, operation, terms);
    name_plainly(diagnosis, test, operation, answer);

    if (terms->strict && answer->result && operation->class == CLASS_OPEN)
        try_conventions(diagnosis, operation, answer, *terms);
    if (answer->result && is_wrong_answer(verdict->symptom)) {
        diagnosis->manner = manner_of(operation, answer->result, verdict, terms);
        /* No cause knows of blanks, so one that fitted would do so by chance. */
        if (diagnosis->fitting->len == 0 && !test->blanks.given)
            inquire(diagnosis, test, operation, answer->result, verdict, terms);
        if (verdict->mixes)
            note(diagnosis->fitting, CAUSE_MIXES);
    }
    if (operation->graph)
        diagnose_steps(diagnosis, test, operation->graph, terms);
    diagnosis->tier = tier_of(diagnosis);
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    g_clear_pointer(&diagnosis->fitting, g_ptr_array_unref);
    g_clear_pointer(&diagnosis->missing, g_ptr_array_unref);
    g_clear_pointer(&diagnosis->steps, g_ptr_array_unref);
    case_free(diagnosis->part);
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

bool diagnosis_fits(const Diagnosis *diagnosis, const char *cause)
{
    return causes_have(diagnosis->fitting, cause, (Dtype)diagnosis->traits.of[TRAIT_DTYPE]);
}

bool cause_has_hand_in(const char *cause, const GPtrArray *fitting, const GPtrArray *missing)
{
    for (guint i = 0; i < fitting->len; i++)
        if (cause_is_within(cause, fitting->pdata[i]) || cause_is_within(fitting->pdata[i], cause))
            return true;
    for (guint i = 0; cause_predicts(cause) && i < missing->len; i++)
        if (cause_is_within(missing->pdata[i], cause))
            return true;
    return false;
}
