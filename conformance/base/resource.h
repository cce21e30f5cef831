/* The files that are installed with the program, found from a build tree as well. */
#ifndef BASE_RESOURCE_H
#define BASE_RESOURCE_H

#include <glib.h>

/* This program's file, or NULL if the system does not say. */
char *resource_program(void);

/* The start of a command line that runs this program again, for g_strv_builder_add. */
GStrvBuilder *resource_own_command(const char *verb);

/* `in_source` under the source tree if the program runs where it was built, otherwise `installed`
 * under its data directory. */
char *resource_path(const char *in_source, const char *installed);

/* The start of a command line that runs a module of the adapters' package, for
 * g_strv_builder_add. */
GStrvBuilder *resource_python_command(const char *module);

/* This program's environment, with the adapters on Python's path. */
char **resource_python_environment(void);

#endif
