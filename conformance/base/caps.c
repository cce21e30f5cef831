#include "base/caps.h"

#include <inttypes.h>
#include <string.h>

#define MIB(count) ((int64_t)(count) << 20)

static const struct {
    const char *option, *argument, *help;
    int64_t standard, highest;
} caps[CAP_COUNT] = {
    /* json-c counts bytes in an int, and frees nested values by recursion. */
    [CAP_LINE] = {"--max-line", "BYTES", "The longest line or object (default: 512M)", MIB(512),
                  MIB(2047)},
    [CAP_NESTING] = {"--max-nesting", "N", "The deepest nesting of JSON (default: 32)", 32, 1000},
    [CAP_TENSOR] = {"--max-tensor", "BYTES", "The most that a tensor's values take (default: 256M)",
                    MIB(256), MIB(1024)},
    [CAP_WORK] = {"--max-work", "TAPS", "The most taps that one case reads (default: 2^34)",
                  INT64_C(1) << 34, INT64_C(1) << 62},
};

static int64_t chosen[CAP_COUNT]; /* 0 for the default */
static _Thread_local bool using_defaults, lifted;

int64_t cap(Cap which)
{
    if (lifted)
        return INT64_MAX;
    return chosen[which] && !using_defaults ? chosen[which] : caps[which].standard;
}

void cap_set(Cap which, int64_t value)
{
    chosen[which] = value;
}

void caps_use_defaults(bool on)
{
    using_defaults = on;
}

void caps_lift(bool on)
{
    lifted = on;
}

static char *amount_text(Cap which, int64_t amount)
{
    bool bytes = which == CAP_LINE || which == CAP_TENSOR;
    if (bytes && amount % MIB(1) == 0)
        return g_strdup_printf("%" PRId64 " MiB", amount / MIB(1));
    if (which == CAP_WORK && amount >= MIB(1) && (amount & (amount - 1)) == 0)
        return g_strdup_printf("2^%d", __builtin_ctzll((uint64_t)amount));
    return g_strdup_printf("%" PRId64 "%s", amount, bytes ? " bytes" : "");
}

char *cap_text(Cap which)
{
    g_autofree char *amount = amount_text(which, cap(which));
    return g_strdup_printf("%s (%s)", amount, caps[which].option);
}

bool amount_from_text(const char *text, int64_t highest, int64_t *amount)
{
    static const char units[] = "KMG";
    guint64 count = 1, shift = 0;
    if (g_str_has_prefix(text, "2^")) {
        if (!g_ascii_string_to_unsigned(text + 2, 10, 0, 62, &shift, NULL))
            return false;
    } else {
        size_t length = strspn(text, G_CSET_DIGITS);
        const char *unit = strchr(units, g_ascii_toupper(text[length]));
        if (!unit || (*unit && text[length + 1]))
            return false;
        shift = *unit ? 10 * (unit - units + 1) : 0;
        g_autofree char *digits = g_strndup(text, length);
        if (!g_ascii_string_to_unsigned(digits, 10, 1, INT64_MAX >> shift, &count, NULL))
            return false;
    }
    *amount = (int64_t)(count << shift);
    return *amount <= highest;
}

static gboolean read_option(const char *option, const char *text, G_GNUC_UNUSED gpointer unused,
                            GError **error)
{
    Cap which = 0;
    while (which + 1 < CAP_COUNT && strcmp(option, caps[which].option) != 0)
        which++;
    if (amount_from_text(text, caps[which].highest, &chosen[which]))
        return TRUE;
    g_autofree char *highest = amount_text(which, caps[which].highest);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "%s is '%s'; it must be from 1 to %s, written like 100, 64K, 2M, 1G or 2^30",
                option, text, highest);
    return FALSE;
}

GOptionGroup *caps_option_group(void)
{
    GOptionGroup *group =
        g_option_group_new("limits", "Limits:", "Show the limits on input", NULL, NULL);
    GOptionEntry entries[CAP_COUNT + 1] = {0};
    for (Cap which = 0; which < CAP_COUNT; which++)
        entries[which] = (GOptionEntry){.long_name = caps[which].option + 2,
                                        .arg = G_OPTION_ARG_CALLBACK,
                                        .arg_data = read_option,
                                        .description = caps[which].help,
                                        .arg_description = caps[which].argument};
    g_option_group_add_entries(group, entries);
    return group;
}

char **caps_words(void)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (Cap which = 0; which < CAP_COUNT; which++) {
        g_autofree char *word = g_strdup_printf("%s=%" PRId64, caps[which].option, chosen[which]);
        if (chosen[which])
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}
