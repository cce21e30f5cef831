/* Cases as C source, for a device that has neither files nor a connection. */
#ifndef EXPORT_VECTORS_H
#define EXPORT_VECTORS_H

#include "case/case.h"

#define VECTORS_MAX_BUDGET (64 << 20)

/* A sample of the cases offered that takes at most `budget` bytes of constant data, shared evenly
 * among operators and types. */
typedef struct Vectors Vectors;

Vectors *vectors_new(uint64_t budget);
void vectors_free(Vectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vectors, vectors_free)

void vectors_offer(Vectors *vectors, const Case *test);

/* Writes vectors.c, cases.jsonl, the harness and the headers that it includes. */
bool vectors_write(const Vectors *vectors, const char *folder, GError **error);

#endif
