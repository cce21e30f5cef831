/* The options that name a backend, and how to start the one that they name. */
#ifndef CONFORMANCE_CLI_LAUNCH_H
#define CONFORMANCE_CLI_LAUNCH_H

#include "backend/backend.h"

typedef struct {
    /* As typed. Any pointer may be NULL. */
    char *name, **adapter_options, *plugin, *log;
    char *timeout, *start_timeout;
    char **command; /* what follows "--"; not owned */

    Launch launch; /* set by launch_prepare */
} LaunchOptions;

void launch_options_add(LaunchOptions *options, GOptionContext *context);
void launch_options_clear(LaunchOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchOptions, launch_options_clear)

bool launch_prepare(LaunchOptions *options, GError **error);

/* The caller frees each string. */

/* The words that name this backend to `run` again. */
char *launch_words(const LaunchOptions *options);

/* What must stand before such a command: "POOLPROOF_PYTHON=... ", or "". */
char *launch_environment_words(const LaunchOptions *options);

#endif
