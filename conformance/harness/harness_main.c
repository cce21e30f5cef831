/* For a target with a C library. On any other, call pp_harness_run with your own output. */
#include <stdio.h>

#include "harness.h"

static void put(char character)
{
    putchar(character);
    /* So that a crash loses no result before it. */
    if (character == '\n')
        fflush(stdout);
}

int main(void)
{
    pp_harness_run(put);
    return 0;
}
