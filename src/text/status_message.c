#include <stdio.h>
#include <string.h>

#include "poolproof/dldt.h"
#include "poolproof/text.h"
#include "text/sentences.h"

static const sentence *const tables[] = {
    ppi_core_sentences,    ppi_pool_sentences,    ppi_roi_sentences,
    ppi_columns_sentences, ppi_systems_sentences,
};

static const sentence unknown_rule = {0, INVALID, "rule {rule} was broken{on_axis}"};

static const sentence *sentence_for(int32_t rule)
{
    for (size_t t = 0; t < sizeof tables / sizeof tables[0]; t++)
        for (const sentence *entry = tables[t]; entry->text; entry++)
            if (entry->rule == rule)
                return entry;
    return &unknown_rule;
}

static int skip(const char **text, const char *prefix)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return 0;
    *text += strlen(prefix);
    return 1;
}

/* Consumes one placeholder or one character of `text`, and writes it as snprintf does. The casts
 * are for newlib, whose <inttypes.h> may lack PRId64. */
static int write_piece(const char **text, pp_status status, char *out, size_t room)
{
    if (skip(text, "{rule}"))
        return snprintf(out, room, "%ld", (long)status.rule);
    if (skip(text, "{axis}"))
        return snprintf(out, room, "%ld", (long)status.axis);
    if (skip(text, "{value}"))
        return snprintf(out, room, "%lld", (long long)status.value);
    if (skip(text, "{limit}"))
        return snprintf(out, room, "%lld", (long long)status.limit);
    if (skip(text, "{on_axis}"))
        return status.axis < 0 ? 0 : snprintf(out, room, " on axis %ld", (long)status.axis);
    if (skip(text, "{y_or_x}"))
        return snprintf(out, room, "%c", status.axis == 0 ? 'y' : 'x');
    if (skip(text, "{dldt_key}")) {
        const char *key = pp_dldt_key_name(status.axis);
        return snprintf(out, room, "%s", key ? key : "(unknown)");
    }
    return snprintf(out, room, "%c", *(*text)++);
}

int pp_status_message(pp_status status, char *buffer, size_t size)
{
    const char *text = sentence_for(status.rule)->text;
    int length = 0;
    while (*text) {
        size_t room = (size_t)length < size ? size - (size_t)length : 0;
        length += write_piece(&text, status, room ? buffer + length : NULL, room);
    }
    return length;
}

int pp_status_is_unsupported(pp_status status)
{
    return sentence_for(status.rule)->blame == UNSUPPORTED;
}
