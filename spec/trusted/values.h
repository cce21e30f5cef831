/* Trusted: the result of each of these functions depends on its argument alone, with all NaNs taken
 * as one. That lets a contract name the result. A logic function that is defined as itself has no
 * known value, so nothing is assumed of what the result is. */
#ifndef POOLPROOF_TRUSTED_VALUES_H
#define POOLPROOF_TRUSTED_VALUES_H

#include "poolproof/element.h"
#include "spec/trusted/bits.h"
#include "spec/trusted/libm.h"

/*@ logic integer ppi_bits_in(float value) = ppi_bits_in(value);
    logic float ppi_float_in(integer bits) = ppi_float_in(bits);
    logic double ppi_round(double value) = ppi_round(value);
    logic double ppi_floor(double value) = ppi_floor(value);
    logic double ppi_ceil(double value) = ppi_ceil(value); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ exits \false;
    ensures \result == ppi_bits_in(value); */
uint32_t ppi_bits_of_float(float value);

/*@ exits \false;
    ensures pp_same_f32(\result, ppi_float_in(bits)); */
float ppi_float_of_bits(uint32_t bits);

/*@ exits \false;
    ensures pp_same_f64(\result, ppi_round(value)); */
double round(double value);

/*@ exits \false;
    ensures pp_same_f64(\result, ppi_floor(value)); */
double floor(double value);

/*@ exits \false;
    ensures pp_same_f64(\result, ppi_ceil(value)); */
double ceil(double value);

/* NOLINTEND(readability-redundant-declaration) */

#endif
