/* The test that an output's cells have an address each (TENSOR-OUTPUT). */
#ifndef POOLPROOF_CORE_NESTING_H
#define POOLPROOF_CORE_NESTING_H

#include "core/grid.h"

/* Whether each axis steps over all the axes that have no larger a stride. */
/*@ requires ppi_fits(g);
    assigns \nothing;
    ensures \result ==> ppi_distinct(g); */
bool ppi_nests(ppi_grid g);

#endif
