/* Places in a window's scan order, for folds over its taps. A place `t` need not be a tap. */
#ifndef POOLPROOF_POOL_AVERAGE_SCAN_H
#define POOLPROOF_POOL_AVERAGE_SCAN_H

#include "core/window.h"

/*@ predicate ppi_before_all(ppi_window w, pp_cell t) =
      \forall pp_cell u; ppi_is_tap(w, u) ==> !ppi_scanned_before(w, u, t);
    predicate ppi_after_all(ppi_window w, pp_cell t) =
      \forall pp_cell u; ppi_is_tap(w, u) ==> ppi_scanned_before(w, u, t);

    // Of the taps before `t`, `last` is the last.
    predicate ppi_last_before(ppi_window w, pp_cell last, pp_cell t) = ppi_is_tap(w, last) &&
      \forall pp_cell u; ppi_is_tap(w, u) ==>
        (ppi_scanned_before(w, u, t) <==> ppi_scanned_before(w, u, last) || u == last); */

#endif
