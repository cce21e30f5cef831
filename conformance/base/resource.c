#include "base/resource.h"

char *resource_program(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

char *resource_path(const char *in_source, const char *installed)
{
    g_autofree char *program = resource_program();
    if (program) {
        /* Beside the program first, so that an installation can be moved. */
        g_autofree char *folder = g_path_get_dirname(program);
        g_autofree char *data = g_canonicalize_filename("../share/" PACKAGE_TARNAME, folder);
        g_autofree char *beside = g_build_filename(data, installed, NULL);
        if (g_str_has_prefix(program, BUILD_DIR "/") && !g_str_has_suffix(folder, "/bin"))
            return g_build_filename(SOURCE_DIR, in_source, NULL);
        if (g_file_test(beside, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&beside);
    }
    return g_build_filename(DATA_DIR, installed, NULL);
}

GStrvBuilder *resource_own_command(const char *verb)
{
    g_autofree char *program = resource_program();
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add(command, program ? program : PACKAGE_TARNAME);
    g_strv_builder_add(command, verb);
    return command;
}

GStrvBuilder *resource_python_command(const char *module)
{
    const char *python = g_getenv("POOLPROOF_PYTHON");
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add(command, python && *python ? python : "python3");
    /* -B: the package may lie in a tree that is not ours to write to.
     * -P: a file in the working directory, such as a plugin re.so, must not pass for a module. */
    g_strv_builder_add(command, "-BPm");
    g_strv_builder_add(command, module);
    return command;
}

char **resource_python_environment(void)
{
    g_autofree char *adapters = resource_path("conformance/python", "python");
    const char *inherited = g_getenv("PYTHONPATH");
    g_autofree char *path = g_strjoin(":", adapters, inherited, NULL);
    return g_environ_setenv(g_get_environ(), "PYTHONPATH", path, TRUE);
}
