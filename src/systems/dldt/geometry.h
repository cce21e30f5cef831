/* The geometry that dldt's Pooling layer reports. */
#ifndef POOLPROOF_SYSTEMS_DLDT_GEOMETRY_H
#define POOLPROOF_SYSTEMS_DLDT_GEOMETRY_H

#include <stdbool.h>

#include "systems/dldt/sizes.h"

/* The output with its pads. `same` says that they are those of SAME, whatever the padding. */
/*@ requires \valid_read(input) && ppi_dldt_pool(pool, input->rank - 2);
    requires ppi_dldt_axes_fit(pool, input) && ppi_dldt_has_sizes(pool, input, output);
    assigns \nothing;
    ensures pp_dldt_is_geometry(pool, same != 0, input, \result); */
pp_pool_geometry ppi_dldt_geometry(pp_pool pool, const pp_shape *input, pp_shape output, bool same);

#endif
