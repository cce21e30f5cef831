/* Lemmas for roi_pool.c: writing outputs changes nothing that was said of the inputs. */
#ifndef POOLPROOF_ROI_FRAME_H
#define POOLPROOF_ROI_FRAME_H

#include "roi/maximum_logic.h"

/*@ predicate ppi_has_cell(ppi_grid g, integer n, integer c, integer h, integer w) =
      0 <= n < g.n.size && 0 <= c < g.c.size && 0 < g.d.size && 0 <= h < g.h.size &&
      0 <= w < g.w.size;
    predicate ppi_cells_kept{A, B}(ppi_roi_buffer x, ppi_grid g) =
      \forall integer n, c, h, w; ppi_has_cell(g, n, c, h, w) ==>
        pp_same_f64(ppi_roi_cell{A}(x, g, n, c, h, w), ppi_roi_cell{B}(x, g, n, c, h, w));
    predicate ppi_images_kept{A, B}(ppi_roi_boxes b) = b.separate != 0 ==>
      \forall integer r; 0 <= r < b.grid.n.size ==>
        \let i = ppi_roi_offset(b.image_grid, r, 0, 0, 0);
        \at(b.images[i], A) == \at(b.images[i], B);
    predicate ppi_boxes_kept{A, B}(ppi_roi_boxes b) =
      b.grid.c.size == (b.separate != 0 ? 4 : 5) &&
      b.grid.d.size == 1 && b.grid.h.size == 1 && b.grid.w.size == 1 &&
      ppi_cells_kept{A, B}(b.corners, b.grid) && ppi_images_kept{A, B}(b);

    lemma ppi_place_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_roi_offset_bounds: \forall ppi_grid g, integer n, c, h, w;
      ppi_fits(g) && ppi_has_cell(g, n, c, h, w) ==> 0 <= ppi_roi_offset(g, n, c, h, w) < g.length;

    lemma ppi_box_entry_kept{A, B}: \forall ppi_roi_boxes b, integer r, back;
      ppi_boxes_kept{A, B}(b) && 0 <= r < b.grid.n.size && 0 <= back < b.grid.c.size ==>
        pp_same_f64(ppi_box_entry{A}(b, r, back), ppi_box_entry{B}(b, r, back));
    lemma ppi_image_entry_kept{A, B}: \forall ppi_roi_boxes b, integer r;
      ppi_boxes_kept{A, B}(b) && 0 <= r < b.grid.n.size ==>
        pp_same_f64(ppi_image_entry{A}(b, r), ppi_image_entry{B}(b, r));
    lemma ppi_sides_kept{A, B}:
      \forall ppi_roi_side rows, columns, pp_roi roi, pp_cell input, ppi_roi_boxes b, integer r;
        ppi_boxes_kept{A, B}(b) && 0 <= r < b.grid.n.size &&
        ppi_are_sides{B}(rows, columns, roi, input, b, r) ==>
          ppi_are_sides{A}(rows, columns, roi, input, b, r);
    lemma ppi_site_kept{A, B}: \forall ppi_roi_site s, ppi_roi_plan p, pp_cell at;
      ppi_boxes_kept{A, B}(p.boxes) && 0 <= at.n && p.live <= p.boxes.grid.n.size &&
      ppi_is_site{B}(s, p, at) ==> ppi_is_site{A}(s, p, at);

    lemma ppi_patch_cell_kept{A, B}:
      \forall ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b, integer h, w;
        ppi_cells_kept{A, B}(x, g) && ppi_patch_in(b, g) && ppi_in_patch(b, h, w) ==>
          pp_same_f64(ppi_patch_cell{A}(x, g, b, h, w), ppi_patch_cell{B}(x, g, b, h, w));
    lemma ppi_drawn_kept{A, B}:
      \forall ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b, ppi_best_f64 m;
        ppi_cells_kept{A, B}(x, g) && ppi_patch_in(b, g) && ppi_drawn_from{B}(x, g, b, m) ==>
          ppi_drawn_from{A}(x, g, b, m);
    lemma ppi_ranked_kept{A, B}:
      \forall ppi_max_rule r, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b;
        ppi_cells_kept{A, B}(x, g) && ppi_patch_in(b, g) && ppi_patch_ranked{A}(r, x, g, b) ==>
          ppi_patch_ranked{B}(r, x, g, b);
    lemma ppi_patch_kept{A, B}:
      \forall ppi_max_rule r, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b, ppi_best_f64 m;
        ppi_cells_kept{A, B}(x, g) && ppi_patch_in(b, g) &&
        ppi_is_patch_maximum{B}(r, x, g, b, m) ==> ppi_is_patch_maximum{A}(r, x, g, b, m);
    lemma ppi_bin_kept{A, B}:
      \forall ppi_roi_result result, pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
              ppi_roi_site s;
        ppi_cells_kept{A, B}(x, g) && ppi_is_bin_maximum{B}(result, policy, x, g, s) ==>
          ppi_is_bin_maximum{A}(result, policy, x, g, s);

    lemma ppi_roi_maximum_kept{A, B}:
      \forall ppi_roi_result result, ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g, pp_cell at;
        ppi_cells_kept{A, B}(x, g) && ppi_boxes_kept{A, B}(p.boxes) &&
        0 <= at.n && p.live <= p.boxes.grid.n.size &&
        ppi_is_roi_maximum{B}(result, p, x, g, at) ==>
          ppi_is_roi_maximum{A}(result, p, x, g, at); */

#endif
