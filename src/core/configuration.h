/* CALL-SMALL: what a build with PP_SMALL leaves out. */
#ifndef POOLPROOF_CORE_CONFIGURATION_H
#define POOLPROOF_CORE_CONFIGURATION_H

#include <stdbool.h>

#include "core/status.h"

/* Other files are proved without knowing pp_small_build, so each proof covers both builds. In the
 * amalgamation the compiler knows it, and drops what is left out. No kernel writes its type. */

/*@ requires \valid_read(flag);
    assigns \nothing;
    ensures \result <==> pp_is_set(flag); */
static inline bool ppi_is_set(const uint32_t *flag)
{
    return *flag != 0;
}

#define PPI_IS_SMALL ppi_is_set(&pp_small_build)

/*@ assigns \nothing;
    ensures \result.rule != PP_OK; */
pp_status ppi_refuse_left_out(void);

#endif
