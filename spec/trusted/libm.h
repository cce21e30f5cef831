/* Trusted: these functions of libm terminate and write no memory that we read. Some set errno,
 * which `assigns` leaves out: the library never reads it, and no buffer may hold it. Nothing is
 * assumed of their values. <math.h> would bring axioms with it. */
#ifndef POOLPROOF_TRUSTED_LIBM_H
#define POOLPROOF_TRUSTED_LIBM_H

/* NOLINTBEGIN(readability-redundant-declaration): a test may include <math.h> too. */

/*@ assigns \nothing; */
float floorf(float);

/*@ assigns \nothing; */
float ceilf(float);

/*@ assigns \nothing; */
float roundf(float);

/*@ assigns \nothing; */
double round(double);

/*@ assigns \nothing; */
double floor(double);

/*@ assigns \nothing; */
double ceil(double);

/*@ assigns \nothing; */
float rintf(float);

/*@ assigns \nothing; */
float fabsf(float);

/*@ assigns \nothing; */
double fabs(double);

/*@ assigns \nothing; */
float sqrtf(float);

/*@ assigns \nothing; */
double sqrt(double);

/*@ assigns \nothing; */
float powf(float, float);

/*@ assigns \nothing; */
double pow(double, double);

/*@ assigns \nothing; */
float fmaf(float, float, float);

/*@ assigns \nothing; */
double fma(double, double, double);

/* NOLINTEND(readability-redundant-declaration) */

#endif
