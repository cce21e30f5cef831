#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/caps.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "poolproof/text.h"

static const struct {
    const char *name;
    Judging *judge; /* one of these two is NULL */
    Tool *tool;
    const char *summary;
    const char *examples;
} commands[] = {
    {"run", command_run, NULL, "test a backend: generate, execute, judge, report",
     "  poolproof run --level smoke\n"
     "  poolproof run --backend onnxruntime --op MaxPool --html report.html\n"
     "  poolproof run --backend onnxruntime --max-cases 300 --results kept.jsonl --resume\n"
     "  poolproof run --profile claims.json -- ./my-backend\n"},
    {"generate", NULL, command_generate, "write cases, for a backend that is out of reach",
     "  poolproof generate --level smoke --dialect tflite --output cases.jsonl\n"
     "  poolproof generate --level smoke --format c --budget 64K --output vectors\n"},
    {"verify", command_verify, NULL, "judge results that were computed elsewhere",
     "  poolproof verify cases.jsonl results.jsonl\n"
     "  poolproof verify --junit report.xml cases.jsonl results.jsonl\n"},
    {"compare", command_compare, NULL, "list the new, fixed and unchanged findings of two reports",
     "  poolproof run --level smoke --op MaxPool --backend ref --json old.json\n"
     "  poolproof run --level smoke --op MaxPool --json - | poolproof compare old.json -\n"},
    {"audit", command_audit, NULL, "write a folder with a plugin's verdict and its coverage", NULL},
    {"eval", NULL, command_eval, "compute cases with the reference",
     "  poolproof eval cases.jsonl > results.jsonl\n"
     "  poolproof generate --level smoke --op MaxPool | poolproof eval --path fast -\n"},
    {"explain", NULL, command_explain, "show one case, its windows and its rules",
     "  poolproof explain onnx.MaxPool.float32.mixed.1\n"},
    {"host", NULL, command_host, NULL, NULL}, /* run starts it, to hold a plugin */
    {"keep", NULL, command_keep, NULL, NULL}, /* and this, to hold any backend */
};

static const char *examples_of_command;

const char *program_as_typed;

GOptionContext *options_new(const char *arguments, const char *summary, const GOptionEntry *entries)
{
    GOptionContext *context = g_option_context_new(arguments);
    g_autofree char *examples = g_strconcat("Examples:\n", examples_of_command, NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, examples);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_group(context, caps_option_group());
    return context;
}

char **parse_options(GOptionContext *context, char **argv, GError **error)
{
    g_auto(GStrv) rest = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &rest, error))
        return NULL;
    return g_strdupv(rest + 1);
}

/* False if something written to standard output was lost. */
static bool flush_output(GError **error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return fail(error, "cannot write to standard output: %s", g_strerror(errno));
}

static void print_usage(FILE *file)
{
    fputs("Usage: poolproof COMMAND [OPTION...]\n\n"
          "Tests pooling, ROI pooling, col2im and their shape inference against a proved "
          "reference.\n\n",
          file);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].summary)
            fprintf(file, "  %-10s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'poolproof COMMAND --help' gives a command's options and examples.\n"
          "Exit status: 0 conforms, 1 does not conform, 2 could not run, was interrupted or is "
          "inconclusive.\n",
          file);
}

static ExitStatus dispatch(char **argv, GError **error)
{
    if (strcmp(argv[0], "--version") == 0) {
        printf("poolproof %s\n", pp_version());
        return EXIT_CONFORMS;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[0])) {
        print_usage(stdout);
        return EXIT_CONFORMS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            g_autofree char *name = g_strconcat("poolproof ", argv[0], NULL);
            g_set_prgname(name);
            examples_of_command = commands[i].examples;
            if (commands[i].judge)
                return commands[i].judge(argv, error);
            return commands[i].tool(argv, error) ? EXIT_CONFORMS : EXIT_COULD_NOT_RUN;
        }
    }
    fail(error, "there is no command '%s'; 'poolproof --help' lists them", argv[0]);
    return EXIT_COULD_NOT_RUN;
}

/* Unlike SIG_IGN, this is not passed on to a backend. */
static void ignore(G_GNUC_UNUSED int signal_number)
{
}

int main(int argc, char **argv)
{
    /* Numbers are read and written the same way everywhere, so only the character set is taken. */
    setlocale(LC_CTYPE, "");
    /* A write past the limit on a file's size is then an error, like one to a full disk. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = ignore}, NULL);
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_COULD_NOT_RUN;
    }
    program_as_typed = argv[0];
    g_autoptr(GError) error = NULL;
    ExitStatus status = dispatch(argv + 1, &error);
    if (!error && flush_output(&error))
        return (int)status;
    g_autofree char *message = printable(error->message);
    fprintf(stderr, "poolproof: %s\n", message);
    return EXIT_COULD_NOT_RUN;
}
