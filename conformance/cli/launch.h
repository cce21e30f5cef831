/* The options that name a backend, and how to start the one that they name. */
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "reproduce/reproduce.h"

typedef struct {
    /* As typed. Any pointer may be NULL. */
    char *name, **adapter_options, *plugin, *log;
    char *timeout, *start_timeout;
    char **command; /* what follows "--"; not owned */

    /* Set by launch_prepare. */
    Launch launch;
    Log open_log;
} LaunchOptions;

void launch_options_add(LaunchOptions *options, GOptionContext *context);
void launch_options_clear(LaunchOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchOptions, launch_options_clear)

/* `profile` is the one that --profile names, or NULL. */
bool launch_prepare(LaunchOptions *options, const Profile *profile, GError **error);

/* Reads the value of an option. Leaves `seconds` alone if there is no text. */
bool read_seconds(const char *option, const char *text, double *seconds, GError **error);

/* False if something could not be written to the log. */
bool launch_check_log(const LaunchOptions *options, GError **error);

/* It points into `options`, and has no identity yet. */
Target launch_target(const LaunchOptions *options);

/* The caller frees each string. */

/* The words that name this backend to `run` again. */
char *launch_words(const LaunchOptions *options);

/* The same without the timeouts. */
char *launch_backend_words(const LaunchOptions *options);

/* What must stand before such a command: "POOLPROOF_PYTHON=... ", or "". */
char *launch_environment_words(const LaunchOptions *options);

#endif
