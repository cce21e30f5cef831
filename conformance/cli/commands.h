/* The program's commands, and what they share. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "base/json.h"

typedef enum {
    EXIT_CONFORMS = 0,
    EXIT_DOES_NOT_CONFORM = 1,
    EXIT_COULD_NOT_RUN = 2,
} ExitStatus;

/* argv[0] is the command's name. If a command sets `error`, main prints it. */
typedef ExitStatus Judging(char **argv, GError **error);
Judging command_audit, command_compare, command_run, command_verify;
/* These give no verdict: they work, or could not run. */
typedef bool Tool(char **argv, GError **error);
Tool command_eval, command_explain, command_generate, command_host, command_keep;

/* Reads the options in `argv`. Returns the other arguments, which the caller frees, or NULL. */
char **parse_options(GOptionContext *context, char **argv, GError **error);

GOptionContext *options_new(const char *arguments, const char *summary,
                            const GOptionEntry *entries);

/* For commands that a report suggests. */
extern const char *program_as_typed;

#endif
