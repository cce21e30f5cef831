#include "cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

static bool cannot_write(const char *path, GError **error)
{
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool output_is_direct(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/std") ||
           g_str_has_prefix(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* Through a link, it is the target that is replaced. */
static char *target_of(const char *path)
{
    g_autofree char *target = output_is_direct(path) ? NULL : realpath(path, NULL);
    return g_strdup(text_or(target, path));
}

char *output_part_of(const char *path)
{
    g_autofree char *target = target_of(path);
    return g_strconcat(target, ".part", NULL);
}

static bool start(Output *output, const char *path, bool continues, GError **error)
{
    *output = (Output){.path = target_of(path), .keeps_part = continues};
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        errno = *path ? EISDIR : ENOENT;
    } else if (strcmp(path, "-") == 0) {
        output->file = stdout;
    } else {
        output->part = output_is_direct(path) ? NULL : output_part_of(path);
        output->file =
            output->part ? fopen(output->part, continues ? "ae" : "we") : fopen(path, "ae");
    }
    struct stat status;
    if (output->file && output->part && stat(output->path, &status) == 0)
        fchmod(fileno(output->file), status.st_mode & 0777);
    return output->file || cannot_write(path, error);
}

bool output_open(Output *output, const char *path, GError **error)
{
    return start(output, path, false, error);
}

bool output_continue(Output *output, const char *path, GError **error)
{
    return start(output, path, true, error);
}

bool output_fail(const Output *output, GError **error)
{
    return cannot_write(output->path, error);
}

void output_leave_part(Output *output)
{
    if (!output->part || fflush(output->file) != 0)
        return;
    warn_user("what was written so far is in %s", output->part);
    g_clear_pointer(&output->part, g_free);
}

bool output_commit(Output *output, GError **error)
{
    /* Some file systems find that they are full only when the data must reach the disk. */
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (output->part && ((fsync(fileno(output->file)) != 0 && errno != EINVAL) ||
                          rename(output->part, output->path) != 0)))
        return output_fail(output, error);
    g_clear_pointer(&output->part, g_free);
    return true;
}

void output_clear(Output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->file && output->part && !output->keeps_part)
        unlink(output->part);
    g_free(output->part);
    g_free(output->path);
    *output = (Output){0};
}

bool output_check(const char *path, GError **error)
{
    g_auto(Output) output = {0};
    return output_is_direct(path) || output_open(&output, path, error);
}

void output_withdraw(const char *path)
{
    /* A link stays, and so does a file in a folder that cannot be written: those are emptied. */
    if (!output_is_direct(path) &&
        (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || unlink(path) != 0) &&
        truncate(path, 0) != 0 && errno != ENOENT)
        warn_user("%s is from an earlier run, and cannot be removed: %s", path, g_strerror(errno));
}

bool output_write(const char *path, const char *text, GError **error)
{
    g_auto(Output) output = {0};
    if (!output_open(&output, path, error))
        return false;
    fputs(text, output.file);
    return output_commit(&output, error);
}

bool same_file(const char *first, const char *second)
{
    if (!first || !second || output_is_direct(first))
        return false;
    struct stat a, b;
    if (stat(first, &a) == 0 && stat(second, &b) == 0)
        return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    g_autofree char *first_path = g_canonicalize_filename(first, NULL);
    g_autofree char *second_path = g_canonicalize_filename(second, NULL);
    return strcmp(first_path, second_path) == 0;
}
