#include "cli/reproducer_files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output.h"

static bool was_written_here(const char *path, const char *name)
{
    char head[256] = {0};
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    bool marked = fread(head, 1, sizeof head - 1, file) > 0 && is_reproducer_file(name, head);
    fclose(file);
    return marked;
}

bool reproducer_files_prepare(const char *folder, GError **error)
{
    g_autofree char *probe = g_build_filename(folder, ".poolproof-XXXXXX", NULL);
    int descriptor = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp(probe) : -1;
    if (descriptor < 0)
        return fail(error, "cannot write reproducers in '%s': %s", folder, g_strerror(errno));
    close(descriptor);
    unlink(probe);

    g_autoptr(GDir) files = g_dir_open(folder, 0, error);
    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (was_written_here(path, name) && unlink(path) != 0)
            return fail(error, "%s is from an earlier run, and cannot be removed: %s", path,
                        g_strerror(errno));
    }
    return files;
}

bool reproducer_files_write(const char *folder, const GPtrArray *reproducers, GError **error)
{
    for (guint i = 0; i < reproducers->len; i++) {
        const Reproducer *reproducer = reproducers->pdata[i];
        /* Each needs those before it. */
        const NamedText files[] = {reproducer->data, reproducer->script, reproducer->markdown};
        for (size_t j = 0; j < G_N_ELEMENTS(files); j++) {
            g_autofree char *path = g_build_filename(folder, files[j].name, NULL);
            if (files[j].name && !output_write(path, files[j].text, error))
                return false;
        }
    }
    return true;
}
