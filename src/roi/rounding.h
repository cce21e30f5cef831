/* ROI code computes every type in double and rounds after each operation, so that it is written
 * and proved once. A double has more than twice a float's bits, plus two, which makes a rounded
 * sum, difference, product or quotient the very one that float arithmetic gives. */
#ifndef POOLPROOF_ROI_ROUNDING_H
#define POOLPROOF_ROI_ROUNDING_H

#include "poolproof/element.h"

/* Named so that PP_NAME(PPI_ROI) is a template's own type. */
enum ppi_roi_type {
    PPI_ROI_f32,
    PPI_ROI_f64,
    PPI_ROI_f16,
    PPI_ROI_bf16,
    PPI_ROI_i8, /* nothing is rounded to these two */
    PPI_ROI_u8,
};

/*@ assigns \nothing; */
static inline double ppi_rounded(int32_t type, double value)
{
    if (type == PPI_ROI_f64)
        return value;
    float single = (float)value;
    if (type == PPI_ROI_f32)
        return single;
    return type == PPI_ROI_f16 ? pp_float_from_f16(pp_f16_from_float(single))
                               : pp_float_from_bf16(pp_bf16_from_float(single));
}

/* The type in which the values of an element type are computed (TYPE-HALF). */
#define PPI_ROI_REAL(type) ((type) == PPI_ROI_f64 ? PPI_ROI_f64 : PPI_ROI_f32)

#endif
