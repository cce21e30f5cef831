/* The value of one output, for every method and element type. */
#ifndef POOLPROOF_ROI_VALUES_H
#define POOLPROOF_ROI_VALUES_H

#include "roi/boxes.h"

typedef struct ppi_roi_result {
    double value; /* rounded to PPI_ROI_REAL; for 8 bits, whole quanta from the zero point */
    int64_t index;
} ppi_roi_result;

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_tensor(x, g) && ppi_has_sizes(g, plan.input);
    requires 0 <= at.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing; */
ppi_roi_result ppi_roi_output(ppi_roi_plan plan, ppi_roi_buffer x, ppi_grid g, pp_cell at);

#endif
