/* The search for what brings a failure back, against backends whose course is fixed. */
#include "repeat/faults.h"

#include "dialects/registry.h"
#include "suite/suite.h"
#include "tests/support/suite.h"

#define FIRST "onnx.MaxPool.float32.mixed.1"
#define SECOND "onnx.MaxPool.float32.mixed.2"

/* It writes astray in the case after FIRST. */
static Answer ask(void *backend, const Case *test)
{
    bool *spoilt = backend, strays = *spoilt;
    *spoilt = g_str_equal(test->id, FIRST);
    return strays ? answer_mishap(SYMPTOM_STRAY_WRITE, "astray")
                  : (Answer){.result = case_evaluate(test, PATH_REF)};
}

static void restart(void *backend)
{
    *(bool *)backend = false;
}

static Journal *journal_of_both(void)
{
    Journal *journal = journal_new();
    g_autoptr(Case) first = suite_case_by_id(FIRST, NULL), second = suite_case_by_id(SECOND, NULL);
    journal_note(journal, 0, first);
    journal_note(journal, 0, second);
    return journal;
}

/* Earlier work has used up its restarts. */
static Prober worn_prober(void *backend, Journal *journal)
{
    Prober prober = {.left = *INQUEST_UNLIMITED(ask, backend)};
    prober.left.restart = restart;
    prober.left.journal = journal;
    prober.left.start_time = (gint64)5 * G_USEC_PER_SEC;
    while (prober_restart(&prober))
        prober.fresh = false;
    return prober;
}

static Suspect second_case(void)
{
    return (Suspect){order_of(SECOND), g_intern_string("onnx"), g_intern_string("MaxPool"),
                     SYMPTOM_STRAY_WRITE, .unsteady = true};
}

TEST(the_search_has_restarts_of_its_own)
{
    g_autoptr(Journal) journal = journal_of_both();
    Prober prober = worn_prober(&(bool){false}, journal);
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_array_append_vals(suspects, (Suspect[]){second_case()}, 1);
    g_autoptr(GPtrArray) faults = unsteady_faults(&prober, suspects);
    const Showing *showing = &((const UnsteadyFault *)faults->pdata[0])->showing;
    ck_assert_int_eq(showing->recurrence, RECURS_STATEFUL);
    ck_assert_str_eq(((const Case *)showing->earlier->pdata[0])->id, FIRST);
}

static Answer ask_unless_third(void *processes, const Case *test)
{
    return *(int *)processes % 3 == 0 ? (Answer){.result = case_evaluate(test, PATH_REF)}
                                      : answer_mishap(SYMPTOM_STRAY_WRITE, "astray");
}

static void count_process(void *processes)
{
    ++*(int *)processes;
}

TEST(one_sound_process_after_two_others_shows_that_each_decides)
{
    Prober prober = {.left = *INQUEST_UNLIMITED(ask_unless_third, &(int){0})};
    prober.left.restart = count_process;
    g_autoptr(Case) test = suite_case_by_id(SECOND, NULL);
    Script script = {test, .symptom = SYMPTOM_STRAY_WRITE};
    ck_assert(script_rate(&prober, &script, (Patience){3, 60}, NULL).anew);
}

TEST(cases_that_were_not_sent_were_not_replayed)
{
    g_autoptr(Journal) journal = journal_of_both();
    Prober prober = worn_prober(&(bool){false}, journal);
    Suspect suspect = second_case();
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    g_ptr_array_add(suspects, &suspect);
    Showing showing = search_for(&prober, suspects, true);
    ck_assert(showing.history == 1 && showing.replayed == 0);
    showing_clear(&showing);
}
