/* A call's plan, in the terms of its public contract. */
#ifndef POOLPROOF_ROI_PLAN_H
#define POOLPROOF_ROI_PLAN_H

#include "roi/boxes.h"

#define PP_TEMPLATE "roi/plan.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ requires \valid_read(roi) && \valid_read(input) && PP_NAME(pp_input)(box_view, boxes);
    requires image_view == \null || pp_input_i64(image_view, images);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      PP_NAME(pp_roi_allowed)(roi, input, box_view, boxes, image_view, images, gradient != 0);
    ensures ok: \result.status.rule == PP_OK ==>
      ppi_roi_plan_ok(\result) && ppi_plan_shows(\result, roi, input, box_view);
    ensures buffers: \result.status.rule == PP_OK ==> \let b = \result.boxes;
      b.corners.type == PP_TYPE && b.corners.PP_SUFFIX == boxes && b.images == images &&
      b.grid.length == box_view->length && ppi_images_length(b) == pp_length(image_view);
    ensures list: \result.status.rule == PP_OK ==> \forall pp_roi_box list[];
      PP_NAME(pp_lists)(list, roi->policy.image, box_view, boxes, image_view, images) ==>
        ppi_roi_lists(list, \result); */
ppi_roi_plan PP_NAME(ppi_roi_plan_of)(const pp_roi *roi, const pp_shape *input,
                                      const pp_view *box_view, const PP_T *boxes,
                                      const pp_view *image_view, const int64_t *images,
                                      bool gradient);

#endif
