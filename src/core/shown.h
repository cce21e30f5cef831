/* From a grid to the view of which the public claims speak. Only the files that need the lemma
 * include this, since every goal pays for it. */
#ifndef POOLPROOF_CORE_SHOWN_H
#define POOLPROOF_CORE_SHOWN_H

#include "core/view.h"

/*@ lemma ppi_same_strides: \forall ppi_grid g, pp_view *view, pp_cell t;
      g.n.stride == pp_stride(view, PP_N) && g.c.stride == pp_stride(view, PP_C) &&
      g.d.stride == pp_stride(view, PP_D) && g.h.stride == pp_stride(view, PP_H) &&
      g.w.stride == pp_stride(view, PP_W) ==> ppi_offset(g, t) == pp_offset(view, t);
    lemma ppi_grid_shows: \forall ppi_grid g, pp_view *view;
      ppi_grid_is(g, view) ==> ppi_shows(g, view); */

#endif
