/* col2im, for each element type. Each cell gathers its own entries, so a 16-bit float is summed in
 * float with no workspace. */
#include "columns/plan_exact.h"
#include "columns/walk.h"
#include "core/cells.h"
#include "core/numeric.h"
#include "spec/trusted/float_modes.h"

/* COL-SUM for each type: what holds a sum, how it starts, takes a term and is stored. */

#define SUM PP_NAME(ppi_real)
#define OPEN PP_NAME(ppi_widen)
#define CLOSE PP_NAME(ppi_narrow)
#define ADD(sum, term, in_element)                                                                 \
    ((in_element) ? OPEN(CLOSE((sum) + OPEN(term))) : (sum) + OPEN(term))

#define PP_TEMPLATE "columns/col2im.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#undef SUM
#undef OPEN
#undef CLOSE
#undef ADD

/*@ requires lowest == 0 || lowest == INT8_MIN;
    requires lowest <= a < lowest + 256 && lowest <= b < lowest + 256;
    assigns \nothing;
    ensures \result ==
      (a + b < lowest ? a + b + 256 : a + b >= lowest + 256 ? a + b - 256 : a + b); */
static int wrapped_sum(int a, int b, int lowest)
{
    return (a + b - lowest + 256) % 256 + lowest;
}

#define SUM PP_T
#define OPEN(value) (value)
#define CLOSE(sum) (sum)
#define ADD(sum, term, in_element) ((void)(in_element), (PP_T)wrapped_sum(sum, term, PP_LOWEST))

#define PP_TEMPLATE "columns/col2im.inc"
#define PP_TYPES PP_INTEGERS
#include "poolproof/typed/for_each_type.h"
