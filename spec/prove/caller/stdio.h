/* Stands in for <stdio.h> in a caller's proof: printing returns, and writes nothing that the program
 * reads. Formats are not checked, so %n must not be used; the compiler's -Wformat checks the rest. */
#ifndef POOLPROOF_CALLER_STDIO_H
#define POOLPROOF_CALLER_STDIO_H

#include <stddef.h>

typedef struct pp_file FILE;
extern FILE *const stdout, *const stderr;

/*@ assigns \nothing;
    exits \false; */
int printf(const char *format, ...);

/*@ assigns \nothing;
    exits \false; */
int fprintf(FILE *file, const char *format, ...);

/*@ assigns \nothing;
    exits \false; */
int puts(const char *text);

#endif
