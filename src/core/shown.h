/* From a grid to the view of which the public claims speak. Only the files that need the lemma
 * include this, since every goal pays for it. */
#ifndef POOLPROOF_CORE_SHOWN_H
#define POOLPROOF_CORE_SHOWN_H

#include "core/view.h"

/*@ lemma ppi_grid_shows: \forall ppi_grid g, pp_view *view;
      ppi_grid_is(g, view) ==> ppi_shows(g, view); */

#endif
