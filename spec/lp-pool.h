/* What Lp pooling computes, for each float type PP_T: pp_lp_value, at the end. lp-pool.md has the
 * rules in words, lp-formula.h the arithmetic, and average-pool.h the order of the taps. */

#if !(PP_TYPE & PP_HALVES)
/*@ // LP-INFINITE, or one more term: tap t, of value v, takes the state s to `next`.
    predicate PP_NAME(pp_lp_takes)(pp_lp_formula f, PP_NAME(pp_lp_state) s, pp_cell t, PP_T v,
                                   PP_NAME(pp_lp_state) next) =
      f.extreme == 0 ? pp_same_f64(next.sum, PP_NAME(pp_plus_power)(f, s.sum, v))
      : s.chosen.n < 0 || PP_NAME(pp_replaces)(f.nan, f.tie, PP_NAME(pp_lp_rank)(f, v),
                                               PP_NAME(pp_lp_rank)(f, s.tap))
        ? next.chosen == t && PP_NAME(pp_same)(next.tap, v)
        : next.chosen == s.chosen && PP_NAME(pp_same)(next.tap, s.tap);

    // The result, once every tap is in s.
    logic PP_T PP_NAME(pp_lp_result)(pp_lp_formula f, PP_NAME(pp_lp_state) s) =
      f.extreme == 0 ? PP_NAME(pp_norm)(f, s.sum)
      : s.chosen.n >= 0 ? PP_NAME(pp_abs)(s.tap)
      : f.extreme > 0 ? (PP_T)0 : (PP_T)\neg_float(pp_bottom_f32); */
#endif

/*@ // s is the state after the taps before t, each taken once, in scan order.
    predicate PP_NAME(pp_lp_taps)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, pp_lp_formula f,
                                  pp_cell t, pp_in_real(pp_lp_state) s) =
      (pp_before_taps(pool, x_view, o, t) && pp_same_f64(s.sum, (double)0) && s.chosen.n == -1) ||
      \exists pp_cell last, pp_in_real(pp_lp_state) so_far; pp_last_tap(pool, x_view, o, last, t) &&
        PP_NAME(pp_lp_taps)(pool, x_view, x, o, f, last, so_far) &&
        pp_in_real(pp_lp_takes)(f, so_far, last, PP_NAME(pp_widened)(x[pp_offset(x_view, last)]), s);

    // Window o has the formula f, and s is the state after all its taps.
    predicate PP_NAME(pp_lp_window)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o,
                                    pp_lp_formula f, pp_in_real(pp_lp_state) s) =
      pp_is_lp_formula(pool, x_view, o, pool->exponent, f) && \exists pp_cell end;
        pp_after_taps(pool, x_view, o, end) && PP_NAME(pp_lp_taps)(pool, x_view, x, o, f, end, s);

    predicate PP_NAME(pp_lp_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, PP_T y) =
      \exists pp_lp_formula f, pp_in_real(pp_lp_state) s;
        PP_NAME(pp_lp_window)(pool, x_view, x, o, f, s) &&
        PP_NAME(pp_same)(y, (PP_T)PP_NAME(pp_narrowed)(pp_in_real(pp_lp_result)(f, s))); */
