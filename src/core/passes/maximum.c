#include "core/passes/maximum.h"

/*@ assigns \nothing;
    ensures \result == ppi_half_magnitude(a); */
static int32_t half_magnitude(uint16_t a)
{
    return a < 0x8000 ? a : a - 0x8000;
}

/*@ assigns \nothing;
    ensures \result == ppi_half_rank(a); */
static int32_t half_rank(uint16_t a)
{
    return a < 0x8000 ? a : 0x8000 - a;
}

/* The C twins of ppi_nan and, for two numbers, of ppi_above. */
#define is_nan_f32(a) ((a) != (a))
#define is_nan_f64(a) ((a) != (a))
#define is_nan_f16(a) (half_magnitude(a) > 0x7c00)
#define is_nan_bf16(a) (half_magnitude(a) > 0x7f80)
#define is_nan_i8(a) false
#define is_nan_u8(a) false

#define above_f32(a, b) ((a) > (b))
#define above_f64(a, b) ((a) > (b))
#define above_f16(a, b) (half_rank(a) > half_rank(b))
#define above_bf16(a, b) (half_rank(a) > half_rank(b))
#define above_i8(a, b) ((a) > (b))
#define above_u8(a, b) ((a) > (b))

/* MAX-NAN, where the tap or the running maximum is NaN. */
/*@ assigns \nothing;
    ensures \result <==> (policy == PP_NAN_FIRST_WINS && !maximum_is_nan) ||
      (policy == PP_NAN_LAST_WINS && value_is_nan) || (policy == PP_NAN_LOSES && !value_is_nan) ||
      policy == PP_NAN_RESETS; */
static bool nan_replaces(int32_t policy, bool value_is_nan, bool maximum_is_nan)
{
    switch (policy) {
    case PP_NAN_FIRST_WINS:
        return !maximum_is_nan;
    case PP_NAN_LAST_WINS:
        return value_is_nan;
    case PP_NAN_LOSES:
        return !value_is_nan;
    default:
        return policy == PP_NAN_RESETS;
    }
}

#define PP_TEMPLATE "core/passes/maximum.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
