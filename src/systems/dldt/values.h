/* Numbers, lists and flags, read as the Inference Engine reads them (DLDT-NUMBER, DLDT-LIST). */
#ifndef POOLPROOF_SYSTEMS_DLDT_VALUES_H
#define POOLPROOF_SYSTEMS_DLDT_VALUES_H

#include "core/status.h"
#include "systems/dldt/words.h"

typedef struct ppi_number {
    pp_status status; /* the value means nothing unless this is PP_OK */
    int64_t value;
} ppi_number;

/* Outermost axis first. */
typedef struct ppi_list {
    pp_status status; /* likewise */
    int32_t key;      /* what gave it its length */
    int64_t count;
    int64_t entry[PP_DLDT_MAX_LIST];
} ppi_list;

/*@ predicate ppi_list_ok(ppi_list list) = 0 <= list.count <= PP_DLDT_MAX_LIST; */

/* A number of at least `lowest`. If the key is absent or its value is empty, `fallback`. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing; */
ppi_number ppi_dldt_number(ppi_parameters parameters, int32_t key, int64_t lowest,
                           ppi_number fallback);

/* Numbers of at least `lowest`. The list is empty if the key is absent or its value is empty. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing;
    ensures ppi_list_ok(\result); */
ppi_list ppi_dldt_list(ppi_parameters parameters, int32_t key, int64_t lowest);

/* Nonzero for true; 0 for false, or if the key is absent or its value is empty. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing; */
ppi_number ppi_dldt_flag(ppi_parameters parameters, int32_t key);

#endif
