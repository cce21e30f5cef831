/* Trusted: the two bit casts. The prover models neither a union nor memcpy soundly, so it is told
 * only that they write nothing, and that the result depends on the argument alone. */
#ifndef POOLPROOF_TRUSTED_BITS_H
#define POOLPROOF_TRUSTED_BITS_H

#include "poolproof/element.h"

#define PPI_QUIET_NAN 0x7fc00000U

/* Every NaN gives PPI_QUIET_NAN. The provers have only one NaN, so this would be false of a
 * function that told two apart. */
/*@ assigns \nothing;
    exits \false;
    ensures \result == pp_bits_in(value); */
uint32_t ppi_bits_of_float(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_float_in(bits)); */
float ppi_float_of_bits(uint32_t bits);

#endif
