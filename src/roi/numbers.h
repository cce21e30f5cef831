/* The arithmetic of the ROI code, as spec/roi/numbers.h states it. */
#ifndef POOLPROOF_ROI_NUMBERS_H
#define POOLPROOF_ROI_NUMBERS_H

#include <stdbool.h>

#include "poolproof/roi.h"

/* This code computes every type in double and rounds after each operation, so that it is written
 * and proved once. A double has more than twice a float's bits, plus two, which makes a rounded
 * sum, difference, product or quotient the very one that float arithmetic gives. A type is named
 * by its bit, such as PP_F32. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_as(type, value)); */
static inline double ppi_rounded(int32_t type, double value)
{
    if (type == PP_F64)
        return value;
    float single = (float)value;
    if (type == PP_F32)
        return single;
    return type == PP_F16 ? pp_float_from_f16(pp_f16_from_float(single))
                          : pp_float_from_bf16(pp_bf16_from_float(single));
}

/* The type in which the values of an element type are computed (TYPE-HALF). */
/*@ assigns \nothing;
    ensures \result == pp_value_type(element); */
int32_t ppi_roi_value_type(int32_t element);

/* Keeps NaN. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_at_least(value, least)); */
double ppi_roi_at_least(double value, double least);

/*@ assigns \nothing;
    ensures \result <==> \is_finite(value); */
bool ppi_roi_is_finite(double value);

/*@ requires low <= high;
    assigns \nothing;
    ensures low <= \result <= high && \result == pp_whole(value, low, high); */
int64_t ppi_roi_whole(double value, int64_t low, int64_t high);

/* The comparisons, in the form that a claim's functions use. */

/*@ assigns \nothing;
    ensures \result <==> pp_less(a, b); */
bool ppi_roi_less(double a, double b);

/*@ assigns \nothing;
    ensures \result <==> pp_equal(a, b); */
bool ppi_roi_equal(double a, double b);

/*@ assigns \nothing;
    ensures \result <==> pp_at_most(low, value) && pp_at_most(value, high); */
bool ppi_roi_within(double value, double low, double high);

/* Whether `value` becomes the running maximum. */
/*@ assigns \nothing;
    ensures \result <==> pp_roi_takes(policy, first != 0, value, maximum);
    ensures \result <==> (first && policy.start == PP_START_FIRST_TAP) ||
                         pp_replaces_f64(policy.nan, policy.tie, value, maximum); */
bool ppi_roi_takes(pp_roi_policy policy, bool first, double value, double maximum);

/* ROI-LONG */
/*@ assigns \nothing;
    ensures \result == pp_sum_type(element, terms); */
int32_t ppi_roi_sum_type(int32_t element, double terms);

/*@ assigns \nothing;
    ensures \result == pp_row_major(i, size, j); */
int64_t ppi_roi_row_major(int64_t i, int64_t size, int64_t j);

/* The lowest finite float32, from which a maximum may start. */
#define PPI_BIN_START (-0x1.fffffep127)

#endif
