/* A forward ROI pooling, checked as the reference checks it, whatever its layout. */
#ifndef POOLPROOF_FAST_ROI_CALL_H
#define POOLPROOF_FAST_ROI_CALL_H

#include "fast/roi/roi.h"
#include "roi/site.h"

typedef struct ppi_roi_call {
    ppi_roi_plan plan;
    ppi_roi_job job;
    int64_t *indices; /* of any method, or NULL */

    /* The workspace holds the workers' scratch, then room for this many boxes and spans. */
    int64_t most_boxes, most_spans;
} ppi_roi_call;

/* Sizes the job's scratch and the tables. Returns the bytes of workspace, or -1 if the call is too
 * large for the kernels. */
int64_t ppi_size_roi_call(ppi_roi_call *call, const pp_fast *fast, int32_t path);

/* Computes every box, in batches that fit the tables. */
void ppi_run_roi_call(ppi_roi_call *call, const pp_fast *fast, int32_t path, void *workspace);

/* The reference's values for one box, in any layout. */
void ppi_roi_box_by_reference(const ppi_roi_call *call, int64_t box);

#endif
