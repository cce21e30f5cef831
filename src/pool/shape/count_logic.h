/* How many sliding windows an axis has, in the letters of spec/pool-shape.md; `end` is I + b. A
 * count can be below 1. pool_laws.h shows that the integer formulas do count windows. */
#ifndef POOLPROOF_POOL_SHAPE_COUNT_LOGIC_H
#define POOLPROOF_POOL_SHAPE_COUNT_LOGIC_H

#include "core/quotient.h"
#include "core/sealed.h"
#include "poolproof/pool.h"
#include "spec/trusted/whole.h"

/* No count of a bounded line reaches this, in float or otherwise. */
#define PPI_COUNT_LIMIT (8 * PP_MAX_POOL_EXTENT)

/*@ // The integer rules: POOL-SIZE and POOL-CEIL.
    predicate ppi_in_integers(integer quotient) =
      quotient != PP_QUOTIENT_FLOAT && quotient != PP_QUOTIENT_FLOAT_COUNT;
    logic integer ppi_integer_count(integer quotient, boolean ceil_mode, integer n, integer s) =
      ceil_mode ? ppi_div_ceil(n, s) + 1
      : quotient == PP_QUOTIENT_TRUNCATED ? ppi_div_trunc(n, s) + 1
      : quotient == PP_QUOTIENT_TRUNCATED_COUNT ? ppi_div_trunc(n + s, s)
      : ppi_div_floor(n, s) + 1;

    // POOL-LAST-WINDOW. `padded` says whether any axis has an explicit pad.
    logic boolean ppi_drops(integer last_window, boolean ceil_mode, boolean padded) =
      last_window == PP_LAST_WINDOW_KEEP ? \false
      : last_window == PP_LAST_WINDOW_DROP ? \true
      : last_window == PP_LAST_WINDOW_DROP_IF_PADDED ? padded
      : ceil_mode;
    logic integer ppi_kept(integer last_window, integer all, integer end, integer s) =
      all <= ppi_div_ceil(end, s) ? all
      : last_window == PP_LAST_WINDOW_DROP_ALL_IN_CEIL ? ppi_div_ceil(end, s) : all - 1;

    // The float32 rules. They are predicates because a term cannot compare floats.
    logic float ppi_to_whole(float v, boolean up) = up ? ppi_ceilf(v) : ppi_floorf(v);
    predicate ppi_is_count(float v, integer count) =
      ppi_truncates_to(v, -PPI_COUNT_LIMIT, PPI_COUNT_LIMIT, count);
    predicate ppi_float_quotient(boolean up, integer a, integer s, integer result) =
      PPI_SEALED(ppi_is_count(ppi_to_whole(\div_float((float)a, (float)s), up), result));

    // DLDT-SIZE, and DLDT-AUTO-PAD's `valid`.
    logic float ppi_dldt_v(boolean ceil_mode, integer n, integer s) =
      ppi_to_whole(\add_float((float)1, \div_float((float)n, (float)s)), ceil_mode);
    predicate ppi_dldt_all(boolean ceil_mode, integer n, integer s, integer O) =
      PPI_SEALED(ppi_is_count(ppi_dldt_v(ceil_mode, n, s), O));
    predicate ppi_dldt_kept(float v, integer end, integer s, integer O) =
      \ge_float(\mul_float(\sub_float(v, (float)1), (float)s), (float)end)
        ? ppi_is_count(\sub_float(v, (float)1), O) : ppi_is_count(v, O);
    predicate ppi_dldt_explicit(boolean ceil_mode, integer n, integer end, integer s, integer O) =
      PPI_SEALED(ppi_dldt_kept(ppi_dldt_v(ceil_mode, n, s), end, s, O));
    predicate ppi_dldt_valid(integer n, integer s, integer O) =
      PPI_SEALED(ppi_is_count(ppi_ceilf(\div_float(\add_float((float)n, (float)1), (float)s)), O));

    // The count under any rule, before a last window is dropped.
    predicate ppi_counts_all(integer quotient, boolean ceil_mode, integer n, integer s,
                             integer all) =
      quotient == PP_QUOTIENT_FLOAT ? ppi_float_quotient(ceil_mode, n, s, all - 1)
      : quotient == PP_QUOTIENT_FLOAT_COUNT ? ppi_dldt_all(ceil_mode, n, s, all)
      : all == ppi_integer_count(quotient, ceil_mode, n, s);

    predicate ppi_counts_kept(integer quotient, integer last_window, boolean ceil_mode, integer n,
                              integer end, integer s, integer count) =
      \exists integer all; ppi_counts_all(quotient, ceil_mode, n, s, all) &&
        count == ppi_kept(last_window, all, end, s);

    // The count from the pads.
    predicate ppi_counts_padded(integer quotient, integer last_window, boolean ceil_mode,
                                boolean padded, integer n, integer end, integer s, integer count) =
      !ppi_drops(last_window, ceil_mode, padded) ? ppi_counts_all(quotient, ceil_mode, n, s, count)
      : quotient == PP_QUOTIENT_FLOAT_COUNT && last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL
        ? ppi_dldt_explicit(ceil_mode, n, end, s, count)
      : ppi_counts_kept(quotient, last_window, ceil_mode, n, end, s, count);

    // POOL-VALID and POOL-SAME, where the padding itself fixes the count.
    predicate ppi_counts_fixed(integer quotient, integer auto_size, integer padding, integer I,
                               integer n, integer s, integer count) =
      \let in_float = quotient == PP_QUOTIENT_FLOAT_COUNT;
      padding == PP_PADDING_VALID
        ? (in_float ? ppi_dldt_valid(n, s, count) : ppi_counts_all(quotient, \false, n, s, count))
      : padding == PP_PADDING_SAME_UPPER || auto_size != PP_AUTO_SIZE_LOWER_FLOORS
        ? (in_float ? ppi_float_quotient(\true, I, s, count) : count == ppi_div_ceil(I, s))
      : (in_float ? ppi_float_quotient(\false, I, s, count) : count == ppi_div_floor(I, s)); */

#endif
