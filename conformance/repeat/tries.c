#include "repeat/tries.h"

#include "base/error.h"

enum {
    MOST_TRIES = 1000000
};

void tries_options_add(Tries *tries, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"repeat", 0, 0, G_OPTION_ARG_STRING, &tries->typed,
         "Ask the cases up to N times, until the last of them fails", "N"},
        {"anew", 0, 0, G_OPTION_ARG_NONE, &tries->anew,
         "Start the backend anew for each of those times", NULL},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

bool tries_read(Tries *tries, GError **error)
{
    guint64 count = 1;
    if (tries->typed && !g_ascii_string_to_unsigned(tries->typed, 10, 1, MOST_TRIES, &count, NULL))
        return fail(error, "--repeat is '%s'; it must be a whole number from 1 to %d", tries->typed,
                    MOST_TRIES);
    tries->count = (int)count;
    return tries->typed || !tries->anew || fail(error, "--anew needs --repeat N");
}

GArray *tries_make(const Tries *tries, const Trier *trier, const Case *sequence)
{
    guint length = 0;
    for (const Case *test = sequence; test; test = test->next)
        length++;
    GArray *answers = g_array_new(FALSE, TRUE, sizeof(Answer));
    g_array_set_clear_func(answers, (GDestroyNotify)answer_clear);
    g_array_set_size(answers, length);
    g_autoptr(GArray) failures = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(bool)), length);
    for (int done = 0; done < tries->count && !g_array_index(failures, bool, length - 1); done++) {
        if (done > 0 && tries->anew)
            trier->restart(trier->context);
        guint place = 0;
        for (const Case *test = sequence; test; test = test->next, place++) {
            Answer answer = {0}, *kept = &g_array_index(answers, Answer, place);
            bool failed = false, *has_failed = &g_array_index(failures, bool, place);
            if (!trier->ask(trier->context, test, done > 0, &answer, &failed))
                return answers;
            answer_clear(*has_failed ? &answer : kept);
            *kept = *has_failed ? *kept : answer;
            *has_failed |= failed;
        }
    }
    return answers;
}
