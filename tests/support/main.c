/* Alone in its file, so that a program may have a main of its own. */
#include "tests/support/suite.h"

int main(void)
{
    return run_tests();
}
