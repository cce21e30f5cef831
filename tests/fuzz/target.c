#include "tests/fuzz/target.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/caps.h"

const char *file_holding(const uint8_t *data, size_t size)
{
    static int file = -1;
    static char path[32];
    if (file < 0)
        file = memfd_create("input", 0);
    g_assert_cmpint(ftruncate(file, 0), ==, 0);
    g_assert_cmpint(pwrite(file, data, size, 0), ==, (ssize_t)size);
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return path;
}

void assert_located(const GError *error, const char *path, const uint8_t *data, size_t size)
{
    guint64 lines = 1;
    for (size_t at = 0; at < size; at++)
        lines += data[at] == '\n';
    g_assert_true(g_str_has_prefix(error->message, path));
    char *end = NULL;
    guint64 line = g_ascii_strtoull(error->message + strlen(path) + 1, &end, 10);
    g_assert_true(1 <= line && line <= lines && g_str_has_prefix(end, ": ") && end[2]);
}

void lower_the_limits(void)
{
    cap_set(CAP_LINE, 1 << 20);
    cap_set(CAP_TENSOR, 1 << 13);
    cap_set(CAP_WORK, 1 << 17);
}
