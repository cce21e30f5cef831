/* The kernels of blocks.h for the instruction set PPI_ISA, over the layer PPI_VECTOR_LAYER. */
#include "spec/trusted/vector.h"

/* The running maximum after one more tap (MAX-TIE, MAX-NAN). */
/*@ assigns \nothing; */
static ppi_vector_f32 larger_f32(ppi_max_rule rule, ppi_vector_f32 tap, ppi_vector_f32 best)
{
    ppi_mask takes =
        rule.tie == PP_TIE_LAST ? ppi_vector_at_least(tap, best) : ppi_vector_above(tap, best);
    ppi_mask tap_is_nan = ppi_vector_is_nan(tap);
    ppi_mask best_is_nan = ppi_vector_is_nan(best);
    if (rule.nan == PP_NAN_FIRST_WINS)
        takes = ppi_vector_or(takes, ppi_vector_and_not(tap_is_nan, best_is_nan));
    else if (rule.nan == PP_NAN_LAST_WINS)
        takes = ppi_vector_or(takes, tap_is_nan);
    else if (rule.nan == PP_NAN_LOSES)
        takes = ppi_vector_or(takes, ppi_vector_and_not(best_is_nan, tap_is_nan));
    else if (rule.nan == PP_NAN_RESETS)
        takes = ppi_vector_or(takes, ppi_vector_or(tap_is_nan, best_is_nan));
    return ppi_vector_select(takes, tap, best);
}

/* Equal bytes are the same byte, so no rule changes their maximum. */
#define larger_i8(rule, tap, best) ppi_vector_max_i8(tap, best)
#define larger_u8(rule, tap, best) ppi_vector_max_u8(tap, best)

#define PP_TEMPLATE "fast/blocks_typed.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
