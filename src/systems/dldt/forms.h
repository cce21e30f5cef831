/* The three generations of keys in which an IR gives a pooling window (DLDT-FORMS). */
#ifndef POOLPROOF_SYSTEMS_DLDT_FORMS_H
#define POOLPROOF_SYSTEMS_DLDT_FORMS_H

#include "systems/dldt/values.h"

typedef struct ppi_dldt_window {
    ppi_list kernel, stride, pad_begin, pad_end;
    bool caffe; /* the oldest form, whose parser swallows its errors */
} ppi_dldt_window;

/*@ predicate ppi_lists_ok(ppi_dldt_window w) = ppi_list_ok(w.kernel) && ppi_list_ok(w.stride) &&
      ppi_list_ok(w.pad_begin) && ppi_list_ok(w.pad_end); */

/*@ requires ppi_parameters_ok(parameters);
    assigns \nothing;
    ensures ppi_lists_ok(\result); */
ppi_dldt_window ppi_dldt_read_window(ppi_parameters parameters);

#endif
