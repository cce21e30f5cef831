#include "tests/exhaustive/sweep.h"

#include <stdbool.h>
#include <stdlib.h>

#include "tests/support/random.h"
#include "tests/support/suite.h"

static bool has_factor(int64_t number)
{
    for (int64_t factor = 2; factor * factor <= number; factor++)
        if (number % factor == 0)
            return true;
    return false;
}

sweep plan_sweep(int64_t count, int64_t sample)
{
    const char *share = getenv("SWEEP_SHARE");
    sweep plan = {0, 1 + (count - 1) / thinned(sample)};
    if (share) {
        char *rest = NULL;
        plan.first = strtoll(share, &rest, 10);
        plan.step = *rest == '/' ? strtoll(rest + 1, NULL, 10) : 0;
        ck_assert_msg(0 <= plan.first && plan.first < plan.step, "SWEEP_SHARE is not k/n");
        return plan;
    }
    while (plan.step == 2 || has_factor(plan.step))
        plan.step++;
    return plan;
}
