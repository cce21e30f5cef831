#include "repeat/sift.h"

#include "base/containers.h"
#include "diagnosis/kind.h"
#include "dialects/registry.h"

enum {
    SAMPLE = 8,
    SAMPLE_OF_ALL = 128,                /* the cohorts share at least so many */
    SAMPLING_TIME = 5 * G_USEC_PER_SEC, /* beyond the first of each cohort */
    MOST_QUESTIONS = 30000,
    MOST_PASSES = 200,

    /* A fault may be decided once for each process, so a cohort is asked in several. */
    PASSES = 6,
    TIME_FOR_RESTARTS = 3 * G_USEC_PER_SEC, /* unless there is a doubt */
    PASSES_IN_DOUBT = 8,

    TRIES_OF_A_REMNANT = 400, /* shared by the last few, which may pass only rarely */
    MOST_TRIES = 20,
    CRASHES_FOR_A_PASS = 3,

    /* Failures in a row at which the process itself is suspected. */
    STREAK_OF_OTHER_ANSWERS = 3,
    STREAK = 8,
};

typedef struct {
    const Suspect *first;
    GPtrArray *open; /* of Suspect: those that have not passed, the next to ask first */
    int cleared, crashes;
    int quiet;     /* passes since the last that cleared one */
    bool whole;    /* it is due to be asked in full */
    bool in_doubt; /* some failure of its operator has passed */
    guint done;    /* in this pass */
} Cohort;

typedef struct {
    Prober *prober;
    GPtrArray *cohorts;
    bool every, shaken;
    int64_t questions;

    /* Of the process in hand. */
    Case *canary; /* the last case that it got right */
    Symptom canary_symptom;
    int streak, other_answers;
} Sifter;

Case *suspect_case(const Prober *prober, const Suspect *suspect)
{
    if (suspect->test)
        return case_copy(suspect->test);
    Past past = journal_before(prober->left.journal, suspect->order);
    return past_case(&past, past.length);
}

static void cohort_free(void *cohort)
{
    g_ptr_array_unref(((Cohort *)cohort)->open);
    g_free(cohort);
}

/* Those that a finding may show come first; the rest are in no order. */
static int compare_suspects(const void *left, const void *right)
{
    const Suspect *a = *(const Suspect *const *)left, *b = *(const Suspect *const *)right;
    if (!a->test != !b->test)
        return a->test ? -1 : 1;
    if (a->test && a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static GPtrArray *cohorts_of(const Prober *prober, GArray *suspects, bool every)
{
    GPtrArray *cohorts = g_ptr_array_new_with_free_func(cohort_free);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < suspects->len; i++) {
        Suspect *suspect = &g_array_index(suspects, Suspect, i);
        Past past = journal_before(prober->left.journal, suspect->order);
        /* Each crash costs a restart, so they are not sampled by operator. */
        bool apart = every || !ends_process(suspect->symptom);
        g_autofree char *name = g_strdup_printf(
            "%" G_GUINTPTR_FORMAT " %d %s %s %d", suspect->cohort, kind_of(suspect->symptom),
            apart ? suspect->dialect : "", apart ? suspect->op : "", past_follows_its_like(&past));
        Cohort *cohort = g_hash_table_lookup(named, name);
        if (!cohort) {
            cohort = g_new(Cohort, 1);
            *cohort = (Cohort){suspect, g_ptr_array_new(), .whole = every};
            g_ptr_array_add(cohorts, cohort);
            g_hash_table_insert(named, g_steal_pointer(&name), cohort);
        }
        g_ptr_array_add(cohort->open, suspect);
    }
    for (guint i = 0; i < cohorts->len; i++)
        g_ptr_array_sort(((Cohort *)cohorts->pdata[i])->open, compare_suspects);
    return cohorts;
}

static bool may_ask(const Sifter *sifter)
{
    return sifter->questions > 0 && prober_may_ask(sifter->prober);
}

static int passes_due(const Sifter *sifter, const Cohort *cohort)
{
    if (cohort->cleared > 0 || sifter->every)
        return PASSES_IN_DOUBT * (sifter->every && prober_restarts_cheaply(sifter->prober) ? 2 : 1);
    gint64 affordable = TIME_FOR_RESTARTS / MAX(prober_restart_time(sifter->prober), 1);
    return (int)CLAMP(affordable, 1 + sifter->shaken, PASSES);
}

static bool is_open(const Sifter *sifter, const Cohort *cohort)
{
    int passes = passes_due(sifter, cohort);
    int crashes = cohort->first->symptom == SYMPTOM_TIMEOUT ? sifter->every : passes;
    return cohort->open->len > 0 && (cohort->quiet < passes || cohort->whole) &&
           (!ends_process(cohort->first->symptom) ||
            cohort->crashes < crashes + CRASHES_FOR_A_PASS * cohort->cleared);
}

static void forget_process(Sifter *sifter)
{
    g_clear_pointer(&sifter->canary, case_free);
    sifter->streak = sifter->other_answers = 0;
}

static void note_cleared(Sifter *sifter, Cohort *cohort, Suspect *suspect)
{
    suspect->unsteady = sifter->shaken = cohort->whole = true;
    cohort->quiet = -1;
    if (cohort->cleared++ > 0)
        return;
    for (guint i = 0; i < sifter->cohorts->len; i++) {
        Cohort *other = sifter->cohorts->pdata[i];
        bool alike = other == cohort ||
                     (other->first->op == suspect->op && other->first->dialect == suspect->dialect);
        other->whole |= alike && !other->in_doubt;
        other->in_doubt |= alike;
    }
}

/* Time after time, since it may fail by chance. */
static bool canary_fails(const Sifter *sifter)
{
    g_autoptr(Operation) operation = operation_from_case(sifter->canary);
    bool fails = true;
    for (int i = 0; fails && i < (ends_process(sifter->canary_symptom) ? 1 : MOST_TRIES); i++) {
        g_auto(Retry) retry = prober_ask(sifter->prober, sifter->canary, operation);
        fails = retry_shows(&retry, sifter->canary_symptom);
    }
    return fails;
}

/* Failures say nothing once the cases of this very process have spoilt it. */
static void check_health(Sifter *sifter)
{
    bool spoilt = sifter->other_answers >= STREAK_OF_OTHER_ANSWERS;
    if (!sifter->canary || (!spoilt && sifter->streak < STREAK))
        return;
    spoilt = spoilt || canary_fails(sifter);
    sifter->streak = sifter->other_answers = 0;
    if (spoilt && prober_restart(sifter->prober))
        forget_process(sifter);
}

static void ask_suspect(Sifter *sifter, Cohort *cohort, Suspect *suspect, int tries)
{
    g_autoptr(Case) test = suspect_case(sifter->prober, suspect);
    g_autoptr(Operation) operation = test ? operation_from_case(test) : NULL;
    bool differs = false;
    for (int i = 0; test && i < tries && !differs && may_ask(sifter); i++) {
        sifter->questions--;
        g_auto(Retry) retry = prober_ask(sifter->prober, test, operation);
        if (!retry.asked)
            return;
        bool shows = retry_shows(&retry, suspect->symptom);
        bool ended = ends_process(retry.answer.mishap);
        cohort->crashes += ended;
        if (ended)
            forget_process(sifter);
        /* Another suspect may have brought that about. */
        if (!shows && retry.answer.mishap != SYMPTOM_NONE && !retry.alone)
            return;
        suspect->asked++;
        if (!shows) {
            note_cleared(sifter, cohort, suspect);
            forget_process(sifter);
            sifter->canary = g_steal_pointer(&test);
            sifter->canary_symptom = suspect->symptom;
            return;
        }
        differs = answer_digest(&retry.answer) != suspect->digest;
        suspect->differed += differs;
        if (ended)
            return;
    }
    sifter->streak++;
    sifter->other_answers = differs ? sifter->other_answers + 1 : 0;
    check_health(sifter);
}

static void ask_cohort(Sifter *sifter, Cohort *cohort, guint count)
{
    GPtrArray *open = cohort->open;
    bool is_remnant = cohort->in_doubt || sifter->every;
    int tries = is_remnant ? (int)CLAMP(TRIES_OF_A_REMNANT / MAX(open->len, 1), 1, MOST_TRIES) : 1;
    for (; cohort->done < MIN(count, open->len) && is_open(sifter, cohort) && may_ask(sifter);
         cohort->done++)
        ask_suspect(sifter, cohort, open->pdata[cohort->done], tries);
}

/* The next pass starts with those that this one did not reach, and takes the rest backwards. */
static void end_pass(Cohort *cohort)
{
    g_autoptr(GPtrArray) before = cohort->open;
    cohort->open = g_ptr_array_new();
    for (guint i = 0; i < before->len; i++) {
        guint rest = before->len - cohort->done;
        Suspect *suspect = before->pdata[i < rest ? cohort->done + i : before->len - 1 - i];
        if (!suspect->unsteady)
            g_ptr_array_add(cohort->open, suspect);
    }
    cohort->whole = cohort->quiet < 0 || (cohort->whole && cohort->done < before->len);
    cohort->quiet++;
    cohort->done = 0;
}

static bool run_pass(Sifter *sifter, guint number)
{
    const GPtrArray *cohorts = sifter->cohorts;
    bool any = false;
    for (guint i = 0; i < cohorts->len; i++)
        any |= is_open(sifter, cohorts->pdata[i]);
    if (!any || !may_ask(sifter) || !prober_restart(sifter->prober))
        return false;
    forget_process(sifter);
    int64_t affordable = prober_questions(sifter->prober) / cohorts->len;
    guint sample = number == 0 ? MAX(SAMPLE, SAMPLE_OF_ALL / cohorts->len) : 1;
    gint64 end = G_MAXINT64;
    for (guint count = 1; count <= CLAMP(affordable, 1, sample) && g_get_monotonic_time() < end;
         count++) {
        for (guint i = 0; i < cohorts->len; i++)
            ask_cohort(sifter, cohorts->pdata[(i + number) % cohorts->len], count);
        end = MIN(end, g_get_monotonic_time() + SAMPLING_TIME);
    }
    for (guint i = 0; i < cohorts->len; i++) {
        Cohort *cohort = cohorts->pdata[(i + number) % cohorts->len];
        ask_cohort(sifter, cohort, cohort->whole ? G_MAXUINT : 0);
    }
    for (guint i = 0; i < cohorts->len; i++)
        end_pass(cohorts->pdata[i]);
    return true;
}

static bool repeats_itself(const Suspect *suspect)
{
    return suspect->asked > suspect->differed;
}

/* How many more were cleared than gave the run's answer again. */
static int lead_of(const Cohort *cohort)
{
    int lead = cohort->cleared;
    for (guint i = 0; i < cohort->open->len; i++)
        lead -= repeats_itself(cohort->open->pdata[i]);
    return lead;
}

/* For those that the sifting did not finish with. */
static void presume(const Sifter *sifter)
{
    int leads[FINDING_MEMORY + 1] = {0};
    for (guint i = 0; i < sifter->cohorts->len; i++) {
        const Cohort *cohort = sifter->cohorts->pdata[i];
        leads[kind_of(cohort->first->symptom)] += lead_of(cohort);
    }
    for (guint i = 0; i < sifter->cohorts->len; i++) {
        const Cohort *cohort = sifter->cohorts->pdata[i];
        int lead = lead_of(cohort);
        bool untouched = cohort->cleared == 0 && lead == 0;
        bool unsteady = (untouched ? leads[kind_of(cohort->first->symptom)] : lead) > 0;
        for (guint j = 0; j < cohort->open->len; j++) {
            Suspect *suspect = cohort->open->pdata[j];
            suspect->presumed =
                suspect->asked == 0 || (cohort->cleared > 0 && cohort->quiet < 2 &&
                                        (sifter->every || !repeats_itself(suspect)));
            suspect->unsteady = suspect->presumed && unsteady;
        }
    }
}

bool sift(Prober *prober, GArray *suspects, bool every)
{
    g_autoptr(GPtrArray) cohorts = cohorts_of(prober, suspects, every);
    Sifter sifter = {prober, cohorts, every,
                     .questions = MOST_QUESTIONS + (every ? 4 * (int64_t)suspects->len : 0)};
    for (guint number = 0; number < MOST_PASSES && run_pass(&sifter, number);)
        number++;
    forget_process(&sifter);
    presume(&sifter);
    return sifter.shaken;
}
