#include "cli/budget.h"

#include "base/error.h"
#include "cli/launch.h"

/* The shares that are kept, in percent. */
enum {
    RECHECK_SHARE = 25,
    INQUEST_SHARE = 25,
    CONFIRMATION_SHARE = 10, /* an inquest that does not shrink */
};

void budget_options_add(Budget *budget, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"max-cases", 0, 0, G_OPTION_ARG_STRING, &budget->typed_cases,
         "Ask the backend at most N cases in all, the most telling first", "N"},
        {"time", 0, 0, G_OPTION_ARG_STRING, &budget->typed_time,
         "The same for time: ask nothing more after this long", "SECONDS"},
        {"no-shrink", 0, 0, G_OPTION_ARG_NONE, &budget->no_shrink,
         "Confirm causes, but leave failing cases as they are", NULL},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

bool read_max_cases(const char *text, uint64_t *count, GError **error)
{
    guint64 most = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, INT32_MAX, &most, NULL))
        return fail(error, "--max-cases is '%s'; it must be a whole number from 1 to %d", text,
                    INT32_MAX);
    *count = most;
    return true;
}

bool budget_start(Budget *budget, GError **error)
{
    budget->started = g_get_monotonic_time();
    return read_max_cases(budget->typed_cases, &budget->spending.max_cases, error) &&
           read_seconds("--time", budget->typed_time, &budget->spending.seconds, error);
}

void budget_clear(Budget *budget)
{
    g_free(budget->typed_cases);
    g_free(budget->typed_time);
}

static gint64 deadline(const Budget *budget, unsigned kept)
{
    double seconds = budget->spending.seconds * (100 - kept) / 100;
    return seconds > 0 ? budget->started + (gint64)(seconds * G_USEC_PER_SEC) : G_MAXINT64;
}

static int64_t questions_left(const Budget *budget, unsigned kept)
{
    uint64_t most = budget->spending.max_cases;
    return most ? (int64_t)(most - most * kept / 100) - (int64_t)budget->spending.asked : INT64_MAX;
}

bool budget_spend(Budget *budget, Purpose purpose)
{
    unsigned kept = 0;
    if (purpose < PURPOSE_RECHECK && budget->needs_rechecks)
        kept += RECHECK_SHARE;
    if (purpose < PURPOSE_INQUEST && budget->needs_inquest)
        kept += budget->no_shrink ? CONFIRMATION_SHARE : INQUEST_SHARE;
    bool allowed =
        questions_left(budget, kept) > 0 && g_get_monotonic_time() < deadline(budget, kept);
    budget->spending.asked += allowed;
    return allowed;
}

void budget_limit(const Budget *budget, Inquest *inquest)
{
    inquest->shrinks = !budget->no_shrink;
    inquest->questions = questions_left(budget, 0);
    inquest->deadline = deadline(budget, 0);
}

double budget_fraction(const Budget *budget)
{
    const Spending *spending = &budget->spending;
    double elapsed = (double)(g_get_monotonic_time() - budget->started) / G_USEC_PER_SEC;
    double of_time = spending->seconds > 0 ? MIN(elapsed / spending->seconds, 1) : -1;
    double of_cases =
        spending->max_cases ? (double)spending->asked / (double)spending->max_cases : -1;
    return MAX(of_time, of_cases);
}
