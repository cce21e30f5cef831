#include "diagnosis/message.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Code seldom has three plain words in a row, and a sentence always does. */
enum {
    SENTENCE_WORDS = 3,
    LONGEST_WORD = 24,
    LONGEST_QUOTATION = 48, /* bytes of code that are kept between sentences */
    READ_AT_EACH_END = 1 << 14,
    GIST_HEAD = 100, /* characters */
    GIST_TAIL = 200,
};

typedef enum {
    TOKEN_CODE,
    TOKEN_VALUE, /* such as "3", "[1,2]" or "float16": a sentence goes on over it */
    TOKEN_WORD,
} TokenKind;

typedef struct {
    const char *start;
    int length;
    TokenKind kind;
    bool in_sentence;
} Token;

/* The token without the punctuation around it. The caller frees it. */
static char *core_of(const Token *token)
{
    const char *start = token->start, *end = start + token->length;
    while (start < end && strchr("\"'`(", *start))
        start++;
    while (start < end && strchr("\"'`).,:;!?", end[-1]))
        end--;
    return g_strndup(start, (gsize)(end - start));
}

static TokenKind kind_of(const Token *token)
{
    g_autofree char *core = core_of(token);
    size_t length = strlen(core);
    if (length > LONGEST_WORD || strpbrk(core, "%{}/@\\") || g_str_equal(core, "="))
        return TOKEN_CODE;
    bool letters = strspn(core, G_CSET_a_2_z G_CSET_A_2_Z "_-'") == length;
    return letters && g_ascii_isalpha(*core) ? TOKEN_WORD : TOKEN_VALUE;
}

static void mark_sentences(GArray *tokens)
{
    bool any = false;
    for (guint first = 0, end = 0; first < tokens->len; first = end + 1) {
        int words = 0;
        for (end = first; end < tokens->len && g_array_index(tokens, Token, end).kind != TOKEN_CODE;
             end++)
            words += g_array_index(tokens, Token, end).kind == TOKEN_WORD;
        bool is_sentence = words >= SENTENCE_WORDS && (int)(end - first) <= 3 * words;
        for (guint i = first; is_sentence && i < end; i++)
            any = g_array_index(tokens, Token, i).in_sentence = true;
    }
    for (guint i = 0; !any && i < tokens->len; i++)
        g_array_index(tokens, Token, i).in_sentence = true;
}

/* A GArray of Token, which point into the message. */
static GArray *tokens_of(const char *message)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    const char *end = message + strlen(message);
    for (const char *c = message; *(c += strspn(c, " \t\r\n"));) {
        Token token = {.start = c, .length = (int)strcspn(c, " \t\r\n")};
        if (c - message < READ_AT_EACH_END || end - c < READ_AT_EACH_END) {
            token.kind = kind_of(&token);
            g_array_append_val(tokens, token);
        }
        c += token.length;
    }
    mark_sentences(tokens);
    return tokens;
}

char *message_gist(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autoptr(GArray) tokens = tokens_of(valid);
    g_autoptr(GString) gist = g_string_new(NULL);
    g_autoptr(GString) stretch = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        g_string_append_printf(stretch, " %.*s", token->length, token->start);
        if (i + 1 < tokens->len && token[1].in_sentence == token->in_sentence)
            continue;
        bool kept = token->in_sentence ? !strstr(gist->str, stretch->str)
                                       : stretch->len <= LONGEST_QUOTATION;
        if (kept || !g_str_has_suffix(gist->str, " ..."))
            g_string_append(gist, kept ? stretch->str : " ...");
        g_string_truncate(stretch, 0);
    }
    const char *text = g_strchug(gist->str);
    glong length = g_utf8_strlen(text, -1);
    if (length <= GIST_HEAD + GIST_TAIL)
        return g_strdup(text);
    /* A runtime's message tends to start with where it was raised and to end with why. */
    g_autofree char *head = g_utf8_substring(text, 0, GIST_HEAD);
    return g_strconcat(head, " ... ", g_utf8_offset_to_pointer(text, length - GIST_TAIL), NULL);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv message_words(const char *message, const char *op)
{
    g_autoptr(GArray) tokens = tokens_of(message ? message : "");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (token->in_sentence && token->kind == TOKEN_WORD &&
            !g_strstr_len(token->start, token->length, op))
            g_hash_table_add(seen, core_of(token));
    }
    guint count = 0;
    GStrv words = (GStrv)g_hash_table_get_keys_as_array(seen, &count);
    g_hash_table_steal_all(seen);
    qsort(words, count, sizeof *words, compare_words);
    return words;
}

double words_likeness(GStrv a, GStrv b)
{
    guint both = 0;
    for (char **word = a; *word; word++)
        both += g_strv_contains((const char *const *)b, *word);
    guint either = g_strv_length(a) + g_strv_length(b) - both;
    return either ? (double)both / either : 1;
}

static void digest_text(const char *text, MessageDigest digest)
{
    g_autofree char *whole = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(digest, whole, sizeof(MessageDigest));
}

void message_digest(const char *message, const char *op, MessageDigest digest)
{
    g_auto(GStrv) words = message_words(message, op);
    g_autofree char *text = g_strjoinv(" ", words);
    digest_text(text, digest);
}

/* The length of an address such as 0x7f3a9c at the start of a text, or 0. */
static size_t address_length(const char *text)
{
    size_t digits =
        g_str_has_prefix(text, "0x") ? strspn(text + 2, G_CSET_DIGITS "abcdefABCDEF") : 0;
    return digits >= 6 ? digits + 2 : 0;
}

void message_letters_digest(const char *message, const char *left_out, MessageDigest digest)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    size_t length = strlen(left_out);
    for (const char *c = message; c && *c; c++) {
        if (*left_out && strncmp(c, left_out, length) == 0)
            c += length - 1;
        else if (*c == '0' && address_length(c) > 0)
            c += address_length(c) - 1;
        else if (g_ascii_isalpha(*c))
            g_string_append_c(letters, *c);
    }
    digest_text(letters->str, digest);
}

char *message_failed_check(const char *detail)
{
    static const char *const marks[] = {"assertion", "panicked at", "check failed", "what():"};
    g_auto(GStrv) lines = g_strsplit(detail ? detail : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *lower = g_ascii_strdown(*line, -1);
        for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
            if (strstr(lower, marks[i]))
                return g_strdup(*line);
    }
    return NULL;
}

const char *message_ending(const char *detail)
{
    static const struct {
        int number;
        const char *name;
    } signals[] = {{SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                   {SIGILL, "SIGILL"},   {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"},
                   {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}};
    static const char killed[] = "was killed by signal ", exited[] = "exited with status ";
    /* An adapter says the same of a compiler that it has started, after that one's name. */
    const char *by_signal = detail ? g_strstr_len(detail, 100, killed) : NULL;
    if (!by_signal && !(detail && g_str_has_prefix(detail, exited)))
        return NULL;
    int number =
        (uint8_t)strtol(by_signal ? by_signal + strlen(killed) : detail + strlen(exited), NULL, 10);
    for (size_t i = 0; by_signal && i < G_N_ELEMENTS(signals); i++)
        if (signals[i].number == number)
            return g_intern_static_string(signals[i].name);
    g_autofree char *name = g_strdup_printf(by_signal ? "signal-%d" : "exit-%d", number);
    return g_intern_string(name);
}
