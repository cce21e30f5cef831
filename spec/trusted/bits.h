/* Trusted: the two bit casts. The prover models neither a union nor memcpy soundly, so it is told
 * only that they write nothing. */
#ifndef POOLPROOF_TRUSTED_BITS_H
#define POOLPROOF_TRUSTED_BITS_H

#include <stdint.h>

/*@ assigns \nothing; */
uint32_t ppi_bits_of_float(float value);

/*@ assigns \nothing; */
float ppi_float_of_bits(uint32_t bits);

#endif
