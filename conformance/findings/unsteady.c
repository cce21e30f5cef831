#include "findings/unsteady.h"

#include <string.h>

#include "dialects/registry.h"
#include "repeat/differences.h"

enum {
    MOST_RENEWED_ANEW = 64,
    TRIES_OF_AN_EXAMPLE = 12, /* while they are quick */
    QUICK = G_USEC_PER_SEC / 5,
};

static Suspect suspect_of(Failure *failure)
{
    const Group *group = failure->group;
    bool explained = group && group->cause && group_explains(group, failure);
    return (Suspect){failure->order,
                     failure->subject->dialect,
                     failure->subject->op,
                     failure->symptom,
                     failure->tier,
                     failure->rank,
                     failure->digest,
                     failure->test,
                     .cohort = (uintptr_t)group + explained,
                     .owner = failure};
}

static void set_aside(Findings *findings)
{
    guint kept = 0;
    for (guint i = 0; i < findings->failures->len; i++) {
        Failure *failure = findings->failures->pdata[i];
        findings->failures->pdata[i] = NULL;
        failure->subject->unsteady |= failure->unsteady;
        if (failure->unsteady)
            g_ptr_array_add(findings->unsteady, failure);
        else
            findings->failures->pdata[kept++] = failure;
    }
    findings->failures->len = kept;
}

/* State may have taken the place of a steady failure among the examples, or added to its errors. */
static void renew_examples(Inquiry *inquiry, const GArray *suspects)
{
    Prober *prober = &inquiry->prober;
    evidence_choose_examples(inquiry->findings);
    int restarts = MOST_RENEWED_ANEW;
    for (guint i = 0; i < suspects->len; i++) {
        Suspect suspect = g_array_index(suspects, Suspect, i);
        Failure *failure = suspect.owner;
        bool wanted = failure->niches > 0 && !failure->test;
        bool tainted = suspect.differed > 0 && failure->subject->unsteady && restarts > 0;
        suspect.test = failure->test;
        g_autoptr(Case) test =
            !failure->unsteady && (wanted || tainted) ? suspect_case(prober, &suspect) : NULL;
        if (!test)
            continue;
        g_autoptr(Operation) operation = operation_from_case(test);
        g_auto(Retry) retry = prober_ask(prober, test, operation);
        if (answer_digest(&retry.answer) != failure->digest && restarts-- > 0) {
            retry_clear(&retry);
            retry = ask_steadily(prober, test, operation);
        }
        if (!retry_shows(&retry, failure->symptom))
            continue;
        Terms terms = terms_for(prober->profile, prober->strict, test);
        g_autoptr(Diagnosis) diagnosis =
            diagnose(test, operation, &retry.answer, &retry.verdict, &terms);
        evidence_renew(inquiry->findings, failure, test, &retry.answer, diagnosis);
    }
}

void set_aside_unsteady(Inquiry *inquiry)
{
    Findings *findings = inquiry->findings;
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (guint i = 0; i < findings->failures->len; i++) {
        Suspect suspect = suspect_of(findings->failures->pdata[i]);
        g_array_append_val(suspects, suspect);
    }
    bool shaken = sift(&inquiry->prober, suspects, false);
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        Failure *failure = suspect->owner;
        failure->unsteady = suspect->unsteady;
        failure->presumed = suspect->presumed;
        failure->asked = (uint16_t)MIN(suspect->asked, UINT16_MAX);
        failure->differed = (uint16_t)MIN(suspect->differed, UINT16_MAX);
    }
    if (!shaken)
        return;
    division_clear(&inquiry->division);
    set_aside(findings);
    renew_examples(inquiry, suspects);
    inquiry->division = divide_failures(findings);
}

typedef enum {
    TRIAL_NOT_MADE,
    TRIAL_SHOWS,
    TRIAL_PASSES,
} Trial;

static Trial try_example(Prober *prober, const Failure *example, int tries)
{
    g_autoptr(Operation) operation = operation_from_case(example->test);
    gint64 end = G_MAXINT64;
    tries = ends_process(example->symptom) ? 1 : tries;
    for (int i = 0; i < tries && g_get_monotonic_time() < end; i++) {
        g_auto(Retry) retry = prober_ask(prober, example->test, operation);
        if (!retry.asked)
            return i == 0 ? TRIAL_NOT_MADE : TRIAL_SHOWS;
        if (!retry_shows(&retry, example->symptom))
            return TRIAL_PASSES;
        end = MIN(end, g_get_monotonic_time() + QUICK);
    }
    return TRIAL_SHOWS;
}

/* Drops the shrunk cases that fail only for what shrinking had asked before them. */
static Trial try_shrunk(Inquiry *inquiry, const Group *group, int tries)
{
    for (bool again = false;;) {
        Failure *example = example_to_show(group);
        if (example->role != ROLE_SHRUNK || !prober_must_restart(&inquiry->prober))
            return TRIAL_NOT_MADE;
        Trial trial = try_example(&inquiry->prober, example, tries);
        if (trial != TRIAL_PASSES)
            return trial;
        example->role = ROLE_PROBE;
        example->subject->unsteady = true;
        if (again || example_to_show(group)->role == ROLE_SHRUNK)
            continue;
        again = true;
        inquiry_allot(inquiry, 2);
        Failure *shrunk = shrink_example(inquiry, group);
        if (shrunk)
            group_add(shrunk->group = (Group *)group, shrunk);
    }
}

/* A reproducer holds the shrunk case, and the command that repeats it names the run's. */
static Trial try_group(Inquiry *inquiry, const Group *group, int tries)
{
    Prober *prober = &inquiry->prober;
    Trial shrunk = try_shrunk(inquiry, group, tries);
    const Failure *origin = group_example(group, ROLE_RUN);
    if (shrunk == TRIAL_SHOWS && origin->symptom == SYMPTOM_TIMEOUT)
        return shrunk;
    bool shares_process =
        shrunk == TRIAL_SHOWS && !origin->subject->unsteady && !prober_restarts_cheaply(prober);
    Trial trial = shares_process || prober_must_restart(prober) ? try_example(prober, origin, tries)
                                                                : TRIAL_NOT_MADE;
    return trial == TRIAL_NOT_MADE ? shrunk : trial;
}

void try_examples_anew(Inquiry *inquiry)
{
    GPtrArray *groups = inquiry->division.groups;
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (!group_example(group, ROLE_RUN))
            continue;
        int64_t affordable = prober_questions(&inquiry->prober) / (groups->len - i) / 2;
        Trial trial = try_group(inquiry, group, (int)CLAMP(affordable, 1, TRIES_OF_AN_EXAMPLE));
        group->shown_anew = trial == TRIAL_SHOWS;
        if (trial != TRIAL_PASSES)
            continue;
        const Failure *origin = group_example(group, ROLE_RUN);
        for (guint j = 0; j < group->failures->len; j++) {
            Failure *failure = group->failures->pdata[j];
            failure->unsteady = failure->role == ROLE_RUN;
            failure->presumed = failure != origin;
        }
        g_ptr_array_remove_index(groups, i--);
    }
    set_aside(inquiry->findings);
}

void describe_untried(Finding *finding, Journal *journal)
{
    enum {
        MOST_EARLIER = 3
    };
    Past past = journal_before(journal, order_of(finding->origin));
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    for (; !finding->shrunk && earlier->len < MOST_EARLIER && past_follows_its_like(&past);
         past.length--) {
        g_autoptr(Case) test = past_case(&past, past.length - 1);
        if (!test || g_str_equal(test->id, finding->origin))
            break;
        g_ptr_array_insert(earlier, 0, g_steal_pointer(&test));
    }
    finding->earlier = earlier->len > 0 ? g_steal_pointer(&earlier) : NULL;
    finding->repeats =
        g_strconcat("Not tried on a newly started backend.",
                    finding->earlier ? " It may need the like cases just before it." : "", NULL);
}

/* An unsteady finding. */

static void append_tries(GString *text, const Showing *showing)
{
    Rate rate = showing->rate;
    g_string_append_printf(text, "%d of %d tr%s", rate.shown, rate.tries,
                           rate.tries == 1 ? "y" : "ies");
}

static void append_unrepeated(GString *text, const Showing *showing)
{
    g_string_append(text, "Nothing brought it back: it passed when asked again");
    if (showing->rate.tries > 0)
        g_string_append_printf(text, ", and in %d tr%s alone on newly started backends",
                               showing->rate.tries, showing->rate.tries == 1 ? "y" : "ies");
    if (showing->history > 0 && showing->replayed == showing->history)
        g_string_append_printf(text, ", and after the %u case%s that its process had had",
                               showing->history, showing->history == 1 ? "" : "s");
    else if (showing->history > 0)
        g_string_append_printf(text, ". The %u earlier case%s of its process %s not all replayed",
                               showing->history, showing->history == 1 ? "" : "s",
                               showing->history == 1 ? "was" : "were");
    g_string_append(text, ". It did fail in the run, and counts.");
}

static char *repeats_text(const Showing *showing, guint earlier)
{
    GString *text = g_string_new(NULL);
    Rate rate = showing->rate;
    const char *cases = earlier == 1 ? "case" : "cases";
    const char *where = showing->seat == SEAT_INSTANCE ? " on the same instance" : "";
    if (showing->recurrence == RECURS_UNREPEATED) {
        append_unrepeated(text, showing);
        return g_string_free(text, FALSE);
    }
    if (showing->recurrence == RECURS_INTERMITTENT) {
        g_string_printf(text, "Intermittently%s%s: in ", *where ? ", and only" : "", where);
        append_tries(text, showing);
        if (earlier > 0)
            g_string_append_printf(text, " after %u earlier %s", earlier, cases);
        if (rate.anew)
            g_string_append(text, ", each on a newly started backend, which decides it");
        if (rate.period > 0)
            g_string_append_printf(text, ", at intervals of %d", rate.period);
        return g_string_free(g_string_append_c(text, '.'), FALSE);
    }
    if (rate.calls > 0)
        g_string_printf(text, "Only after %u earlier %s%s, for which this same one will do",
                        earlier, cases, where);
    else if (earlier > 0)
        g_string_printf(text, "Only after %u earlier %s%s", earlier, cases, where);
    else
        g_string_assign(text, "As the first case of a process, but not after some others");
    g_string_append(text, ": in ");
    append_tries(text, showing);
    return g_string_free(g_string_append(text, " on a newly started backend."), FALSE);
}

static GPtrArray *copies_of(const Case *test, int count)
{
    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    for (int i = 0; i < count; i++) {
        Case *copy = case_copy(test);
        g_free(copy->id);
        copy->id = g_strdup_printf("%s.earlier.%d", test->id, i + 1);
        g_ptr_array_add(copies, copy);
    }
    return copies;
}

static void describe_recurrence(Finding *finding, const Showing *showing, const Terms *terms)
{
    enum {
        MOST_COPIES = 20000
    };
    Rate rate = showing->rate;
    finding->recurrence = showing->recurrence;
    finding->tries = MAX(rate.tries, 1);
    finding->shown = rate.shown;
    finding->anew = rate.anew;
    finding->copies = rate.calls > 0 && rate.calls <= MOST_COPIES;
    finding->needs_run = showing->too_many > 0 || rate.calls > MOST_COPIES ||
                         (rate.shown == 0 && showing->replayed < showing->history);
    if (finding->copies)
        finding->earlier = copies_of(finding->test, rate.calls);
    guint length = showing->earlier->len;
    if (length > 0) {
        finding->earlier = g_ptr_array_ref(showing->earlier);
        finding->contrast = contrast_text(showing->earlier->pdata[length - 1], finding->test,
                                          &finding->answer, terms);
    }
    finding->repeats = repeats_text(showing, length + (guint)rate.calls + showing->too_many);
}

/* Among cases that fail by chance, some condition always seems to hold. It must do far better. */
static char *trigger_text(const Findings *findings, const Group *group)
{
    enum {
        FEWEST_SHAPES = 8,
        COST_OF_CHANCE = 3,
    };
    if (group_shapes(group) < FEWEST_SHAPES)
        return NULL;
    g_auto(Contrast) contrast = group_contrast(findings, group, false);
    Condition trigger = condition_find(&contrast, 1);
    condition_abridge(&trigger, &contrast);
    double saved = condition_separation(&(Condition){0}, &contrast).cost -
                   condition_separation(&trigger, &contrast).cost;
    double repeats = (double)group_count(group) / group_shapes(group);
    return saved >= COST_OF_CHANCE * CLAUSE_COST * repeats * trigger.count
               ? condition_text(&trigger)
               : NULL;
}

static char *summary_of(const Finding *finding, const Operation *operation)
{
    g_autofree char *symptom =
        symptom_summary(finding->verdict.symptom, operation, &finding->answer);
    if (finding->kind == FINDING_WRONG_ANSWER)
        symptom[strcspn(symptom, ",")] = '\0';
    size_t deed = strcspn(symptom, ":");
    const char *how = finding->recurrence == RECURS_STATEFUL ? ", depending on earlier cases"
                      : finding->recurrence == RECURS_INTERMITTENT
                          ? " now and then"
                          : " at times, but not when asked again";
    return g_strdup_printf("%.*s%s%s", (int)deed, symptom, how, symptom + deed);
}

/* NULL if no answer of the fault is at hand to be shown. */
static Finding *finding_of(const Inquiry *inquiry, const Showing *showing, const Group *group)
{
    const Failure *origin = showing->suspect->owner;
    bool shown = showing->shown.asked;
    if (!shown && !origin->test)
        origin = group_example(group, ROLE_RUN);
    if (!origin)
        return NULL;
    const Findings *findings = inquiry->findings;
    Finding *finding = finding_new(shown ? showing->test : origin->test,
                                   shown ? &showing->shown.answer : &origin->answer,
                                   shown ? &showing->shown.verdict : origin->verdict);
    Suspect suspect = suspect_of((Failure *)origin);
    g_autoptr(Case) first = suspect_case(&inquiry->prober, &suspect);
    g_autoptr(Operation) operation = operation_from_case(finding->test);
    Terms terms = terms_for(findings->profile, findings->strict, finding->test);
    finding->origin = g_strdup((first ? first : finding->test)->id);
    finding->shrunk = showing->edited;
    finding->tier = group_tier(group);
    finding->cause = unsteady_cause(showing->recurrence, showing->seat, finding->kind);
    finding->expected = verdict_expected(&finding->verdict, operation, &terms);
    describe_recurrence(finding, showing, &terms);
    finding->summary = summary_of(finding, operation);
    if (finding->recurrence == RECURS_INTERMITTENT && !finding->earlier) {
        Manners manners = group_manners(group);
        finding->cells = manners_text(&manners);
        finding->common = trigger_text(findings, group);
    }
    return finding;
}

/* Whether its answers keep changing, as memory that was never written does. Such an answer is right
 * now and then, and that is no second fault. */
static bool is_erratic(const Group *group)
{
    int asked = 0, differed = 0;
    for (guint i = 0; i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        asked += failure->asked > 0;
        differed += failure->asked > 0 && 2 * failure->differed > failure->asked;
    }
    return !group->cause && 2 * differed > asked;
}

/* The finding of the steady group that has most of these failures' operators and symptoms. */
static Finding *home_of(const Inquiry *inquiry, const GPtrArray *list, const Group *unsteady,
                        bool must_be_erratic)
{
    const GPtrArray *groups = inquiry->division.groups;
    Finding *best = NULL;
    guint most = must_be_erratic ? unsteady->failures->len * 4 / 5 : 0;
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        Finding *finding = list->pdata[i];
        guint alike = 0;
        for (guint j = 0; j < unsteady->failures->len; j++) {
            const Failure *failure = unsteady->failures->pdata[j];
            alike += kind_of(failure->symptom) == finding->kind &&
                     (must_be_erratic ? group_reaches(group, failure->subject, &failure->features)
                                      : group_has_subject(group, failure->subject));
        }
        if (alike > most && (!must_be_erratic || is_erratic(group))) {
            best = finding;
            most = alike;
        }
    }
    return best;
}

static void add_fault(Inquiry *inquiry, GPtrArray *list, UnsteadyFault *fault)
{
    g_autoptr(Group) group = group_new(NULL);
    for (guint i = 0; i < fault->suspects->len; i++)
        group_add(group, ((Suspect *)fault->suspects->pdata[i])->owner);
    Finding *finding = home_of(inquiry, list, group, true);
    if (!finding) {
        if (inquiry->prober.left.shrinks)
            pare_showing(&inquiry->prober, &fault->showing);
        finding = finding_of(inquiry, &fault->showing, group);
        if (finding)
            g_ptr_array_add(list, finding);
    }
    if (!finding)
        finding = home_of(inquiry, list, group, false);
    if (!finding && list->len > 0)
        finding = list->pdata[list->len - 1];
    for (guint i = 0; finding && i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        finding->tier = MIN(finding->tier, failure->tier);
        finding_count(finding, failure,
                      unsteady_cause(fault->showing.recurrence, fault->showing.seat,
                                     kind_of(failure->symptom)));
    }
}

void add_unsteady_findings(Inquiry *inquiry, GPtrArray *list)
{
    const GPtrArray *failures = inquiry->findings->unsteady;
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (guint i = 0; i < failures->len; i++) {
        Failure *failure = failures->pdata[i];
        failure->group = NULL;
        Suspect suspect = suspect_of(failure);
        suspect.unsteady = true;
        suspect.presumed = failure->presumed;
        g_array_append_val(suspects, suspect);
    }
    g_autoptr(GPtrArray) faults = unsteady_faults(&inquiry->prober, suspects);
    for (guint i = 0; i < faults->len; i++)
        add_fault(inquiry, list, faults->pdata[i]);
}
