/* Where the bins and samples of a box fall, one axis at a time. Coordinates stay floating-point
 * until one last conversion, which clamps: so these functions are safe for any box at all, and
 * ppi_roi_side_rule says only which boxes have a meaning. */
#ifndef POOLPROOF_ROI_GEOMETRY_H
#define POOLPROOF_ROI_GEOMETRY_H

#include <stdbool.h>

#include "poolproof/roi.h"
#include "roi/rounding.h"

/* A box along one axis. */
typedef struct ppi_roi_side {
    int32_t type; /* the ppi_roi_type of coordinates */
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
      0 <= s.low < size && 0 <= s.high < size; */

/* `element` is the ppi_roi_type of the tensors. */
/*@ requires 0 <= axis <= 1;
    assigns \nothing;
    ensures \result.size == size; */
ppi_roi_side ppi_roi_side_of(pp_roi roi, int32_t element, int32_t axis, int64_t size, double begin,
                             double end);

/* The rule that the side breaks, or PP_OK. */
/*@ requires 1 <= side.size;
    assigns \nothing; */
int32_t ppi_roi_side_rule(pp_roi roi, ppi_roi_side side);

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures 0 <= \result.first <= \result.end <= side.size; */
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
