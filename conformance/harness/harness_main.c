/* For a target with a C library. On any other, call the harness with your own output.
 * An argument is the number of the case to start from. */
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

static void put(char character)
{
    putchar(character);
    /* So that a crash loses neither a result nor the name of the case that is running. */
    if (character == '\n' || character == '}')
        fflush(stdout);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    unsigned long first = argc == 2 ? strtoul(argv[1], &end, 10) : 1;
    if (end && (*end || first < 1 || first > INT32_MAX)) {
        fputs("the argument must be the number of a case, from 1\n", stderr);
        return 2;
    }
    pp_harness_run_from(put, (uint32_t)first);
    return 0;
}
