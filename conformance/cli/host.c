/* The processes that `run` starts: the host of a plugin, and the keeper of any backend. */
#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "backend/child.h"
#include "backend/plugin.h"
#include "backend/protocol.h"
#include "cli/commands.h"
#include "judge/judge.h"
#include "suite/suite.h"

/* The largest difference from the reference's first output. */
static double error_of(const Operation *operation, const Result *result)
{
    g_autoptr(Result) right = operation_run(operation, PATH_REF);
    double error = 0;
    for (int64_t cell = 0; cell < right->outputs[0]->cells; cell++)
        error = fmax(error, fabs(tensor_get(result->outputs[0], cell) -
                                 tensor_get(right->outputs[0], cell)));
    return error;
}

static bool fails(const Operation *operation, const Result *result)
{
    Verdict verdict = judge(operation, &(Answer){.result = (Result *)result}, &(Terms){0});
    return verdict_failed(&verdict);
}

/* The profile's tolerances are not known here, so of two that fail it takes the further. */
static bool is_worse(const Operation *operation, const Result *result, const Result *than)
{
    return fails(operation, result) &&
           (!fails(operation, than) || error_of(operation, result) > error_of(operation, than));
}

static json_object *answer(const Case *test, void *context)
{
    Plugin *plugin = context;
    g_auto(Answer) given = plugin_answer(plugin, test);
    if (plugin->keep_counts)
        (*plugin->keep_counts)();
    return answer_to_json(test->id, &given);
}

/* `run` says what a profile that it was given demands. Otherwise the plugin's own does, and `run`
 * reports what is wrong with that. */
static void read_demands(Plugin *plugin, json_object *own, int alignment, int may_read_past)
{
    g_autoptr(Profile) profile = own && alignment < 0 ? profile_from_json(own, NULL) : NULL;
    plugin->alignment = (size_t)(profile ? profile->alignment : MAX(alignment, 0));
    plugin->may_read_past = (size_t)(profile ? profile->may_read_past : may_read_past);
}

bool command_host(char **argv, GError **error)
{
    int alignment = -1, may_read_past = 0;
    const GOptionEntry entries[] = {
        {"alignment", 0, 0, G_OPTION_ARG_INT, &alignment, "As in a profile", "BYTES"},
        {"may-read-past", 0, 0, G_OPTION_ARG_INT, &may_read_past, "As in a profile", "BYTES"},
        {0},
    };
    g_autoptr(GOptionContext) context = options_new("LIB.so", "Holds a plugin for run.", entries);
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
    Plugin plugin = {.is_worse = is_worse};
    bool loaded = plugin_load(&plugin, paths[0], &identity, error);
    read_demands(&plugin, identity.profile, alignment, may_read_past);
    bool served = loaded && serve(&(Server){identity, answer, &plugin}, "-", answers, error);
    fclose(answers);
    case_free(plugin.loaded);
    return served;
}

bool command_keep(char **argv, GError **error)
{
    if (argv[1])
        keep(argv + 1);
    return fail(error, "keep takes a command");
}
