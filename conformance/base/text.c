#include "base/text.h"

#include <glib.h>

enum {
    LONGEST = 63
};

typedef struct {
    char letters[LONGEST];
    int length;
} Word;

static Word word_of(const char *name)
{
    Word word = {.length = 0};
    for (; *name && word.length < LONGEST; name++)
        if (*name != '_' && *name != '-')
            word.letters[word.length++] = g_ascii_tolower(*name);
    return word;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static int edits_between(const Word *a, const Word *b)
{
    int edits[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a->length; i++) {
        for (int j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const char *x = a->letters + i - 1, *y = b->letters + j - 1;
            edits[i][j] =
                MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1, edits[i - 1][j - 1] + (*x != *y));
            if (i > 1 && j > 1 && *x == y[-1] && x[-1] == *y)
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a->length][b->length];
}

const char *spelling_nearest(const char *typed, const char *const *names)
{
    Word word = word_of(typed);
    const char *nearest = NULL;
    for (int fewest = G_MAXINT; *names; names++) {
        Word name = word_of(*names);
        int edits = edits_between(&word, &name);
        if (edits < fewest && 3 * edits <= MAX(word.length, name.length)) {
            fewest = edits;
            nearest = *names;
        }
    }
    return nearest;
}

char *spelling_hint(const char *typed, const char *const *names)
{
    const char *nearest = spelling_nearest(typed, names);
    return nearest ? g_strdup_printf(" did you mean %s?", nearest) : g_strdup("");
}

const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

int compare_texts(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return g_strcmp0(a, b);
}
