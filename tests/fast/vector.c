/* The vector layer, which the proofs trust, on each instruction set. */
#include "tests/fast/reach.h"
#include "tests/fast/vector_layer.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

TEST(loads_and_stores_keep_to_their_elements)
{
    draw_seed(1);
    FOR_EACH_PATH (path)
        PPI_PICK(path, check_vector_memory)();
}

TEST(each_lane_is_as_defined)
{
    draw_seed(2);
    FOR_EACH_PATH (path) {
        for (int round = 0; round < thinned(2000); round++)
            PPI_PICK(path, check_vector_values)();
    }
}
