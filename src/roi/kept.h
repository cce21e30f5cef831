/* That the arrays of a claim still hold a call's inputs after a write elsewhere. Only the files
 * that need the lemmas include this, since every goal pays for them. */
#ifndef POOLPROOF_ROI_KEPT_H
#define POOLPROOF_ROI_KEPT_H

#include "core/offsets.h"
#include "roi/boxes.h"

/*@ predicate ppi_roi_kept{Before, After}(ppi_roi_buffer b, integer length) =
      \forall integer i; 0 <= i < length ==>
        pp_same_f64(ppi_roi_element{Before}(b, i), ppi_roi_element{After}(b, i));
    predicate ppi_buffers_kept{Before, After}(ppi_roi_boxes b, ppi_roi_buffer x, ppi_grid g) =
      ppi_roi_kept{Before, After}(x, g.length) &&
      ppi_roi_kept{Before, After}(b.corners, b.grid.length) &&
      pp_unchanged_i64{Before, After}(b.images, ppi_images_length(b));

    predicate ppi_boxes_stay{Before, After}(ppi_roi_boxes b) =
      (\forall integer r, k; 0 <= r < b.grid.n.size && 0 <= k < b.grid.c.size ==>
        pp_same_f64(ppi_box_entry{Before}(b, r, k), ppi_box_entry{After}(b, r, k))) &&
      \forall integer r; 0 <= r < b.grid.n.size ==>
        pp_same_f64(ppi_image_number{Before}(b, r), ppi_image_number{After}(b, r));
    predicate ppi_inputs_stay{Before, After}(ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g) =
      ppi_boxes_stay{Before, After}(p.boxes) && \forall double X[][][][], pp_roi_box list[];
        ppi_roi_inputs{Before}(X, list, p, x, g) ==> ppi_roi_inputs{After}(X, list, p, x, g);

    lemma ppi_box_bounds: \forall ppi_roi_boxes b, integer r, k;
      ppi_roi_boxes_fit(b) && 0 <= r < b.grid.n.size && 0 <= k < b.grid.c.size ==>
        0 <= ppi_box_offset(b.grid, r, k) < b.grid.length;
    lemma ppi_image_bounds: \forall ppi_roi_boxes b, integer r;
      ppi_roi_boxes_fit(b) && 0 <= r < b.grid.n.size && b.separate != 0 ==>
        0 <= ppi_place(b.image_grid.n, r) < b.image_grid.length;
    lemma ppi_boxes_kept{Before, After}: \forall ppi_roi_boxes b, ppi_roi_buffer x, ppi_grid g;
      ppi_roi_boxes_fit(b) && ppi_buffers_kept{Before, After}(b, x, g) ==>
        ppi_boxes_stay{Before, After}(b);
    lemma ppi_inputs_kept{Before, After}: \forall ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g;
      ppi_roi_boxes_fit(p.boxes) && ppi_fits(g) &&
      ppi_buffers_kept{Before, After}(p.boxes, x, g) ==> ppi_inputs_stay{Before, After}(p, x, g); */

#endif
