#include "base/memory.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>

/* The number that follows `label` in a file of the kernel's; `otherwise` if there is none. */
static double number_in(const char *path, const char *label, double otherwise)
{
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    char *end = NULL;
    double number = found ? g_ascii_strtod(found + strlen(label), &end) : 0;
    return found && end != found + strlen(label) ? number : otherwise;
}

static double available_bytes(void)
{
    double machine = 1024 * number_in("/proc/meminfo", "MemAvailable:", INFINITY);
    double container = fmin(number_in("/sys/fs/cgroup/memory.max", "", INFINITY) -
                                number_in("/sys/fs/cgroup/memory.stat", "anon ", 0),
                            number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", INFINITY));
    struct rlimit space;
    bool limited = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
    double process =
        limited ? (double)space.rlim_cur - 1024 * number_in("/proc/self/status", "VmSize:", 0)
                : INFINITY;
    return fmin(fmin(machine, container), fmin(process, (double)G_MAXSSIZE));
}

char *memory_shortage(double bytes)
{
    double available = available_bytes();
    if (bytes <= available)
        return NULL;
    return g_strdup_printf("it needs %.1f GiB of memory, and %.1f GiB is available",
                           ldexp(bytes, -30), ldexp(fmax(available, 0), -30));
}
