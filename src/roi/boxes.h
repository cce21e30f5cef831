/* The list of boxes: reading and checking it. */
#ifndef POOLPROOF_ROI_BOXES_H
#define POOLPROOF_ROI_BOXES_H

#include "core/view.h"
#include "roi/geometry.h"
#include "roi/shape.h"
#include "roi/tensor.h"

typedef struct ppi_roi_boxes {
    ppi_roi_buffer corners;
    ppi_grid grid;
    bool separate; /* the image numbers are in `images`, not in a first column */
    const int64_t *images;
    ppi_grid image_grid;
} ppi_roi_boxes;

/* What the forward and backward passes share. */
typedef struct ppi_roi_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    pp_roi roi;
    pp_cell input, output;
    ppi_roi_boxes boxes;
    int64_t live; /* the boxes before the end of the list */
} ppi_roi_plan;

/*@ predicate ppi_is_list(ppi_grid g, integer rows, integer columns) =
      ppi_fits(g) && g.n.size == rows && g.c.size == columns &&
      g.d.size == 1 && g.h.size == 1 && g.w.size == 1;
    predicate ppi_roi_boxes_fit(ppi_roi_boxes b) =
      ppi_is_list(b.grid, b.grid.n.size, b.separate != 0 ? 4 : 5) &&
      (b.separate != 0 ==> ppi_is_list(b.image_grid, b.grid.n.size, 1));
    predicate ppi_roi_boxes_ok(ppi_roi_boxes b) =
      ppi_roi_boxes_fit(b) && ppi_roi_readable(b.corners, b.grid.length) &&
      (b.separate != 0 ==> pp_readable_i64(b.images, b.image_grid.length));
    predicate ppi_roi_plan_ok(ppi_roi_plan p) =
      ppi_roi_margins_ok(p.roi) && ppi_roi_planes_ok(p.input) && ppi_roi_boxes_ok(p.boxes) &&
      p.live <= p.boxes.grid.n.size == p.output.n && p.output.d == 1 &&
      p.output.c == pp_roi_divided(p.roi.channels, p.roi.group[0], p.roi.group[1], p.input.c); */

/*@ // The terms of spec/roi/calls.h, for grids and a buffer of any type.
    logic integer ppi_box_offset(ppi_grid g, integer r, integer k) =
      ppi_place(g.n, r) + ppi_place(g.c, g.c.size - 1 - k);
    logic double ppi_box_entry(ppi_roi_boxes b, integer r, integer k) =
      ppi_roi_element(b.corners, ppi_box_offset(b.grid, r, k));
    logic double ppi_image_number(ppi_roi_boxes b, integer r) = b.separate != 0
      ? (double)b.images[ppi_place(b.image_grid.n, r)] : ppi_box_entry(b, r, 4);
    logic pp_box_side ppi_rows_of(pp_roi roi, integer H, ppi_roi_boxes b, integer r) =
      pp_side(roi, b.corners.type, 0, H, ppi_box_entry(b, r, 2), ppi_box_entry(b, r, 0));
    logic pp_box_side ppi_columns_of(pp_roi roi, integer W, ppi_roi_boxes b, integer r) =
      pp_side(roi, b.corners.type, 1, W, ppi_box_entry(b, r, 3), ppi_box_entry(b, r, 1));

    predicate ppi_list_ended(integer policy, ppi_roi_boxes b, integer r) =
      \exists integer i; 0 <= i <= r && pp_ends_list(policy, ppi_image_number(b, i));
    predicate ppi_box_allowed(pp_roi roi, pp_cell input, ppi_roi_boxes b, integer r,
                              boolean gradient) =
      pp_box_allowed(roi, input.n, pp_roi_image(roi.policy.image, ppi_image_number(b, r)),
                     ppi_rows_of(roi, input.h, b, r), ppi_columns_of(roi, input.w, b, r), gradient);
    predicate ppi_boxes_allowed(pp_roi roi, pp_cell input, ppi_roi_boxes b, boolean gradient) =
      \forall integer r; 0 <= r < b.grid.n.size && !ppi_list_ended(roi.policy.image, b, r) ==>
        ppi_box_allowed(roi, input, b, r, gradient);

    // ROI-END: `live` boxes come before the end of the list.
    predicate ppi_is_live(integer policy, ppi_roi_boxes b, integer live) =
      \forall integer r; 0 <= r < b.grid.n.size ==> (ppi_list_ended(policy, b, r) <==> live <= r);

    predicate ppi_roi_lists(pp_roi_box list[], ppi_roi_plan p) = \let b = p.boxes;
      \forall integer r; 0 <= r < b.grid.n.size ==>
        pp_same_f64(list[r].x1, ppi_box_entry(b, r, 3)) &&
        pp_same_f64(list[r].y1, ppi_box_entry(b, r, 2)) &&
        pp_same_f64(list[r].x2, ppi_box_entry(b, r, 1)) &&
        pp_same_f64(list[r].y2, ppi_box_entry(b, r, 0)) &&
        list[r].image ==
          (r < p.live ? pp_roi_image(p.roi.policy.image, ppi_image_number(b, r)) : -1);

    predicate ppi_roi_inputs(double X[][][][], pp_roi_box list[], ppi_roi_plan p, ppi_roi_buffer x,
                             ppi_grid g) = ppi_roi_table(X, x, g) && ppi_roi_lists(list, p);

    // The grids and sizes are those of a call.
    logic integer ppi_images_length(ppi_roi_boxes b) = b.separate != 0 ? b.image_grid.length : 0;
    predicate ppi_boxes_show(ppi_roi_boxes b, pp_view *box_view, pp_view *image_view) =
      b.grid.n.stride == box_view->stride[0] && b.grid.c.stride == box_view->stride[1] &&
      b.grid.n.size == pp_box_count(box_view) && b.grid.c.size == box_view->shape.size[1] &&
      (b.separate != 0 <==> image_view != \null) &&
      (b.separate != 0 ==> b.image_grid.n.stride == image_view->stride[0]);
    predicate ppi_plan_shows(ppi_roi_plan p, pp_roi *roi, pp_shape *x, pp_view *box_view) =
      pp_same_roi(p.roi, *roi) && x->rank == 4 && p.input.n == x->size[0] &&
      p.input.c == x->size[1] && p.input.d == 1 && p.input.h == x->size[2] &&
      p.input.w == x->size[3] && p.output.n == pp_box_count(box_view) &&
      p.output.c == pp_roi_depth(roi, x->size[1]) && p.output.d == 1 &&
      p.output.h == pp_roi_side(roi, 0) && p.output.w == pp_roi_side(roi, 1); */

typedef struct ppi_roi_read {
    int64_t image;
    pp_box_side rows, columns;
} ppi_roi_read;

/* The image of a box that gives zeros, unless images are checked. */
#define PPI_NO_IMAGE (-1)

/*@ requires ppi_roi_boxes_ok(boxes) && 0 <= r < boxes.grid.n.size;
    assigns \nothing;
    ensures \result.rows.size == input.h && \result.columns.size == input.w;
    ensures \result.image == pp_roi_image(roi.policy.image, ppi_image_number(boxes, r));
    ensures ppi_same_side(\result.rows, ppi_rows_of(roi, input.h, boxes, r));
    ensures ppi_same_side(\result.columns, ppi_columns_of(roi, input.w, boxes, r)); */
ppi_roi_read ppi_roi_read_box(pp_roi roi, pp_cell input, ppi_roi_boxes boxes, int64_t r);

/* Checks the operation and every box. A gradient, unlike a forward pass, takes negative grids. */
/*@ requires \valid_read(roi) && \valid_read(input) && \valid_read(box_view);
    requires ppi_roi_readable(corners, box_view->length);
    requires image_view == \null || pp_input_i64(image_view, images);
    assigns \nothing;
    ensures ok: \result.status.rule == PP_OK ==>
      ppi_roi_plan_ok(\result) && ppi_is_live(roi->policy.image, \result.boxes, \result.live);
    ensures accepts: \result.status.rule == PP_OK <==> pp_legal_list(box_view, image_view) &&
      pp_roi_has_shape(*roi, input, pp_box_count(box_view)) &&
      ppi_boxes_allowed(*roi, \result.input, \result.boxes, gradient != 0);
    ensures boxes: pp_legal_list(box_view, image_view) ==> \let b = \result.boxes;
      b.grid.length == box_view->length && ppi_images_length(b) == pp_length(image_view) &&
      b.corners == corners && b.images == images && ppi_boxes_show(b, box_view, image_view);
    ensures sizes: pp_legal_list(box_view, image_view) &&
      pp_roi_has_shape(*roi, input, pp_box_count(box_view)) ==>
        ppi_plan_shows(\result, roi, input, box_view); */
ppi_roi_plan ppi_roi_plan_of(const pp_roi *roi, const pp_shape *input, const pp_view *box_view,
                             ppi_roi_buffer corners, const pp_view *image_view,
                             const int64_t *images, bool gradient);

#endif
