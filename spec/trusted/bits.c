#include "spec/trusted/bits.h"

/* Volatile, so that where these functions are inlined, the arithmetic between two casts stays
 * between the changes of mode in float_modes.c. */
typedef volatile union {
    float value;
    uint32_t bits;
} pun;

/* On a microcontroller the call would take more flash than the body. */
__attribute__((always_inline)) inline uint32_t ppi_bits_of_float(float value)
{
    pun cast = {.value = value};
    uint32_t bits = cast.bits;
    /* A comparison of floats would link a routine where they are in software. */
    return (bits & 0x7fffffffU) > 0x7f800000U ? PPI_QUIET_NAN : bits;
}

float ppi_float_of_bits(uint32_t bits)
{
    pun cast = {.bits = bits};
    return cast.value;
}
