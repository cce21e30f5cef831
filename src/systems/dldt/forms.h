/* The three generations of keys in which an IR gives a pooling window (DLDT-FORMS). */
#ifndef POOLPROOF_SYSTEMS_DLDT_FORMS_H
#define POOLPROOF_SYSTEMS_DLDT_FORMS_H

#include "systems/dldt/values.h"

/*@ predicate ppi_is_part(integer part) = part == PP_KEY_KERNEL || part == PP_KEY_STRIDES ||
      part == PP_KEY_PADS_BEGIN || part == PP_KEY_PADS_END; */

/* The oldest form, whose parser swallows its errors. */
/*@ requires ppi_parameters_ok(p);
    assigns \nothing;
    ensures \result <==> pp_dldt_is_caffe(p.list, p.count); */
bool ppi_dldt_is_caffe(ppi_parameters p);

/* A part of the window on an axis. The last axis is 1. */
/*@ requires ppi_parameters_ok(p) && ppi_is_part(part) && 1 <= from_last;
    assigns \nothing;
    ensures ppi_at_least(\result, 0);
    ensures \result.value == pp_dldt_given(p.list, p.count, part, from_last); */
ppi_number ppi_dldt_given(ppi_parameters p, int32_t part, int64_t from_last);

#endif
