#include "spec/trusted/bits.h"

typedef union {
    float value;
    uint32_t bits;
} pun;

uint32_t ppi_bits_of_float(float value)
{
    return value != value ? PPI_QUIET_NAN : (pun){.value = value}.bits;
}

float ppi_float_of_bits(uint32_t bits)
{
    return (pun){.bits = bits}.value;
}
