/* Trusted: these functions of libm terminate and write no memory that we read. Some set errno,
 * which `assigns` leaves out: the library never reads it, and no buffer may hold it. Where a
 * contract names the result, it depends on the argument alone, with all NaNs taken as one. Nothing
 * else is assumed of their values. <math.h> would bring axioms with it. */
#ifndef POOLPROOF_TRUSTED_LIBM_H
#define POOLPROOF_TRUSTED_LIBM_H

#include "poolproof/element.h"

/* NOLINTBEGIN(readability-redundant-declaration): a test may include <math.h> too. */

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
    ensures pp_same_f32(\result, pp_sqrtf(value)); */
float sqrtf(float value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_sqrt(value)); */
double sqrt(double value);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_powf(base, exponent)); */
float powf(float base, float exponent);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_pow(base, exponent)); */
double pow(double base, double exponent);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f32(\result, pp_fmaf(a, b, c)); */
float fmaf(float a, float b, float c);

/*@ assigns \nothing;
    exits \false;
    ensures pp_same_f64(\result, pp_fma(a, b, c)); */
double fma(double a, double b, double c);

/* NOLINTEND(readability-redundant-declaration) */

#endif
