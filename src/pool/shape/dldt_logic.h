/* dldt's sizes and pads, in the letters of spec/dldt.md. pool_count.h has the float32 formulas. */
#ifndef POOLPROOF_POOL_SHAPE_DLDT_LOGIC_H
#define POOLPROOF_POOL_SHAPE_DLDT_LOGIC_H

#include "pool/shape/shape_logic.h"

/*@ // DLDT-SIZE and DLDT-AUTO-PAD. The prover does not know that no count is negative.
    predicate ppi_explicit_size(integer ceil_mode, integer n, integer end, integer s, integer O) =
      \exists integer v; ppi_dldt_explicit(ceil_mode != 0, n, end, s, v) && O == (v < 0 ? 0 : v);
    predicate ppi_valid_size(integer n, integer s, integer O) =
      \exists integer v; ppi_dldt_valid(n, s, v) && O == (v < 0 ? 0 : v);
    predicate ppi_same_size(boolean up, integer I, integer s, integer O) =
      \exists integer v; ppi_float_quotient(up, I, s, v) && O == (v < 0 ? 0 : v);

    predicate ppi_dldt_size(integer padding, integer ceil_mode, integer I, integer k, integer s,
                            integer b, integer e, integer O) =
      padding == PP_PADDING_EXPLICIT ? ppi_explicit_size(ceil_mode, I + b + e - k, I + b, s, O)
      : padding == PP_PADDING_VALID ? ppi_valid_size(I - k, s, O)
      : padding == PP_PADDING_SAME_UPPER ? ppi_same_size(\true, I, s, O)
      : ppi_same_size(\false, I, s, O);

    // DLDT-PADS. Under SAME of either kind, the odd cell is at the end.
    predicate ppi_dldt_pads(integer padding, integer I, integer k, integer s, integer given_b,
                            integer given_e, integer b, integer e) =
      padding == PP_PADDING_EXPLICIT ? b == given_b && e == given_e
      : padding == PP_PADDING_VALID ? b == 0 && e == 0
      : ppi_splits(PP_SAME_TOTAL_CLAMPED, \false, ppi_same_total(I, k, s), b, e); */

/* The policies under which pp_pool_shape gives these. Macros, so that they suit a pointer too. */
#define ppi_pads_as_dldt(p)                                                                        \
    ((p).windows == PP_WINDOWS_SLIDING && (p).policy.auto_size == PP_AUTO_SIZE_LOWER_FLOORS &&     \
     (p).policy.same_total == PP_SAME_TOTAL_CLAMPED &&                                             \
     (p).policy.same_span == PP_SAME_SPAN_DILATED)
#define ppi_counts_as_dldt(p)                                                                      \
    ((p).policy.quotient == PP_QUOTIENT_FLOAT_COUNT &&                                             \
     (p).policy.last_window == PP_LAST_WINDOW_DROP)

/*@ predicate ppi_is_dldt(pp_pool p) = ppi_pads_as_dldt(p) && ppi_counts_as_dldt(p); */

#endif
