/* Linked into the plugin whose coverage is measured. Its host calls this after each case, and only
 * then answers. So a process that crashes or is killed loses no answered case. Nor does it keep the
 * case that it died in, whose counts would be false: Clang takes a block that began to have ended.
 *
 * A process has a file of two records, which it overwrites in turn so that one is always whole. A
 * record is a raw profile between two copies of the number of cases that it holds. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Clang's runtime. With this variable defined here, it writes no file of its own at exit. */
int profile_runtime __asm__("__llvm_profile_runtime");
uint64_t profile_size(void) __asm__("__llvm_profile_get_size_for_buffer");
int profile_write(char *buffer) __asm__("__llvm_profile_write_buffer");

static void require(int condition)
{
    if (condition)
        return;
    perror("poolproof: cannot keep the counts");
    _exit(EXIT_FAILURE);
}

static int open_file(void)
{
    char path[4096];
    const char *folder = getenv("POOLPROOF_COUNTS");
    require(folder && snprintf(path, sizeof path, "%s/XXXXXX", folder) < (int)sizeof path);
    return mkstemp(path);
}

static void keep_counts(void)
{
    static uint64_t cases;
    static char *record;
    static int file;
    size_t size = profile_size() + 2 * sizeof cases;
    if (cases++ == 0) {
        record = malloc(size);
        file = open_file();
    }
    require(record && file >= 0 && profile_write(record + sizeof cases) == 0);
    memcpy(record, &cases, sizeof cases);
    memcpy(record + size - sizeof cases, &cases, sizeof cases);
    require(pwrite(file, record, size, (off_t)(cases % 2 * size)) == (ssize_t)size);
}

void (*const poolproof_keep_counts)(void) = keep_counts;
