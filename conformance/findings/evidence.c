#include "findings/evidence.h"

#include <string.h>

#include "base/containers.h"
#include "case/case_json.h"
#include "dialects/registry.h"
#include "repeat/prober.h"
#include "suite/suite.h"

enum {
    PASSES_KEPT = 512, /* of each operator */
    WITNESS_CELLS = 4096,
    NICHE_SLOTS = 61, /* for kinds of failure of which a backend can make any number */
    PRECISION_RANK = 12,
    MOST_CHECKS = 16,
};

/* A pass, rebuilt. */
struct Witness {
    Case *test;
    Operation *operation;
    Exhibit exhibit;
};

static void pass_free(void *data)
{
    Pass *pass = data;
    if (pass->witness) {
        exhibit_clear(&pass->witness->exhibit);
        operation_free(pass->witness->operation);
        case_free(pass->witness->test);
        g_free(pass->witness);
    }
    g_free(pass->id);
    g_free(pass->line);
    result_free(pass->result);
    g_free(pass);
}

static void check_free(void *check)
{
    g_ptr_array_unref(((Check *)check)->contradictions);
    g_free(check);
}

static void subject_free(void *data)
{
    Subject *subject = data;
    g_tree_unref(subject->sample);
    g_ptr_array_unref(subject->passes);
    g_hash_table_unref(subject->checks);
    g_free(subject);
}

void forget_example(Failure *failure)
{
    g_clear_pointer(&failure->test, case_free);
    answer_clear(&failure->answer);
    g_clear_pointer(&failure->verdict, g_free);
    g_clear_pointer(&failure->expected, result_free);
}

static void failure_free(void *failure)
{
    forget_example(failure);
    g_clear_pointer(&((Failure *)failure)->steps, g_array_unref);
    g_free(failure);
}

static guint list_hash(const void *data)
{
    const GPtrArray *list = data;
    guint hash = 0;
    for (guint i = 0; i < list->len; i++)
        hash = hash * 31 + g_str_hash(list->pdata[i]);
    return hash;
}

static gboolean lists_equal(const void *left, const void *right)
{
    const GPtrArray *a = left, *b = right;
    return a->len == b->len && (!a->len || !memcmp(a->pdata, b->pdata, a->len * sizeof(void *)));
}

Findings *findings_new(const Profile *profile, bool strict)
{
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){
        .profile = profile,
        .strict = strict,
        .subjects = g_tree_new_full(compare_texts, NULL, g_free, subject_free),
        .failures = g_ptr_array_new_with_free_func(failure_free),
        .unsteady = g_ptr_array_new_with_free_func(failure_free),
        .niches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .lists =
            g_hash_table_new_full(list_hash, lists_equal, (GDestroyNotify)g_ptr_array_unref, NULL),
        .trials = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    return findings;
}

void findings_free(Findings *findings)
{
    g_tree_unref(findings->subjects);
    g_ptr_array_unref(findings->failures);
    g_ptr_array_unref(findings->unsteady);
    g_hash_table_unref(findings->niches);
    g_hash_table_unref(findings->lists);
    g_hash_table_unref(findings->trials);
    g_free(findings);
}

static int compare_orders(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

Subject *evidence_subject(const Findings *findings, const Case *test)
{
    g_autofree char *key = g_strjoin(" ", test->dialect, test->op, NULL);
    return g_tree_lookup(findings->subjects, key);
}

static Subject *subject_for(Findings *findings, const Case *test, const Diagnosis *diagnosis)
{
    Subject *subject = evidence_subject(findings, test);
    if (!subject) {
        subject = g_new(Subject, 1);
        *subject = (Subject){
            .dialect = g_intern_string(test->dialect),
            .op = g_intern_string(test->op),
            .sample = g_tree_new_full(compare_orders, NULL, NULL, pass_free),
            .passes = g_ptr_array_new_with_free_func(pass_free),
            .checks = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, check_free),
        };
        g_tree_insert(findings->subjects, g_strjoin(" ", test->dialect, test->op, NULL), subject);
    }
    /* An invalid case may have neither, and some operators have a kin for each mode. */
    if (diagnosis->family && (!subject->family || strcmp(diagnosis->kin, subject->kin) < 0)) {
        subject->family = diagnosis->family;
        subject->kin = diagnosis->kin;
    }
    return subject;
}

static bool has_values(const Traits *traits)
{
    return traits->of[TRAIT_OUTPUT_CELLS] > 0 && !traits->of[TRAIT_SHAPE_ONLY];
}

static Pass *pass_of(Role role, const Case *test, const Answer *answer, const Diagnosis *diagnosis)
{
    Pass *pass = g_new(Pass, 1);
    bool invalid = diagnosis->traits.of[TRAIT_INVALID];
    *pass = (Pass){order_of(test->id),
                   diagnosis->features,
                   role,
                   .answered = answer->result && answer->result->status == RESULT_OK,
                   .has_values = has_values(&diagnosis->traits),
                   .invalid = invalid};
    if (!pass->answered || diagnosis->cells > WITNESS_CELLS || role == ROLE_PROBE)
        return pass;
    g_autoptr(json_object) whole = test->generated ? NULL : case_to_json(test, ENCODING_BYTES);
    *(whole ? &pass->line : &pass->id) = g_strdup(whole ? line_text(whole) : test->id);
    pass->result = diagnosis->as_reference ? NULL : result_copy(answer->result);
    return pass;
}

static void add_pass(Subject *subject, Role role, const Case *test, const Answer *answer,
                     const Diagnosis *diagnosis)
{
    if (role != ROLE_RUN) {
        g_ptr_array_add(subject->passes, pass_of(role, test, answer, diagnosis));
        return;
    }
    subject->passed++;
    if (g_tree_nnodes(subject->sample) == PASSES_KEPT) {
        const uint64_t *last = g_tree_node_key(g_tree_node_last(subject->sample));
        if (order_of(test->id) > *last)
            return;
        g_tree_remove(subject->sample, &(uint64_t){*last});
    }
    Pass *pass = pass_of(role, test, answer, diagnosis);
    g_tree_replace(subject->sample, &pass->order, pass);
}

bool is_better_example(const Failure *a, const Failure *b)
{
    return a->rank != b->rank ? a->rank < b->rank : a->order < b->order;
}

G_GNUC_PRINTF(3, 4)
static void compete(Findings *findings, Failure *failure, const char *format, ...)
{
    g_autoptr(GString) niche = g_string_new(NULL);
    g_string_printf(niche, "%p %d %d ", (void *)failure->subject, failure->symptom,
                    failure->steps != NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(niche, format, arguments);
    va_end(arguments);
    Failure *holder = g_hash_table_lookup(findings->niches, niche->str);
    if (holder && !is_better_example(failure, holder))
        return;
    g_hash_table_insert(findings->niches, g_strdup(niche->str), failure);
    failure->niches++;
    if (holder && --holder->niches == 0)
        forget_example(holder);
}

/* The groups are not known yet, so this keeps an example of whatever may come to set one apart. */
static void compete_as_example(Findings *findings, Failure *failure)
{
    guint plain = g_str_hash(failure->plain) + failure->check;
    compete(findings, failure, "plain %u", plain % NICHE_SLOTS);
    compete(findings, failure, "plain again %u", plain / NICHE_SLOTS % NICHE_SLOTS);
    for (guint i = 0; i < failure->fitting->len; i++) {
        const char *cause = failure->fitting->pdata[i];
        compete(findings, failure, "%.*s %u", (int)strcspn(cause, ":+"), cause,
                g_str_hash(cause) % NICHE_SLOTS);
    }
    if (failure->fitting->len > 0)
        return;
    compete(findings, failure, "missing %u", list_hash(failure->missing) % NICHE_SLOTS);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (!feature_is_amount(feature) && failure->features.bins[feature] != BIN_NONE)
            compete(findings, failure, "%d=%d", feature, failure->features.bins[feature]);
}

static const GPtrArray *shared_list(Findings *findings, GPtrArray *list)
{
    const GPtrArray *known = g_hash_table_lookup(findings->lists, list);
    if (!known)
        g_hash_table_add(findings->lists, g_ptr_array_ref(list));
    return known ? known : list;
}

static GArray *failed_steps(Findings *findings, const GPtrArray *diagnoses)
{
    GArray *steps = diagnoses ? g_array_new(FALSE, FALSE, sizeof(FailedStep)) : NULL;
    for (guint i = 0; steps && i < diagnoses->len; i++) {
        const Diagnosis *each = diagnoses->pdata[i];
        FailedStep step = {g_intern_string(each->part->op), each->features,
                           shared_list(findings, each->fitting),
                           shared_list(findings, each->missing)};
        g_array_append_val(steps, step);
    }
    return steps;
}

static guint shape_hash(const Tensor *tensor)
{
    guint hash = 0;
    for (int64_t axis = 0; tensor && axis < tensor->shape.rank; axis++)
        hash = 31 * hash + g_int64_hash(&tensor->shape.size[axis]);
    return hash;
}

static void note_answer(Findings *findings, Failure *failure, const Answer *answer,
                        const Diagnosis *diagnosis)
{
    failure->symptom = diagnosis->symptom;
    failure->tier = diagnosis->tier;
    failure->check = diagnosis->check;
    failure->read_past = diagnosis->read_past;
    failure->digest = answer_digest(answer);
    failure->manner = diagnosis->manner;
    failure->fitting = shared_list(findings, diagnosis->fitting);
    failure->missing = shared_list(findings, diagnosis->missing);
    g_clear_pointer(&failure->steps, g_array_unref);
    failure->steps = failed_steps(findings, diagnosis->steps);
    failure->rank = diagnosis->rank + (diagnosis->tier == TIER_PRECISION ? PRECISION_RANK : 0);
    g_strlcpy(failure->plain, diagnosis->plain, sizeof failure->plain);
}

static void keep_whole(Failure *failure, const Case *test, const Answer *answer,
                       const Diagnosis *diagnosis)
{
    failure->test = case_copy(test);
    failure->answer = answer_copy(answer);
    failure->verdict = g_memdup2(&diagnosis->verdict, sizeof(Verdict));
    failure->expected = result_copy(diagnosis->expected);
}

Failure *evidence_add(Findings *findings, Role role, const Case *test, const Answer *answer,
                      const Diagnosis *diagnosis)
{
    Subject *subject = subject_for(findings, test, diagnosis);
    bool refused = answer->result && answer->result->status != RESULT_OK;
    subject->computes |= has_values(&diagnosis->traits) && !refused;
    findings->features |= case_features(test);
    if (diagnosis->symptom == SYMPTOM_NONE) {
        add_pass(subject, role, test, answer, diagnosis);
        return NULL;
    }
    Failure *failure = g_new(Failure, 1);
    *failure = (Failure){.order = order_of(test->id),
                         .subject = subject,
                         .features = diagnosis->features,
                         .role = role,
                         .oddities = diagnosis->oddities,
                         .shape = shape_hash(test->inputs[0])};
    note_answer(findings, failure, answer, diagnosis);
    g_ptr_array_add(findings->failures, failure);
    if (role == ROLE_RUN)
        compete_as_example(findings, failure);
    if (role != ROLE_RUN || failure->niches > 0)
        keep_whole(failure, test, answer, diagnosis);
    return failure;
}

void evidence_choose_examples(Findings *findings)
{
    g_hash_table_remove_all(findings->niches);
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        failure->niches = 0;
        compete_as_example(findings, failure);
    }
}

void evidence_renew(Findings *findings, Failure *failure, const Case *test, const Answer *answer,
                    const Diagnosis *diagnosis)
{
    forget_example(failure);
    note_answer(findings, failure, answer, diagnosis);
    keep_whole(failure, test, answer, diagnosis);
}

void findings_add(Findings *findings, const Case *test, const Answer *answer,
                  const Diagnosis *diagnosis)
{
    evidence_add(findings, ROLE_RUN, test, answer, diagnosis);
}

static int compare_failures(const void *a, const void *b)
{
    return compare_orders(&(*(Failure *const *)a)->order, &(*(Failure *const *)b)->order, NULL);
}

void evidence_close(Findings *findings)
{
    g_ptr_array_sort(findings->failures, compare_failures);
    g_autoptr(GHashTable) checks = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < findings->failures->len; i++)
        g_hash_table_add(checks, &((Failure *)findings->failures->pdata[i])->check);
    findings->heeds_checks = g_hash_table_size(checks) <= MOST_CHECKS;
    FOR_EACH_NODE (node, findings->subjects) {
        Subject *subject = g_tree_node_value(node);
        for (GTreeNode *first; (first = g_tree_node_first(subject->sample));) {
            Pass *pass = g_tree_node_value(first);
            g_ptr_array_add(subject->passes, pass);
            g_tree_steal(subject->sample, &pass->order);
        }
    }
}

bool failure_fits(const Failure *failure, const char *cause)
{
    return causes_have(failure->fitting, cause, (Dtype)failure->features.bins[TRAIT_DTYPE]);
}

bool failure_is_reproduced(const Findings *findings, const Failure *failure, const char *cause)
{
    if (failure_fits(failure, cause))
        return true;
    if (!strstr(cause, CAUSE_JOINT) || !is_wrong_answer(failure->symptom))
        return false;
    g_autoptr(Operation) operation = operation_from_case(failure->test);
    Terms terms = terms_for(findings->profile, findings->strict, failure->test);
    g_auto(Exhibit) exhibit = exhibit_of(failure->test, operation, &terms);
    exhibit_set_answer(&exhibit, failure->answer.result, failure->verdict);
    return bearing_of(&exhibit, cause) == BEARING_FITS;
}

bool failures_say_the_same(const Findings *findings, const Failure *a, const Failure *b)
{
    return g_str_equal(a->plain, b->plain) && (a->check == b->check || !findings->heeds_checks);
}

bool failure_is_on_invalid(const Failure *failure)
{
    return failure->features.bins[TRAIT_INVALID] == 1;
}

double pass_weight(const Subject *subject, const Pass *pass)
{
    return pass->role == ROLE_RUN ? MAX((double)subject->passed / PASSES_KEPT, 1) : 1;
}

/* NULL if the pass is not kept whole, or if only another reading than the first answers it. */
static const Exhibit *rebuilt(const Findings *findings, Pass *pass)
{
    if (!pass->witness && (pass->id || pass->line)) {
        g_autoptr(json_object) whole = pass->line ? json_tokener_parse(pass->line) : NULL;
        Case *test = pass->line ? case_from_json(whole, NULL) : suite_case_by_id(pass->id, NULL);
        if (!test)
            return NULL;
        struct Witness *witness = pass->witness = g_new(struct Witness, 1);
        Terms terms = terms_for(findings->profile, findings->strict, test);
        witness->test = test;
        witness->operation = operation_from_case(test);
        witness->exhibit = exhibit_of(test, witness->operation, &terms);
        if (pass->result)
            witness->exhibit.actual = pass->result;
    }
    return pass->witness && pass->witness->operation->status == RESULT_OK ? &pass->witness->exhibit
                                                                          : NULL;
}

const Check *evidence_check(const Findings *findings, Subject *subject, const char *cause,
                            guint enough)
{
    Check *check = g_hash_table_lookup(subject->checks, cause);
    if (!check) {
        check = g_new(Check, 1);
        *check = (Check){.contradictions = g_ptr_array_new()};
        g_hash_table_insert(subject->checks, (void *)g_intern_string(cause), check);
    }
    while (cause_predicts(cause) && check->next < subject->passes->len &&
           check->contradictions->len < enough) {
        Pass *pass = subject->passes->pdata[check->next++];
        const Exhibit *exhibit = rebuilt(findings, pass);
        check->checked += exhibit != NULL;
        if (exhibit && bearing_of(exhibit, cause) == BEARING_MISSES)
            g_ptr_array_add(check->contradictions, pass);
    }
    return check;
}

bool is_confirmed(const Findings *findings, const char *cause)
{
    const FreshTrial *trial = g_hash_table_lookup(findings->trials, cause);
    return trial && trial->agreed >= FEWEST_TO_CONFIRM && trial->disagreed == 0;
}
