/* What each process of a backend was asked, in order, so that it can be asked again. A case takes
 * 24 bytes of memory; its id, or all of it if no id rebuilds it, goes to a temporary file. */
#ifndef FINDINGS_JOURNAL_H
#define FINDINGS_JOURNAL_H

#include "case/case.h"

typedef struct Journal Journal;

Journal *journal_new(void);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

/* Rebuilds any case of the run from its id, so that none need be stored. */
typedef Case *(*Recall)(void *source, const char *id);
void journal_recall_with(Journal *journal, Recall recall, void *source);

/* Notes each case of the run that is put to a backend. `process` is any number that tells that
 * process from all others, those that it replaces included. Threads may share a journal. */
void journal_note(Journal *journal, uint64_t process, const Case *test);

/* The cases that one process had before a given one. It lasts as long as the journal. */
typedef struct {
    Journal *journal;
    const GArray *entries;
    guint length;
} Past;

/* Its length is 0 if the case came first, or was never noted. */
Past journal_before(Journal *journal, const char *id);

/* NULL if it could not be kept. */
Case *past_case(const Past *past, guint place);

/* Whether it has that case's dialect and operator; and whether its instance too. */
bool past_has_operator(const Past *past, guint place, const Case *test);
bool past_has_instance(const Past *past, guint place, const Case *test);

#endif
