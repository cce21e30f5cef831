#ifndef PP_T
#include "roi/plan.h"

/*@ lemma box_offsets: \forall ppi_roi_boxes b, pp_view *box_view, *image_view, integer r, k;
      ppi_boxes_show(b, box_view, image_view) ==>
        ppi_box_offset(b.grid, r, k) == pp_box_offset(box_view, r, k);
    lemma image_offsets: \forall ppi_roi_boxes b, pp_view *box_view, *image_view, integer r;
      ppi_boxes_show(b, box_view, image_view) && b.separate != 0 ==>
        ppi_place(b.image_grid.n, r) == pp_image_offset(image_view, r); */

#define PP_TEMPLATE "roi/plan.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

#define LIST box_view, boxes, image_view, images

/*@ // The plan's boxes are the call's.
    predicate PP_NAME(reads_list)(ppi_roi_boxes b, pp_view *box_view, PP_T *boxes,
                                  pp_view *image_view, int64_t *images) =
      b.corners.type == PP_TYPE && b.grid.n.size == pp_box_count(box_view) &&
      (\forall integer r, k;
        pp_same_f64(ppi_box_entry(b, r, k), PP_NAME(pp_box_entry)(box_view, boxes, r, k))) &&
      \forall integer r; pp_same_f64(ppi_image_number(b, r), PP_NAME(pp_image_number)(LIST, r));
    predicate PP_NAME(ends_alike)(integer policy, ppi_roi_boxes b, pp_view *box_view, PP_T *boxes,
                                  pp_view *image_view, int64_t *images) =
      \forall integer r; ppi_list_ended(policy, b, r) <==> PP_NAME(pp_list_ended)(policy, LIST, r);

    lemma PP_NAME(same_end): \forall integer policy, ppi_roi_boxes b, pp_view *box_view,
        *image_view, PP_T *boxes, int64_t *images;
      PP_NAME(reads_list)(b, LIST) ==> PP_NAME(ends_alike)(policy, b, LIST);
    lemma PP_NAME(same_verdict): \forall pp_roi roi, pp_cell x, ppi_roi_boxes b, pp_view *box_view,
        *image_view, PP_T *boxes, int64_t *images, boolean gradient;
      PP_NAME(reads_list)(b, LIST) && PP_NAME(ends_alike)(roi.policy.image, b, LIST) ==>
        (ppi_boxes_allowed(roi, x, b, gradient) <==>
         PP_NAME(pp_boxes_allowed)(roi, x.n, x.h, x.w, LIST, gradient)); */

ppi_roi_plan PP_NAME(ppi_roi_plan_of)(const pp_roi *roi, const pp_shape *input,
                                      const pp_view *box_view, const PP_T *boxes,
                                      const pp_view *image_view, const int64_t *images,
                                      bool gradient)
{
    const ppi_roi_plan plan =
        ppi_roi_plan_of(roi, input, box_view, PPI_ROI_BUFFER(boxes), image_view, images, gradient);
    //@ assert read: pp_legal_list(box_view, image_view) ==> PP_NAME(reads_list)(plan.boxes, LIST);
    /*@ assert ended: pp_legal_list(box_view, image_view) ==>
          PP_NAME(ends_alike)(roi->policy.image, plan.boxes, LIST); */
    return plan;
}

#undef LIST

#endif
