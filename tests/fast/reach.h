/* Which kernels the tests have compared with the reference, and on which instruction sets. */
#ifndef TESTS_FAST_REACH_H
#define TESTS_FAST_REACH_H

#include "poolproof/fast.h"

/* Whether this processor has the path, and $ONLY_PATH, if it is set, is its name. */
bool is_tested(int32_t path);

/* Runs the statement that follows with each tested pp_path but the reference. */
#define FOR_EACH_PATH(path)                                                                        \
    for (int32_t path = PP_PATH_PORTABLE; pp_path_name(path); (path)++)                            \
        if (is_tested(path))

/* Before any test is forked. */
void start_counting_reach(void);

/* After a call whose result was checked. run_trial does it for its own. */
void note_reached(const pp_fast *fast);

void assert_every_kernel_was_reached(void);

#endif
