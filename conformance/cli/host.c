/* The processes that `run` starts: the host of a plugin, and the keeper of any backend. */
#include <errno.h>
#include <unistd.h>

#include "backend/child.h"
#include "backend/plugin.h"
#include "backend/protocol.h"
#include "cli/commands.h"

static json_object *answer(const Case *test, void *plugin)
{
    g_auto(Answer) given = plugin_answer(plugin, test);
    return answer_to_json(test->id, &given);
}

bool command_host(char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = options_new("LIB.so", "Holds a plugin for run.", NULL);
    g_auto(GStrv) paths = parse_options(context, argv, error);
    if (!paths)
        return false;
    if (g_strv_length(paths) != 1)
        return fail(error, "host takes the path of a plugin");
    /* Whatever the kernel prints goes to standard error, and at once, since it may crash next. */
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!answers || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return fail(error, "cannot set standard output aside: %s", g_strerror(errno));
    setvbuf(stdout, NULL, _IONBF, 0);

    g_auto(Identity) identity = {0};
    const pp_plugin *plugin = plugin_load(paths[0], &identity, error);
    bool served = plugin && serve(&(Server){identity, answer, (void *)plugin}, "-", answers, error);
    fclose(answers);
    return served;
}

bool command_keep(char **argv, GError **error)
{
    if (argv[1])
        keep(argv + 1);
    return fail(error, "keep takes a command");
}
