/* Along one axis: from a tap of a window to the cell that it touches, and back (COL-LAYOUT). */
#ifndef POOLPROOF_COLUMNS_TOUCH_H
#define POOLPROOF_COLUMNS_TOUCH_H

#include "columns/axis.h"
#include "core/arithmetic.h"

/* One tap of one window. */
typedef struct ppi_touch {
    int64_t tap, window;
} ppi_touch;

/*@ predicate ppi_touch_in(ppi_slide a, ppi_touch t) =
      0 <= t.tap < a.kernel && 0 <= t.window < a.windows;
    logic integer ppi_cell_under(ppi_slide a, integer tap, integer window) =
      ppi_times(window, a.stride) - a.pad + ppi_times(tap, a.dilation);
    logic integer ppi_window_over(ppi_slide a, integer cell, integer tap) =
      pp_over(cell, tap, a.stride, a.dilation, a.pad, a.windows);
    predicate ppi_touches(ppi_slide a, integer cell, ppi_touch t) =
      ppi_touch_in(a, t) && t.window == ppi_window_over(a, cell, t.tap); */

/* -1 outside the image. */
/*@ requires ppi_slide_ok(a) && ppi_touch_in(a, t);
    assigns \nothing;
    ensures COL_LAYOUT: \let cell = pp_under(t.window, t.tap, a.stride, a.dilation, a.pad);
      \result == (0 <= cell < a.size ? cell : -1); */
int64_t ppi_cell_touched(ppi_slide a, ppi_touch t);

/* The first tap, from number `from` on, that some window has over cell `cell`. If there is none,
 * its tap is a.kernel. */
/*@ requires ppi_slide_ok(a) && 0 <= cell < a.size && 0 <= from <= a.kernel;
    assigns \nothing;
    ensures from <= \result.tap && (\result.tap == a.kernel || ppi_touches(a, cell, \result));
    ensures skips_none: \forall integer tap; from <= tap < \result.tap ==>
      ppi_window_over(a, cell, tap) < 0; */
ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from);

#endif
