/* What each process of a backend was asked, in order, so that it can be asked again. A case takes
 * 16 bytes of memory; its id, or all of it if no id rebuilds it, goes to a spool. */
#ifndef REPEAT_JOURNAL_H
#define REPEAT_JOURNAL_H

#include "case/case.h"

/* A hash of a case's id. */
uint64_t order_of(const char *id);

typedef struct Journal Journal;

Journal *journal_new(void);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

/* Rebuilds any case of the run from its id, so that none need be stored. */
typedef Case *(*Recall)(void *source, const char *id);
void journal_recall_with(Journal *journal, Recall recall, void *source);

/* Notes each case of the run that is put to a backend. `process` is any number that tells that
 * process from all others, those that it replaces included. Threads may share a journal for this. */
void journal_note(Journal *journal, uint64_t process, const Case *test);

/* The cases of one process, up to a given one, whose place is `length`. */
typedef struct {
    const Journal *journal; /* NULL if that case was never noted */
    const GArray *entries;
    guint length;
} Past;

/* Up to the last time that it was asked. `journal` may be NULL. */
Past journal_before(Journal *journal, uint64_t order);

/* NULL if it was not kept. */
Case *past_case(const Past *past, guint place);

/* Whether the case at that place has the operator of the given one; and its instance too. */
bool past_shares_operator(const Past *past, guint place);
bool past_shares_instance(const Past *past, guint place);

bool past_has_instance(const Past *past);

/* Whether the case before the given one has its operator, and its instance or its first shape. */
bool past_follows_its_like(const Past *past);

#endif
