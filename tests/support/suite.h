/* Check's tests, which add themselves to the program's suite before main runs it.
 * CK_RUN_CASE=name runs one test alone, and CK_INCLUDE_TAGS=roi.c those of one file. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* The body that follows runs once for each _i in [first, end). */
#define LOOP_TEST(name, first, end)                                                                \
    static const TTest *name; /* NOLINT(bugprone-macro-parentheses) */                             \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        add_test(name, first, end);                                                                \
    }                                                                                              \
    START_TEST(name)

#define TEST(name) LOOP_TEST(name, 0, 1)

void add_test(const TTest *test, int first, int end);

/* Returns the program's exit status. */
int run_tests(void);

#endif
