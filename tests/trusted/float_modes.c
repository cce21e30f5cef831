/* spec/trusted/float_modes.h. tests/edges/float_modes.c checks that the entry points use it. */
#include "spec/trusted/float_modes.h"

#include "tests/support/suite.h"
#include "tests/trusted/modes.h"
#include "tests/trusted/watch.h"

#if defined(__x86_64__) || defined(__aarch64__)
#define FIRST_THAT_DIFFERS 0
#else
#define FIRST_THAT_DIFFERS 1 /* the first of the other modes only flushes */
#endif

enum {
    NEAREST_WITH_SUBNORMALS = 7 /* as behaviour() numbers it */
};

LOOP_TEST(the_modes_take_hold, FIRST_THAT_DIFFERS, COUNT_OF(others))
{
    int usual = behaviour();
    set_own_modes(others[_i]);
    int changed = behaviour();
    set_own_modes(standard);
    ck_assert_int_ne(changed, usual);
}

/* How arithmetic behaves in the innermost of `depth` blocks, or -1 if leaving one changes that. */
static int behaviour_within(int depth) /* NOLINT(misc-no-recursion) */
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    if (depth == 1)
        return behaviour();
    int inner = behaviour_within(depth - 1);
    return inner == behaviour() ? inner : -1;
}

LOOP_TEST(a_block_has_the_default_modes_and_then_the_callers, 0, COUNT_OF(others))
{
    set_own_modes(others[_i]);
    int before = behaviour(), inside = behaviour_within(1), nested = behaviour_within(2);
    int after = behaviour(), rounding = fegetround();
    set_own_modes(standard);
    ck_assert_int_eq(inside, NEAREST_WITH_SUBNORMALS);
    ck_assert_int_eq(nested, NEAREST_WITH_SUBNORMALS);
    ck_assert_int_eq(after, before);
    ck_assert_int_eq(rounding, others[_i].rounding);
}

static void enter_blocks(bool in_earnest)
{
    for (int m = 0; m < COUNT_OF(others); m++) {
        set_own_modes(in_earnest ? others[m] : standard);
        behaviour_within(2);
    }
    set_own_modes(standard);
}

TEST(changing_the_modes_writes_nothing)
{
    ck_assert(!writes_memory(enter_blocks));
}
