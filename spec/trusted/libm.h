/* Trusted: these functions return and leave all memory as it was, errno included. In the default
 * modes (float_modes.h) a result depends on the arguments alone, with all NaNs taken as one.
 * Nothing else is assumed of their values. <math.h> would bring axioms with it. */
#ifndef POOLPROOF_TRUSTED_LIBM_H
#define POOLPROOF_TRUSTED_LIBM_H

#include "poolproof/element.h"

/* NOLINTBEGIN(readability-*): a test may include <math.h> too. */

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_floorf(value)); */
float floorf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_ceilf(value)); */
float ceilf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_round(value)); */
double round(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_floor(value)); */
double floor(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_ceil(value)); */
double ceil(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_rintf(value)); */
float rintf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_fabsf(value)); */
float fabsf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_fabs(value)); */
double fabs(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_fmaf(a, b, c)); */
float fmaf(float a, float b, float c);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_fma(a, b, c)); */
double fma(double a, double b, double c);

/* NOLINTEND(readability-*) */

/* Neither is true of libm's own sqrt and pow, so libm.c wraps them. */

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_sqrtf(value)); */
float ppi_sqrtf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_sqrt(value)); */
double ppi_sqrt(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_powf(base, exponent)); */
float ppi_powf(float base, float exponent);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_pow(base, exponent)); */
double ppi_pow(double base, double exponent);

#endif
