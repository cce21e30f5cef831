/* What the parameters of dldt's Pooling layer say besides the window. */
#ifndef POOLPROOF_SYSTEMS_DLDT_OPTIONS_H
#define POOLPROOF_SYSTEMS_DLDT_OPTIONS_H

#include "systems/dldt/forms.h"

/* A pp_padding (DLDT-AUTO-PAD). */
/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures PP_PADDING_EXPLICIT <= \result <= PP_PADDING_SAME_LOWER;
    ensures \result == pp_dldt_padding(p.list, p.count); */
int32_t ppi_dldt_padding(ppi_parameters p);

/* Whether the pads that the Engine reports are those of SAME (DLDT-PADS). */
/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures \result <==> pp_dldt_reports_same(p.list, p.count); */
bool ppi_dldt_reports_same(ppi_parameters p);

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures \result <==> pp_dldt_rounds_up(p.list, p.count); */
bool ppi_dldt_rounds_up(ppi_parameters p);

/* A pp_dldt_method. */
/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_at_least(\result, 0) && \result.value == pp_dldt_method(p.list, p.count); */
ppi_number ppi_dldt_method(ppi_parameters p);

/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures ppi_at_least(\result, INT32_MIN);
    ensures \result.value == pp_dldt_exclude_pad(p.list, p.count); */
ppi_number ppi_dldt_exclude_pad(ppi_parameters p);

#endif
