/* The list of boxes: checking it, and finding what one output reads. */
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

/* What one output reads. */
typedef struct ppi_roi_site {
    pp_cell plane; /* its first cell; outside the input if the output reads nothing */
    ppi_roi_side rows, columns;
    int64_t row_bin, column_bin;
} ppi_roi_site;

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
      p.live <= p.boxes.grid.n.size == p.output.n;
    predicate ppi_roi_site_in(ppi_roi_site s, ppi_grid g) =
      ppi_inside(g, s.plane) && s.rows.size == g.h.size && s.columns.size == g.w.size; */

/*@ // The terms of spec/roi.h, for grids and a buffer of any type.
    logic integer ppi_box_offset(ppi_grid g, integer r, integer k) =
      ppi_place(g.n, r) + ppi_place(g.c, g.c.size - 1 - k);
    logic double ppi_box_entry(ppi_roi_boxes b, integer r, integer k) =
      ppi_roi_element(b.corners, ppi_box_offset(b.grid, r, k));
    logic double ppi_image_number(ppi_roi_boxes b, integer r) = b.separate != 0
      ? (double)b.images[ppi_place(b.image_grid.n, r)] : ppi_box_entry(b, r, 4);

    // ROI-END: `live` boxes come before the end of the list.
    predicate ppi_is_live(integer policy, ppi_roi_boxes b, integer live) =
      0 <= live && (live == b.grid.n.size || pp_ends_list(policy, ppi_image_number(b, live))) &&
      \forall integer r; 0 <= r < live ==> !pp_ends_list(policy, ppi_image_number(b, r));

    predicate ppi_are_sides(ppi_roi_side rows, ppi_roi_side columns, pp_roi roi, pp_cell input,
                            ppi_roi_boxes b, integer r) =
      ppi_side_is(rows, roi, b.corners.type, 0, input.h,
                  ppi_box_entry(b, r, 2), ppi_box_entry(b, r, 0)) &&
      ppi_side_is(columns, roi, b.corners.type, 1, input.w,
                  ppi_box_entry(b, r, 3), ppi_box_entry(b, r, 1));
    predicate ppi_is_site(ppi_roi_site s, ppi_roi_plan p, pp_cell o) =
      pp_in_margin(p.roi, o) || o.n >= p.live ? s.plane.n == -1
      : s.row_bin == pp_py(p.roi, o) && s.column_bin == pp_px(p.roi, o) &&
        pp_roi_image(p.roi.policy.image, ppi_image_number(p.boxes, o.n), s.plane.n) &&
        s.plane.c == pp_roi_channel(p.roi, o.c, s.row_bin, s.column_bin) &&
        s.plane.d == 0 && s.plane.h == 0 && s.plane.w == 0 &&
        ppi_are_sides(s.rows, s.columns, p.roi, p.input, p.boxes, o.n);

    // The grids are those of a call's views.
    logic integer ppi_images_length(ppi_roi_boxes b) = b.separate != 0 ? b.image_grid.length : 0;
    predicate ppi_boxes_show(ppi_roi_boxes b, pp_view *box_view, pp_view *image_view) =
      b.grid.n.stride == box_view->stride[0] && b.grid.c.stride == box_view->stride[1] &&
      b.grid.c.size == box_view->shape.size[1] && (b.separate != 0 <==> image_view != \null) &&
      (b.separate != 0 ==> b.image_grid.n.stride == image_view->stride[0]);

    // For identity, as in pp_same_f64.
    type ppi_exact_roi = ppi_Exact_roi(pp_roi); */

/* Checks the operation and every box. A gradient, unlike a forward pass, takes negative grids. */
/*@ requires \valid_read(roi) && \valid_read(input) && \valid_read(box_view);
    requires ppi_roi_readable(corners, box_view->length);
    requires image_view == \null || pp_input_i64(image_view, images);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_roi_plan_ok(\result);
    ensures forward: \result.status.rule == PP_OK && !gradient ==> \let b = \result.boxes;
      ppi_Exact_roi(\result.roi) == ppi_Exact_roi(*roi) && \result.roi.method == roi->method &&
      b.grid.length == box_view->length && ppi_images_length(b) == pp_length(image_view) &&
      b.corners == corners && b.images == images && ppi_boxes_show(b, box_view, image_view) &&
      ppi_is_live(\result.roi.policy.image, b, \result.live); */
ppi_roi_plan ppi_roi_plan_of(const pp_roi *roi, const pp_shape *input, const pp_view *box_view,
                             ppi_roi_buffer corners, const pp_view *image_view,
                             const int64_t *images, bool gradient);

/* The boxes are read again here, and an output may have overwritten them since they were checked.
 * So nothing is promised of the plane: test it with ppi_holds. */
/*@ requires ppi_roi_plan_ok(plan) && 0 <= at.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing;
    ensures \result.rows.size == plan.input.h && \result.columns.size == plan.input.w;
    ensures site: ppi_is_site(\result, plan, at); */
ppi_roi_site ppi_roi_site_of(ppi_roi_plan plan, pp_cell at);

/* ALIGN-DIVISOR */
/*@ assigns \nothing; */
double ppi_roi_divisor(int32_t empty_grid, ppi_roi_grid rows, ppi_roi_grid columns);

/* A value for each of a sample's four cells. */
typedef struct ppi_roi_quad {
    double top_left, top_right, bottom_left, bottom_right;
} ppi_roi_quad;

/* ALIGN-WEIGHTS, in a float type. */
/*@ assigns \nothing; */
ppi_roi_quad ppi_roi_weights(int32_t type, double down, double across);

#endif
