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

/*@ predicate ppi_roi_boxes_ok(ppi_roi_boxes b) =
      ppi_roi_tensor(b.corners, b.grid) && b.grid.c.size == (b.separate != 0 ? 4 : 5) &&
      b.grid.d.size == 1 && b.grid.h.size == 1 && b.grid.w.size == 1 &&
      (b.separate != 0 ==>
        ppi_fits(b.image_grid) && pp_readable_i64(b.images, b.image_grid.length) &&
        b.image_grid.n.size == b.grid.n.size && b.image_grid.c.size == 1 &&
        b.image_grid.d.size == 1 && b.image_grid.h.size == 1 && b.image_grid.w.size == 1);
    predicate ppi_roi_plan_ok(ppi_roi_plan p) =
      ppi_roi_margins_ok(p.roi) && ppi_roi_planes_ok(p.input) && ppi_roi_boxes_ok(p.boxes) &&
      p.live <= p.boxes.grid.n.size;

    predicate ppi_roi_site_in(ppi_roi_site s, ppi_grid g) =
      ppi_inside(g, s.plane) && s.rows.size == g.h.size && s.columns.size == g.w.size; */

/* Checks the operation and every box. A gradient, unlike a forward pass, takes negative grids. */
/*@ requires \valid_read(roi) && \valid_read(input) && \valid_read(box_view);
    requires ppi_roi_readable(corners, box_view->length);
    requires image_view == \null || pp_input_i64(image_view, images);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_roi_plan_ok(\result); */
ppi_roi_plan ppi_roi_plan_of(const pp_roi *roi, const pp_shape *input, const pp_view *box_view,
                             ppi_roi_buffer corners, const pp_view *image_view,
                             const int64_t *images, bool gradient);

/* The boxes are read again here, and an output may have overwritten them since they were checked.
 * So nothing is promised of the plane: test it with ppi_holds. */
/*@ requires ppi_roi_plan_ok(plan) && 0 <= at.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing;
    ensures \result.rows.size == plan.input.h && \result.columns.size == plan.input.w; */
ppi_roi_site ppi_roi_site_of(ppi_roi_plan plan, pp_cell at);

/* ALIGN-DIVISOR */
/*@ assigns \nothing; */
double ppi_roi_divisor(int32_t empty_grid, ppi_roi_grid rows, ppi_roi_grid columns);

/* A value for each of a sample's four cells. */
typedef struct ppi_roi_quad {
    double top_left, top_right, bottom_left, bottom_right;
} ppi_roi_quad;

/* ALIGN-WEIGHTS, in a ppi_roi_type. */
/*@ assigns \nothing; */
ppi_roi_quad ppi_roi_weights(int32_t type, double down, double across);

#endif
