/* Trusted: the result of each of these functions depends on its argument alone, as in values.h. */
#ifndef POOLPROOF_TRUSTED_WHOLE_H
#define POOLPROOF_TRUSTED_WHOLE_H

#include "poolproof/element.h"
#include "spec/trusted/libm.h"

/*@ logic float ppi_floorf(float value) = ppi_floorf(value);
    logic float ppi_ceilf(float value) = ppi_ceilf(value);
    logic float ppi_rintf(float value) = ppi_rintf(value); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ exits \false;
    ensures pp_same_f32(\result, ppi_floorf(value)); */
float floorf(float value);

/*@ exits \false;
    ensures pp_same_f32(\result, ppi_ceilf(value)); */
float ceilf(float value);

/*@ exits \false;
    ensures pp_same_f32(\result, ppi_rintf(value)); */
float rintf(float value);

/* NOLINTEND(readability-redundant-declaration) */

#endif
