/* Which entry of the columns pairs with which cell of the image (COL-LAYOUT):
 *
 *     col[n, c T + j, o]   and   image[n, c, o s - b + j d]
 */
#ifndef POOLPROOF_COLUMNS_WALK_LOGIC_H
#define POOLPROOF_COLUMNS_WALK_LOGIC_H

#include "columns/digits.h"
#include "columns/plan.h"

/* One tap of one window, along one axis. */
typedef struct ppi_touch {
    int64_t tap, window;
} ppi_touch;

/*@ logic integer ppi_cell_under(ppi_slide a, integer tap, integer window) =
      ppi_times(window, a.stride) - a.pad + ppi_times(tap, a.dilation);
    predicate ppi_touch_in(ppi_slide a, ppi_touch t) =
      0 <= t.tap < a.kernel && 0 <= t.window < a.windows;

    logic integer ppi_row(ppi_columns_plan p, integer channel, integer d, integer h, integer w) =
      ppi_number(channel, d, h, w, p.d.kernel, p.h.kernel, p.w.kernel);
    logic integer ppi_column(ppi_columns_plan p, integer d, integer h, integer w) =
      ppi_number(0, d, h, w, p.d.windows, p.h.windows, p.w.windows);

    // From an entry to its cell. `source` is the cell's offset, or -1 outside the image.

    logic integer ppi_image_offset(ppi_grid g, integer n, integer c,
                                   integer d, integer h, integer w) =
      0 <= d < g.d.size && 0 <= h < g.h.size && 0 <= w < g.w.size
        ? ppi_place(g.n, n) + ppi_place(g.c, c) +
          ppi_place(g.d, d) + ppi_place(g.h, h) + ppi_place(g.w, w)
        : -1;
    predicate ppi_pairs(ppi_columns_plan p, pp_cell entry, integer channel,
                        ppi_touch d, ppi_touch h, ppi_touch w, integer source) =
      0 <= channel < p.image.c.size &&
      ppi_touch_in(p.d, d) && ppi_touch_in(p.h, h) && ppi_touch_in(p.w, w) &&
      entry.c == ppi_row(p, channel, d.tap, h.tap, w.tap) &&
      entry.w == ppi_column(p, d.window, h.window, w.window) &&
      source == ppi_image_offset(p.image, entry.n, channel, ppi_cell_under(p.d, d.tap, d.window),
        ppi_cell_under(p.h, h.tap, h.window), ppi_cell_under(p.w, w.tap, w.window));
    predicate ppi_is_source(ppi_columns_plan p, pp_cell entry, integer source) =
      \exists integer channel, ppi_touch d, h, w; ppi_pairs(p, entry, channel, d, h, w, source);

    // From a cell to its entries. A tap is over the cell in one window at most.

    logic integer ppi_window_over(ppi_slide a, integer cell, integer tap) =
      (cell + a.pad - ppi_times(tap, a.dilation)) / a.stride;
    logic boolean ppi_is_over(ppi_slide a, integer cell, integer tap) =
      \let window = ppi_window_over(a, cell, tap);
      0 <= window < a.windows && ppi_cell_under(a, tap, window) == cell;
    // The last of the taps below `end` that is over the cell, or -1.
    logic integer ppi_last_over(ppi_slide a, integer cell, integer end) =
      end <= 0 ? -1 : ppi_is_over(a, cell, end - 1) ? end - 1 : ppi_last_over(a, cell, end - 1);

    // The offset of the entry in which tap (d, h, w) is over cell `at`.
    logic integer ppi_entry_offset(ppi_columns_plan p, pp_cell at,
                                   integer d, integer h, integer w) =
      ppi_place(p.col.n, at.n) + ppi_place(p.col.c, ppi_row(p, at.c, d, h, w)) +
      ppi_place(p.col.w, ppi_column(p, ppi_window_over(p.d, at.d, d),
        ppi_window_over(p.h, at.h, h), ppi_window_over(p.w, at.w, w))); */

#endif
