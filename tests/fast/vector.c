/* The vector layer, which the proofs trust, on each instruction set. */
#include "tests/fast/families.h"
#include "tests/fast/reach.h"
#include "tests/support/random.h"

START_TEST(loads_and_stores_keep_to_their_elements)
{
    draw_seed(1);
    FOR_EACH_PATH(path)
    {
        PPI_PICK(path, check_vector_memory)();
    }
}
END_TEST

START_TEST(each_lane_is_as_defined)
{
    draw_seed(2);
    FOR_EACH_PATH(path)
    {
        for (int round = 0; round < thinned(2000); round++)
            PPI_PICK(path, check_vector_values)();
    }
}
END_TEST

void add_vector_tests(TCase *tests)
{
    tcase_add_test(tests, loads_and_stores_keep_to_their_elements);
    tcase_add_test(tests, each_lane_is_as_defined);
}
