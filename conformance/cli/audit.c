/* `audit` drives compilers and writes pages, which poolproof.audit does in Python. That reads the
 * options, and comes back to this program's `run` for the verdict. */
#include <errno.h>
#include <unistd.h>

#include "base/containers.h"
#include "base/error.h"
#include "base/resource.h"
#include "cli/commands.h"

ExitStatus command_audit(char **argv, GError **error)
{
    g_autofree char *program = resource_program();
    g_autoptr(GStrvBuilder) words = resource_python_command("poolproof.audit");
    g_strv_builder_add(words, program ? program : program_as_typed);
    add_taken(words, resource_path("include", "harness"));
    add_taken(words, resource_path("spec", "spec"));
    g_strv_builder_addv(words, (const char **)argv + 1);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(GStrv) environment = resource_python_environment();
    execvpe(command[0], command, environment);
    fail(error, "audit needs Python 3.11 or later, as python3 or in POOLPROOF_PYTHON: %s: %s",
         command[0], g_strerror(errno));
    return EXIT_COULD_NOT_RUN;
}
