/* FAST-EQUAL, FAST-BOUNDS and FAST-THREADS. The families are one program, so that its last test
 * knows every kernel that any of them reached. */
#include <stdlib.h>

#include "tests/fast/families.h"
#include "tests/fast/reach.h"

START_TEST(every_kernel_was_reached)
{
    assert_every_kernel_was_reached();
}
END_TEST

static TCase *new_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 600); /* only to end a hang: no test is timed */
    suite_add_tcase(suite, tests);
    return tests;
}

int main(void)
{
    start_counting_reach();
    Suite *suite = suite_create("fast");
#define FAMILY(name) add_##name##_tests(new_case(suite, #name));
#include "tests/fast/families.def"
    tcase_add_test(new_case(suite, "reach"), every_kernel_was_reached);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
