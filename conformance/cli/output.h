/* A file that takes its name only once it is whole. Until then it is NAME.part. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    char *path;
    char *part;      /* NULL where the path is written directly */
    bool keeps_part; /* even if it is never committed */
} Output;

/* Whether a path is standard output ("-"), a device or a pipe. */
bool output_is_direct(const char *path);

/* The name of its NAME.part, which the caller frees. */
char *output_part_of(const char *path);

bool output_open(Output *output, const char *path, GError **error);
/* Appends to NAME.part, which is then never removed. The path must not be direct. */
bool output_continue(Output *output, const char *path, GError **error);
bool output_commit(Output *output, GError **error);

/* For after a write that failed and set errno. Returns false. */
bool output_fail(const Output *output, GError **error);

/* Leaves what was written as NAME.part, and says so. */
void output_leave_part(Output *output);

/* Removes what was not committed. Accepts {0}. */
void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

/* Fails if `path` could not be written, without writing it. */
bool output_check(const char *path, GError **error);

/* Removes what an earlier run wrote there, so that it cannot pass for this run's. */
void output_withdraw(const char *path);

/* Writes a whole file. */
bool output_write(const char *path, const char *text, GError **error);

/* Whether two paths name one regular file. Either may be NULL. */
bool same_file(const char *first, const char *second);

#endif
