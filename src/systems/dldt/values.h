/* Numbers, lists and flags, read as the Inference Engine reads them (DLDT-NUMBER, DLDT-LIST). */
#ifndef POOLPROOF_SYSTEMS_DLDT_VALUES_H
#define POOLPROOF_SYSTEMS_DLDT_VALUES_H

#include "core/status.h"
#include "systems/dldt/words.h"

/* It is refused if its value is below the lowest that is allowed, and the status then says why. */
typedef struct ppi_number {
    pp_status status;
    int64_t value;
} ppi_number;

/*@ predicate ppi_at_least(ppi_number number, integer lowest) =
      (number.status.rule == PP_OK <==> number.value >= lowest) && number.value <= INT32_MAX; */

/* The key's number, which may not be negative. If the key is absent or empty, `fallback`. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS && ppi_at_least(fallback, 0);
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_number(p.list, p.count, key, fallback.value); */
ppi_number ppi_dldt_number(ppi_parameters p, int32_t key, ppi_number fallback);

/* An entry of a list of numbers of at least `lowest`. The last is 1. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS && 0 <= lowest && 1 <= from_last;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_listed(p.list, p.count, key, lowest, from_last); */
ppi_number ppi_dldt_listed(ppi_parameters p, int32_t key, int64_t lowest, int64_t from_last);

/* Nonzero for true; 0 for false, or if the key is absent or its value is empty. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS;
    assigns \nothing;
    ensures ppi_at_least(\result, INT32_MIN);
    ensures \result.value == pp_dldt_flag(p.list, p.count, key); */
ppi_number ppi_dldt_flag(ppi_parameters p, int32_t key);

/*@ assigns \nothing;
    ensures \result.status.rule == PP_OK && \result.value == value; */
ppi_number ppi_dldt_constant(int64_t value);

/*@ assigns \nothing;
    ensures \result.status.rule == why.rule && \result.value == -1; */
ppi_number ppi_dldt_refused(pp_status why);

#endif
