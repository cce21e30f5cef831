/* No code: under the policies that pp_pool_init gives for dldt, the formulas of spec/pool-shape.h
 * come down to those of spec/dldt.md. The prover does not know that no count is negative. */
#include "poolproof/pool.h"

/*@ // The policies under which these formulas come down to DLDT-SIZE and DLDT-PADS.
    predicate ppi_sizes_as_dldt(pp_pool_policy p) =
      p.quotient == PP_QUOTIENT_FLOAT_COUNT && p.last_window == PP_LAST_WINDOW_DROP &&
      p.auto_size == PP_AUTO_SIZE_LOWER_FLOORS && p.same_total == PP_SAME_TOTAL_CLAMPED &&
      p.same_span == PP_SAME_SPAN_DILATED;
    lemma ppi_dldt_row: \forall pp_pool_policy p;
      pp_is_row(p, PP_POOL_DLDT_2019R1) ==> ppi_sizes_as_dldt(p);

    predicate ppi_dldt_counts(integer padding, integer ceil_mode, integer I, integer n, integer end,
                              integer s, integer v) =
      padding == PP_PADDING_EXPLICIT ? pp_dldt_kept(pp_dldt_count(ceil_mode != 0, n, s), end, s, v)
      : padding == PP_PADDING_VALID ? pp_dldt_valid(n, s, v)
      : padding == PP_PADDING_SAME_UPPER ? pp_float_quotient(\true, I, s, v)
      : pp_float_quotient(\false, I, s, v);

    lemma ppi_dldt_cases: \forall pp_pool *pool, integer axes, I, n, end, s, v;
      ppi_sizes_as_dldt(pool->policy) && pp_counts(pool, axes, I, n, end, s, v) ==>
        ppi_dldt_counts(pool->padding, pool->ceil_mode, I, n, end, s, v);

    // DLDT-SIZE and DLDT-AUTO-PAD, with the pads of the next law. dldt's K is k.
    lemma DLDT_SIZE: \forall pp_pool *pool, integer axes, i, I, O;
      \let b = pp_pad_begin(pool, i, I); \let e = pp_pad_end(pool, i, I);
      \let K = (pool->axis[i].kernel - 1) * pool->axis[i].dilation + 1;
      pool->windows == PP_WINDOWS_SLIDING && ppi_sizes_as_dldt(pool->policy) &&
      pp_axis_size(pool, axes, i, I, O) ==>
        \exists integer v; O == (v < 0 ? 0 : v) &&
          ppi_dldt_counts(pool->padding, pool->ceil_mode, I, I + b + e - K, I + b,
                          pool->axis[i].stride, v);

    // Under SAME of either kind, the odd cell is at the end.
    lemma DLDT_PADS: \forall pp_pool *pool, integer i, I;
      \let b = pp_pad_begin(pool, i, I); \let e = pp_pad_end(pool, i, I);
      \let s = pool->axis[i].stride;
      \let T = \max((pp_div_ceil(I, s) - 1) * s + pool->axis[i].kernel - I, 0);
      1 <= I && ppi_sizes_as_dldt(pool->policy) && pool->axis[i].dilation == 1 ==>
        (pool->padding == PP_PADDING_EXPLICIT
           ? b == pool->axis[i].pad_begin && e == pool->axis[i].pad_end
         : pool->padding == PP_PADDING_VALID ? b == 0 && e == 0 : b == T / 2 && e == T - b); */
