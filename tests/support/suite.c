#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/tensors.h"

static Suite *suite;

void add_test(const TTest *test, int first, int end)
{
    const char *slash = strrchr(test->file, '/');
    TCase *tests = tcase_create(test->name);
    tcase_set_tags(tests, slash ? slash + 1 : test->file);
    tcase_set_timeout(tests, 600); /* only to end a hang: no test is timed */
    tcase_add_checked_fixture(tests, NULL, free_tensors);
    tcase_add_loop_test(tests, test, first, end);
    if (!suite)
        suite = suite_create("all");
    suite_add_tcase(suite, tests);
}

int run_tests(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
