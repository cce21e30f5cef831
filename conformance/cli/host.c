/* The backend process that `run --plugin` starts. */
#include <errno.h>
#include <unistd.h>

#include "backend/plugin.h"
#include "backend/serve.h"
#include "cli/commands.h"

static json_object *answer(const Case *test, void *plugin)
{
    g_auto(Answer) given = plugin_answer(plugin, test);
    return answer_to_json(test->id, &given);
}

static bool host(char **argv, GError **error)
{
    if (g_strv_length(argv) != 2)
        return fail(error, "host takes the path of a plugin");
    /* Whatever the kernel prints goes to standard error, and at once, since it may crash next. */
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!answers || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return fail(error, "cannot set standard output aside: %s", g_strerror(errno));
    setvbuf(stdout, NULL, _IONBF, 0);

    g_auto(Identity) identity = {0};
    const pp_plugin *plugin = plugin_load(argv[1], &identity, error);
    bool served = plugin && serve(&(Server){identity, answer, (void *)plugin}, "-", answers, error);
    fclose(answers);
    return served;
}

ExitStatus command_host(char **argv, GError **error)
{
    return host(argv, error) ? EXIT_CONFORMS : EXIT_COULD_NOT_RUN;
}
