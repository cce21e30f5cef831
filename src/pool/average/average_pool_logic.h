/* Template: what average pooling computes. SUM is the type that holds a partial sum, and REAL the
 * type in which a float is computed unless the sum `is_long` (AVG-LONG). */

/* One addition (AVG-SUM, AVG-ZERO-POINT), and the step from the whole sum to the output. */
#if PP_TYPE & PP_INTEGERS
/*@ predicate PP_NAME(ppi_is_zero)(SUM sum) = sum == 0;
    predicate PP_NAME(ppi_adds)(integer zero_point, integer is_long, SUM sum, PP_T tap,
                                SUM result) =
      result == pp_limited(sum + (tap - zero_point), INT32_MIN, INT32_MAX);
    predicate PP_NAME(ppi_averages)(pp_pool *pool, integer is_long, SUM sum, ppi_divisor v,
                                    PP_T y) =
      ppi_integer_averages(pool, sum, v, PP_LOWEST, PP_HIGHEST, y); */
#else
/*@ predicate PP_NAME(ppi_is_zero)(SUM sum) = pp_same_f64(sum, (SUM)0);
    predicate PP_NAME(ppi_adds)(integer zero_point, integer is_long, SUM sum, PP_T tap,
                                SUM result) = PPI_SEALED(is_long != 0
      ? pp_same_f64(result, \add_double(sum, (double)PP_NAME(pp_widened)(tap)))
      : pp_same_f64(result, (SUM)PP_NAME(pp_added)((REAL)sum, PP_NAME(pp_widened)(tap))));
    predicate PP_NAME(ppi_narrows)(REAL q, PP_T y) =
      PPI_SEALED(PP_NAME(pp_same)(y, (PP_T)PP_NAME(pp_narrowed)(q)));
    predicate PP_NAME(ppi_averages)(pp_pool *pool, integer is_long, SUM sum, ppi_divisor v,
                                    PP_T y) = is_long != 0
      ? (\exists double q; ppi_divides_f64(sum, v, q) && PP_NAME(ppi_narrows)((REAL)q, y))
      : (\exists REAL q; PP_NAME(ppi_divides)((REAL)sum, v, q) && PP_NAME(ppi_narrows)(q, y)); */
#endif

/*@ // `sum` is that of the taps before `t`: 0 if there are none, or else that of the taps before
    // the last of them, plus the last.
    predicate PP_NAME(ppi_sums_before)(integer zero_point, integer is_long, PP_T *x, ppi_grid g,
                                       ppi_window w, pp_cell t, SUM sum) = PPI_GOAL_ONLY(
      (ppi_before_all(w, t) && PP_NAME(ppi_is_zero)(sum)) ||
      (\exists pp_cell last, SUM so_far; ppi_last_before(w, last, t) &&
         PP_NAME(ppi_sums_before)(zero_point, is_long, x, g, w, last, so_far) &&
         PP_NAME(ppi_adds)(zero_point, is_long, so_far, x[ppi_offset(g, last)], sum)));

    predicate PP_NAME(ppi_window_sum)(integer zero_point, integer is_long, PP_T *x, ppi_pool_plan p,
                                      pp_cell o, SUM sum) =
      \exists ppi_window w, pp_cell end; ppi_window_for(w, p, o) && ppi_window_in(w, p.x) &&
        ppi_after_all(w, end) && PP_NAME(ppi_sums_before)(zero_point, is_long, x, p.x, w, end, sum);

    // `y` is the average of output `o`'s window.
    predicate PP_NAME(ppi_is_average)(pp_pool *pool, ppi_pool_plan p, PP_T *x, pp_cell o, PP_T y) =
      PPI_GOAL_ONLY(\exists SUM sum, ppi_divisor v; \let is_long = ppi_long(p.d, p.h, p.w);
        PP_NAME(ppi_window_sum)(pool->input_zero_point, is_long, x, p, o, sum) &&
        ppi_divisor_for(v, pool, p, o) && PP_NAME(ppi_averages)(pool, is_long, sum, v, y));

    predicate PP_NAME(ppi_average_pooled){Before, After}(pp_pool *pool, ppi_pool_plan p, PP_T *x,
                                                         PP_T *y) =
      \forall pp_cell o; ppi_inside(p.y, o) ==>
        PP_NAME(ppi_is_average){Before}(pool, p, x, o, \at(y[ppi_offset(p.y, o)], After)); */
