/* Where the bins and samples of a box fall, one axis at a time. Coordinates stay floating-point
 * until one last conversion, which clamps: so these functions are safe for any box at all, and
 * ppi_roi_side_rule says only which boxes have a meaning. */
#ifndef POOLPROOF_ROI_GEOMETRY_H
#define POOLPROOF_ROI_GEOMETRY_H

#include <stdbool.h>

#include "poolproof/roi.h"

/* ROI code computes every type in double and rounds after each operation, so that it is written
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
#define PPI_ROI_REAL(type) ((type) == PP_F64 ? PP_F64 : PP_F32)

/* A box along one axis. */
typedef struct ppi_roi_side {
    int32_t type; /* of coordinates */
    int64_t size, pooled, parts;
    double begin, end, scale;
} ppi_roi_side;

/* Cells first to end - 1. */
typedef struct ppi_roi_bin {
    int64_t first, end;
} ppi_roi_bin;

/* The samples of one bin of an aligned box. The count is negative if the box is inverted. */
typedef struct ppi_roi_grid {
    int32_t type;
    int64_t size, count;
    double start, length;
} ppi_roi_grid;

/* As pp_roi_tap. */
typedef struct ppi_roi_sample {
    bool inside;
    int64_t low, high;
    double fraction, position;
} ppi_roi_sample;

/*@ predicate ppi_roi_sample_in(ppi_roi_sample s, integer size) =
      0 <= s.low < size && 0 <= s.high < size;

    predicate ppi_has_edges(pp_roi_policy policy, ppi_roi_side s, integer p, integer lo,
                            integer hi) =
      pp_edges(policy, s.type, s.size, s.pooled, s.scale, s.begin, s.end, p, lo, hi);
    // `s` holds the T, I, P, S, u1 and u2 of pp_bin. Said so, it shows a caller no arithmetic.
    predicate ppi_side_is(ppi_roi_side s, pp_roi roi, integer element, integer axis, integer I,
                          double u1, double u2) =
      \forall integer p, lo, hi; ppi_has_edges(roi.policy, s, p, lo, hi) ==>
        pp_bin(roi, element, axis, I, u1, u2, p, lo, hi); */

/* `element` is the type of the tensors. */
/*@ requires 0 <= axis <= 1;
    assigns \nothing;
    ensures \result.size == size;
    ensures ROI_PRECISION: ppi_side_is(\result, roi, element, axis, size, begin, end); */
ppi_roi_side ppi_roi_side_of(pp_roi roi, int32_t element, int32_t axis, int64_t size, double begin,
                             double end);

/* The rule that the side breaks, or PP_OK. */
/*@ requires 1 <= side.size;
    assigns \nothing; */
int32_t ppi_roi_side_rule(pp_roi roi, ppi_roi_side side);

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures 0 <= \result.first <= \result.end <= side.size;
    ensures BIN_EDGES: ppi_has_edges(policy, side, bin, \result.first, \result.end); */
ppi_roi_bin ppi_roi_bin_of(pp_roi_policy policy, ppi_roi_side side, int64_t bin);

/*@ assigns \nothing;
    ensures \result.size == side.size; */
ppi_roi_grid ppi_roi_grid_of(pp_roi roi, ppi_roi_side side, int64_t bin);

/*@ requires 1 <= grid.size;
    assigns \nothing;
    ensures ppi_roi_sample_in(\result, grid.size); */
ppi_roi_sample ppi_roi_grid_sample(ppi_roi_grid grid, int64_t sample);

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures ppi_roi_sample_in(\result, side.size); */
ppi_roi_sample ppi_roi_bilinear_sample(pp_roi_policy policy, ppi_roi_side side, int64_t bin,
                                       int64_t part);

#define PPI_ROI_HAS_BINS(roi) ((roi).method == PP_ROI_MAX || (roi).method == PP_ROI_AVERAGE)

#endif
