/* --repeat and --anew: cases are asked again until the last of them fails. */
#ifndef REPEAT_TRIES_H
#define REPEAT_TRIES_H

#include "judge/judge.h"

typedef struct {
    char *typed; /* or NULL */
    gboolean anew;
    int count;
} Tries;

void tries_options_add(Tries *tries, GOptionContext *context);
bool tries_read(Tries *tries, GError **error);

/* The backend, as far as trying needs it. */
typedef struct {
    void *context;
    void (*restart)(void *context);

    /* Sets the answer, if the case is one to ask, and whether that fails. False stops the tries. */
    bool (*ask)(void *context, const Case *test, bool again, Answer *answer, bool *failed);
} Trier;

/* A GArray of Answer, one for each case of the sequence: its first that failed, or else its last.
 * One without a result or a mishap stands for none. */
GArray *tries_make(const Tries *tries, const Trier *trier, const Case *sequence);

#endif
