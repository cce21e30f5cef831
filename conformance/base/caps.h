/* The program's limits on input, which options may change. docs/limits.md states them. */
#ifndef BASE_CAPS_H
#define BASE_CAPS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CAP_LINE,    /* bytes of a line, or of an object that spans several */
    CAP_NESTING, /* lists and objects inside one another */
    CAP_TENSOR,  /* bytes of one tensor's values */
    CAP_WORK,    /* taps that one case reads */
    CAP_COUNT,
} Cap;

int64_t cap(Cap which);

/* Not once threads have started. */
void cap_set(Cap which, int64_t value);

/* "256 MiB (--max-tensor)", for a message; the caller frees it. */
char *cap_text(Cap which);

/* While this is on, the calling thread sees the defaults: the suite must not vary with options. */
void caps_use_defaults(bool on);

/* While this is on, the calling thread sees no limits: for tensors that never leave the process. */
void caps_lift(bool on);

GOptionGroup *caps_option_group(void);

/* The options that give another poolproof the same limits; the caller frees them. */
char **caps_words(void);

/* "4096", "64K", "2M", "1G" or "2^34", from 1 to `highest`. */
bool amount_from_text(const char *text, int64_t highest, int64_t *amount);

#endif
