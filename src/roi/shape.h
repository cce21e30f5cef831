/* Validation and output sizes for regions of interest. */
#ifndef POOLPROOF_ROI_SHAPE_H
#define POOLPROOF_ROI_SHAPE_H

#include "core/grid.h"
#include "core/status.h"
#include "poolproof/roi.h"

#define PPI_ROI_RANK 4

typedef struct ppi_roi_sizes {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    pp_cell input, output;
} ppi_roi_sizes;

/*@ predicate ppi_roi_margins_ok(pp_roi roi) = 0 <= roi.margin[0] && 0 <= roi.margin[1];
    predicate ppi_roi_planes_ok(pp_cell input) =
      0 <= input.c && input.d == 1 && 1 <= input.h && 1 <= input.w; */

/*@ requires \valid_read(input);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_roi_has_shape(roi, input, boxes);
    ensures input: \result.status.rule == PP_OK ==> \let x = \result.input;
      x.n == input->size[0] && x.c == input->size[1] &&
      x.h == input->size[2] && x.w == input->size[3];
    ensures \result.status.rule == PP_OK ==>
      ppi_roi_margins_ok(roi) && ppi_roi_planes_ok(\result.input) && \result.output.n == boxes;
    ensures ROI_SHAPE: \result.status.rule == PP_OK ==>
      \result.output.c ==
        pp_roi_divided(roi.channels, roi.group[0], roi.group[1], input->size[1]) &&
      \result.output.d == 1 && \result.output.h == roi.pooled[0] + 2 * roi.margin[0] &&
      \result.output.w == roi.pooled[1] + 2 * roi.margin[1]; */
ppi_roi_sizes ppi_roi_infer(pp_roi roi, const pp_shape *input, int64_t boxes);

#endif
