/* Cases in other forms: as C source, and as NumPy files. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "case/profile.h"
#include "report/roster.h"

#define VECTORS_MAX_BUDGET (64 << 20)

/* A sample of the cases offered that takes at most `budget` bytes of constant data, shared evenly
 * among operators and types, or among a model's layers. */
typedef struct Vectors Vectors;

/* `profile` may be NULL. The roster knows the layer of a case, and is told which are left out. */
Vectors *vectors_new(uint64_t budget, const Profile *profile, Roster *roster);
void vectors_free(Vectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vectors, vectors_free)

void vectors_offer(Vectors *vectors, const Case *test);

/* Writes vectors.c, cases.jsonl, the harness and the headers that it includes. */
bool vectors_write(const Vectors *vectors, const char *folder, GError **error);

/* Writes DIRECTORY/ID/: case.json, input_N.npy and, if `expected`, output_N.npy. */
bool npy_export_case(const char *directory, const Case *test, bool expected, GError **error);

#endif
