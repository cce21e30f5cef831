/* What a backend's message says, apart from the addresses, paths and code that it quotes. */
#ifndef DIAGNOSIS_MESSAGE_H
#define DIAGNOSIS_MESSAGE_H

#include <glib.h>

/* The message's sentences, on one line and short enough to read. The caller frees it. */
char *message_gist(const char *message);

/* The distinct words of those sentences, sorted, without the operator's name. */
GStrv message_words(const char *message, const char *op);

/* The share of the words of either that both have. */
double words_likeness(GStrv a, GStrv b);

/* Eight hexadecimal digits and a NUL. Waiver files store both kinds. */
typedef char MessageDigest[9];

/* Of its words. */
void message_digest(const char *message, const char *op, MessageDigest digest);

/* Of all its letters, but for addresses and a text to leave out. */
void message_letters_digest(const char *message, const char *left_out, MessageDigest digest);

/* The first line of a crash's output that tells of a failed check, or NULL. The caller frees it. */
char *message_failed_check(const char *detail);

/* "SIGSEGV" or "exit-3", from how a child was said to end; NULL if it does not say. Interned. */
const char *message_ending(const char *detail);

#endif
