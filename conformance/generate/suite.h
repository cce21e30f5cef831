/* The suite: a stream of cases that is a pure function of suite version, level and seed. */
#ifndef GENERATE_SUITE_H
#define GENERATE_SUITE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "case/case.h"
#include "generate/profile.h"

/* Raised whenever an id comes to stand for another case. */
#define SUITE_VERSION 1

/* Each level holds the one before it. */
enum suite_level {
    LEVEL_SMOKE,
    LEVEL_STANDARD,
    LEVEL_FULL,
};

const char *suite_level_name(enum suite_level level);
bool suite_level_from_name(const char *name, enum suite_level *level, GError **error);

/* Which cases are wanted. The lists end in NULL; a NULL list selects everything. */
struct selection {
    const char *const *dialects, *const *ops, *const *dtypes;
    enum suite_level level;
    uint64_t seed;
    unsigned shard, shards;        /* part `shard` of `shards`, counted from 1; 0 and 0 for all */
    const struct profile *profile; /* or NULL */
};

/* Reads "I/N" into the selection. */
bool selection_set_shard(struct selection *selection, const char *text, GError **error);

struct suite;

/* Fails on a name that the suite does not know and on a selection that leaves no case. What the
 * selection points to must outlive the suite. */
struct suite *suite_open(const struct selection *selection, GError **error);
void suite_free(struct suite *suite);

/* The selection is a row of places. A few hold no case: one that would be undefined, say. */
uint64_t suite_places(const struct suite *suite);

/* The case at a place, which the caller frees, or NULL. Threads may share a suite. */
struct test_case *suite_case_at(const struct suite *suite, uint64_t place);

/* Rebuilds a case. An id holds all that it takes, its seed and a profile's limits included. */
struct test_case *suite_case_by_id(const char *id, GError **error);

/* Cases with the shapes and attributes of a layer, such as one taken from a user's network. Its
 * inputs that have no values are filled, in a different way for each variant. NULL if that
 * variant does not apply to the layer. */
#define LAYER_VARIANTS 8
struct test_case *suite_case_like(const struct test_case *layer, unsigned variant, uint64_t seed);

#endif
