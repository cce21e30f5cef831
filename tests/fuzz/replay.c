/* Stands in for libFuzzer: gives a target the files named, or else its seeds in the source tree. */
#include <stdio.h>

#include "tests/fuzz/target.h"

static void replay(const char *path)
{
    g_autofree char *contents = NULL;
    size_t size = 0;
    printf("%s\n", path);
    fflush(stdout);
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    /* Without the NUL that GLib adds, which would hide a read past the end. */
    g_autofree uint8_t *data = g_memdup2(contents, size);
    LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv)
{
    int count = argc - 1;
    for (int i = 1; i < argc; i++)
        replay(argv[i]);
    g_autofree char *target = g_path_get_basename(argv[0]);
    g_autofree char *folder =
        g_strconcat(g_getenv("SOURCE_DIR"), "/tests/fuzz/seeds/", target, NULL);
    g_autoptr(GDir) seeds = count == 0 && folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; seeds && (name = g_dir_read_name(seeds)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        replay(path);
    }
    return count == 0;
}
