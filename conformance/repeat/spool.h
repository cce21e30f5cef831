/* Texts that are seldom read again. Beyond the first megabyte they go to a temporary file. */
#ifndef REPEAT_SPOOL_H
#define REPEAT_SPOOL_H

#include <glib.h>
#include <stdint.h>

/* The caller serialises calls. */
typedef struct Spool Spool;

Spool *spool_new(void);
void spool_free(Spool *spool);

/* Where a text is; 0 for one that was not kept, since the disk is full or 4 GiB are in use. */
typedef uint32_t Ticket;

Ticket spool_put(Spool *spool, const char *text);

/* The caller frees it. NULL if it was not kept, or cannot be read. */
char *spool_get(const Spool *spool, Ticket ticket);

#endif
