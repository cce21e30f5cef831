#include "report/spending.h"

#include <inttypes.h>

#include "base/text.h"

bool spending_is_limited(const Spending *spending)
{
    return spending->max_cases || spending->seconds > 0;
}

static void append_share(GString *text, const Spending *spending)
{
    g_string_append_printf(text, "cut the run at %" PRIu64 " of %s%" PRIu64 " selected case%s",
                           spending->run, spending->selected_is_bound ? "up to " : "",
                           spending->selected, plural(spending->selected));
}

char *spending_text(const Spending *spending)
{
    GString *text = g_string_new(NULL);
    if (spending->max_cases)
        g_string_append_printf(text, "%" PRIu64 " case%s%s", spending->max_cases,
                               plural(spending->max_cases), spending->seconds > 0 ? " or " : "");
    if (spending->seconds > 0)
        g_string_append_printf(text, "%.10g s", spending->seconds);
    g_string_append_printf(text, "; %" PRIu64 " asked", spending->asked);
    if (spending->cut)
        append_share(g_string_append(text, "; it "), spending);
    if (spending->cut && spending->unreached)
        g_string_append_printf(text, ", before any case of %u %s%s%s", spending->unreached,
                               spending->of_model ? "layer" : "pair", plural(spending->unreached),
                               spending->of_model ? "" : " of operator and type");
    if (spending->rechecks_left_out)
        g_string_append_printf(text, "; %" PRIu64 " recheck%s of the waivers' baselines left out",
                               spending->rechecks_left_out, plural(spending->rechecks_left_out));
    return g_string_free(text, FALSE);
}

void spending_append_cut(GString *verdict, const Spending *spending)
{
    if (!spending->cut)
        return;
    append_share(g_string_append(verdict, " The budget "), spending);
    g_string_append_c(verdict, '.');
}

json_object *spending_to_json(const Spending *spending)
{
    if (!spending_is_limited(spending))
        return NULL;
    json_object *object = json_object_new_object();
    put(object, "max_cases",
        spending->max_cases ? json_object_new_uint64(spending->max_cases) : NULL);
    put(object, "seconds",
        spending->seconds > 0 ? json_object_new_double(spending->seconds) : NULL);
    put_count(object, "asked", spending->asked);
    put_flag(object, "cut", spending->cut);
    put_count(object, "run", spending->run);
    put_count(object, "selected", spending->selected);
    put_count(object, "unreached", spending->unreached);
    put_count(object, "rechecks_left_out", spending->rechecks_left_out);
    return object;
}
