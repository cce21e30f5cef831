/* What a unit test program must define; main.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Adds the program's tests, with tcase_add_test and tcase_add_loop_test. */
void add_tests(TCase *tests);

#endif
