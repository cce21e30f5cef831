#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */

#include "tests/fast/reach.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "fast/common/dispatch.h"
#include "tests/support/suite.h"

/* Shared, since each test runs in a process of its own. */
static struct {
    int64_t calls[PPI_KERNELS][PP_PATH_NEON + 1];
} * reach;

bool is_tested(int32_t path)
{
    const char *only = getenv("ONLY_PATH");
    return pp_fast_has_path(path) && (!only || strcmp(only, pp_path_name(path)) == 0);
}

void start_counting_reach(void)
{
    reach = mmap(NULL, sizeof *reach, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reach == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
}

void note_reached(const pp_fast *fast)
{
    reach->calls[fast->kernel][fast->taken]++;
}

void assert_every_kernel_was_reached(void)
{
    int missed = 0, counts = 0;
    for (int32_t kernel = PPI_KERNEL_REFERENCE + 1; kernel < PPI_KERNELS; kernel++) {
        printf("%-28s", pp_fast_kernel_name(kernel));
        FOR_EACH_PATH (path) {
            printf("  %s %6lld", pp_path_name(path), (long long)reach->calls[kernel][path]);
            missed += reach->calls[kernel][path] == 0;
            counts++;
        }
        printf("\n");
    }
    fflush(stdout);
    ck_assert_msg(counts > 0, "this processor lacks the path that ONLY_PATH names");
    ck_assert_msg(missed == 0, "%d of the counts of calls above are 0", missed);
}
