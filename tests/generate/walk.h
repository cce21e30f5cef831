/* What the tests that walk the suite share. */
#ifndef TESTS_GENERATE_WALK_H
#define TESTS_GENERATE_WALK_H

#include "base/json.h"
#include "dialects/registry.h"
#include "suite/suite.h"
#include "tests/support/suite.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Check logs every passing ck_assert to a file, which is too slow for a loop over cases. */
#define REQUIRE(condition, test)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s: %s", (test)->id, #condition);                                        \
    } while (0)

/* json-c takes single quotes, which spare these texts their backslashes. */
static inline Profile *profile_of(const char *text, GError **error)
{
    g_autoptr(json_object) source = json_tokener_parse(text);
    ck_assert_ptr_nonnull(source);
    return profile_from_json(source, error);
}

static inline Profile *example_profile(void)
{
    g_autofree char *path =
        g_build_filename(g_getenv("SOURCE_DIR"), "docs/examples/accelerator-profile.json", NULL);
    return profile_read_file(path, NULL);
}

typedef struct {
    CaseSuite *suite;
    uint64_t place;
    Case *rest; /* of the last sequence */
} Walk;

static inline Walk walk_start(const Selection *selection)
{
    GError *error = NULL;
    Walk walk = {.suite = suite_open(selection, &error)};
    ck_assert_msg(walk.suite, "%s", error ? error->message : "");
    return walk;
}

static inline bool walk_next(Walk *walk, Case **test)
{
    g_clear_pointer(test, case_free);
    while (!walk->rest && walk->place < suite_places(walk->suite))
        walk->rest = suite_case_at(walk->suite, walk->place++);
    *test = case_take_first(&walk->rest);
    if (!*test)
        g_clear_pointer(&walk->suite, suite_free);
    return *test;
}

/* Visits a selection's cases, and frees each. */
#define FOR_EACH_CASE(test, selection)                                                             \
    for (Walk walk = walk_start(selection); walk.suite;)                                           \
        for (Case * (test) = NULL; walk_next(&walk, &(test));)

#endif
