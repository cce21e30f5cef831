/* CALL-SMALL: what a build with PP_SMALL leaves out. */
#ifndef POOLPROOF_CORE_CONFIGURATION_H
#define POOLPROOF_CORE_CONFIGURATION_H

#include <stdbool.h>

#include "core/status.h"

/* Other files are proved without knowing its value, so each proof covers both builds. In the
 * amalgamation the compiler knows it, and drops what is left out. No kernel writes this type. */
extern const uint32_t ppi_small;

/* Through a pointer, or else the prover would assume that no argument points to the flag. The two
 * have one name, so that PPI_IS_SMALL reads the same in code and in contracts. */
/*@ logic boolean ppi_is_set(uint32_t *flag) = *flag != 0; */
/*@ requires \valid_read(flag);
    assigns \nothing;
    ensures \result <==> ppi_is_set(flag); */
static inline bool ppi_is_set(const uint32_t *flag)
{
    return *flag != 0;
}

#define PPI_IS_SMALL ppi_is_set(&ppi_small)

/*@ assigns \nothing;
    ensures \result.rule != PP_OK; */
pp_status ppi_refuse_left_out(void);

#endif
