/* Which box, image and channel an output of an ROI operator reads (spec/roi.md). */
#ifndef POOLPROOF_ROI_BOXES_LOGIC_H
#define POOLPROOF_ROI_BOXES_LOGIC_H

#include "core/sealed.h"
#include "roi/boxes.h"
#include "roi/geometry_logic.h"
#include "roi/tensor_logic.h"

/* Means just its argument, which the solver reads only to prove another claim of this form. */
#define PPI_WRAPPED(...) (\forall integer key; !ppi_unseals(key) || (__VA_ARGS__))

/*@ // Counted from the end of box `r`: y2, x2, y1, x1, and perhaps the image.
    logic double ppi_box_entry(ppi_roi_boxes b, integer r, integer back) =
      ppi_roi_cell(b.corners, b.grid, r, b.grid.c.size - 1 - back, 0, 0);
    logic double ppi_image_entry(ppi_roi_boxes b, integer r) = b.separate != 0
      ? (double)b.images[ppi_roi_offset(b.image_grid, r, 0, 0, 0)] : ppi_box_entry(b, r, 4);

    // ROI-IMAGE. An image of -1 gives zeros, and one of -2 is refused.
    predicate ppi_is_image(integer policy, double entry, integer image) =
      policy == PP_ROI_IMAGE_IGNORED ? image == 0
      : policy == PP_ROI_IMAGE_SKIPS_BOX
        ? (\eq_double(entry, (double)-1) ? image == -1 : image == 0)
      : policy == PP_ROI_IMAGE_CHECKED && pp_truncates_f64(entry, -2, INT64_MAX, -1) ? image == -2
      : pp_truncates_f64(entry, -2, INT64_MAX, image);

    // ROI-END: `live` boxes come before the end of the list.
    predicate ppi_ends_list(integer policy, ppi_roi_boxes b, integer r) =
      policy == PP_ROI_IMAGE_ENDS_LIST && ppi_is_image(policy, ppi_image_entry(b, r), -1);
    predicate ppi_is_live(integer policy, ppi_roi_boxes b, integer live) = PPI_WRAPPED(
      0 <= live && (live == b.grid.n.size || ppi_ends_list(policy, b, live)) &&
      \forall integer r; 0 <= r < live ==> !ppi_ends_list(policy, b, r));

    predicate ppi_are_sides(ppi_roi_side rows, ppi_roi_side columns, pp_roi roi, pp_cell input,
                            ppi_roi_boxes b, integer r) =
      ppi_side_is(rows, roi, b.corners.type, 0, input.h,
                  ppi_box_entry(b, r, 2), ppi_box_entry(b, r, 0)) &&
      ppi_side_is(columns, roi, b.corners.type, 1, input.w,
                  ppi_box_entry(b, r, 3), ppi_box_entry(b, r, 1));

    // i size + j, or -1 if that or an operand is no size.
    logic integer ppi_row_major(integer i, integer size, integer j) =
      0 <= i && 0 <= size && 0 <= j && i * size + j <= INT64_MAX ? i * size + j : -1;
    // ROI-CHANNELS
    logic integer ppi_input_channel(pp_roi roi, integer c, integer py, integer px) =
      roi.channels == PP_ROI_CHANNELS_PER_BIN
        ? ppi_row_major(ppi_row_major(c, roi.group[0], py), roi.group[1], px) : c;

    // Outputs in the margins and past the end of the list read no image.
    predicate ppi_is_site(ppi_roi_site s, ppi_roi_plan p, pp_cell at) =
      \let py = at.h - p.roi.margin[0];
      \let px = at.w - p.roi.margin[1];
      0 <= py < p.roi.pooled[0] && 0 <= px < p.roi.pooled[1] && at.n < p.live
        ? s.row_bin == py && s.column_bin == px &&
          ppi_is_image(p.roi.policy.image, ppi_image_entry(p.boxes, at.n), s.plane.n) &&
          s.plane.c == ppi_input_channel(p.roi, at.c, py, px) &&
          s.plane.d == 0 && s.plane.h == 0 && s.plane.w == 0 &&
          ppi_are_sides(s.rows, s.columns, p.roi, p.input, p.boxes, at.n)
        : s.plane.n == -1;

    // The plan is that of this call. A solver pairs up all the addresses that it reads, so it is
    // shown only the fields that callers need. ppi_Exact_roi gives identity, as in pp_same_f64.
    type ppi_exact_roi = ppi_Exact_roi(pp_roi);
    predicate ppi_is_copy(pp_roi copy, pp_roi *roi) =
      PPI_GOAL_ONLY(ppi_Exact_roi(copy) == ppi_Exact_roi(*roi));
    logic integer ppi_images_length(ppi_roi_boxes b) = b.separate != 0 ? b.image_grid.length : 0;
    predicate ppi_box_grids_for(ppi_roi_boxes b, pp_view *box_view, pp_view *image_view) =
      PPI_GOAL_ONLY(ppi_grid_is(b.grid, box_view) && (b.separate != 0 <==> image_view != \null) &&
                    (b.separate != 0 ==> ppi_grid_is(b.image_grid, image_view)));
    predicate ppi_boxes_for(ppi_roi_boxes b, pp_view *box_view, pp_view *image_view,
                            int64_t *images) =
      ppi_box_grids_for(b, box_view, image_view) && b.grid.length == box_view->length &&
      b.images == images && ppi_images_length(b) == pp_length(image_view);
    predicate ppi_roi_plan_for(ppi_roi_plan p, pp_roi *roi, pp_view *box_view, pp_view *image_view,
                               int64_t *images) =
      ppi_is_copy(p.roi, roi) && p.roi.method == roi->method &&
      ppi_boxes_for(p.boxes, box_view, image_view, images) &&
      ppi_is_live(p.roi.policy.image, p.boxes, p.live); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract in roi_boxes.h. */

/*@ ensures exact: \result.status.rule == PP_OK ==> \result.boxes.corners == corners &&
      ppi_roi_plan_for(\result, roi, box_view, image_view, images); */
ppi_roi_plan ppi_roi_plan_of(const pp_roi *roi, const pp_shape *input, const pp_view *box_view,
                             ppi_roi_buffer corners, const pp_view *image_view,
                             const int64_t *images, bool gradient);

/*@ ensures exact: ppi_is_site(\result, plan, at); */
ppi_roi_site ppi_roi_site_of(ppi_roi_plan plan, pp_cell at);

/* NOLINTEND(readability-redundant-declaration) */

#endif
