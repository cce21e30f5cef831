/* FAST-EQUAL, FAST-BOUNDS and FAST-THREADS. The families are one program, so that its last test
 * knows every kernel that any of them reached. */
#include "tests/fast/reach.h"
#include "tests/support/suite.h"

START_TEST(every_kernel_was_reached)
{
    assert_every_kernel_was_reached();
}

int main(void)
{
    start_counting_reach();
    add_test(every_kernel_was_reached, 0, 1); /* here, so that it comes last */
    return run_tests();
}
