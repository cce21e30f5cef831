/* Template: what average pooling computes. SUM is the type of a partial sum. */

/* One addition (AVG-SUM, AVG-ZERO-POINT), and the step from the whole sum to the output. */
#if PP_TYPE & PP_BYTES
/*@ predicate PP_NAME(ppi_is_zero)(SUM sum) = sum == 0;
    predicate PP_NAME(ppi_adds)(integer zero_point, SUM sum, PP_T tap, SUM result) =
      result == ppi_limited(sum + (tap - zero_point), INT32_MIN, INT32_MAX);
    predicate PP_NAME(ppi_averages)(pp_pool *pool, SUM sum, ppi_divisor v, PP_T y) =
      ppi_integer_averages(pool, sum, v, PP_NAME(ppi_lowest), PP_NAME(ppi_highest), y); */
#else
/*@ predicate PP_NAME(ppi_is_zero)(SUM sum) = PP_NAME(ppi_same_real)(sum, (SUM)0);
    predicate PP_NAME(ppi_adds)(integer zero_point, SUM sum, PP_T tap, SUM result) = PPI_SEALED(
      PP_NAME(ppi_same_real)(result, PP_NAME(ppi_added)(sum, PP_NAME(ppi_widened)(tap))));
    predicate PP_NAME(ppi_narrows)(SUM q, PP_T y) =
      PPI_SEALED(PP_NAME(pp_same)(y, (PP_T)PP_NAME(ppi_narrowed)(q)));
    predicate PP_NAME(ppi_averages)(pp_pool *pool, SUM sum, ppi_divisor v, PP_T y) =
      \exists SUM q; PP_NAME(ppi_divides)(sum, v, q) && PP_NAME(ppi_narrows)(q, y); */
#endif

/*@ // `sum` is that of the taps before `t`: 0 if there are none, or else that of the taps before
    // the last of them, plus the last.
    predicate PP_NAME(ppi_sums_before)(integer zero_point, PP_T *x, ppi_grid g, ppi_window w,
                                       ppi_cell t, SUM sum) = PPI_GOAL_ONLY(
      (ppi_before_all(w, t) && PP_NAME(ppi_is_zero)(sum)) ||
      (\exists ppi_cell last, SUM so_far; ppi_last_before(w, last, t) &&
         PP_NAME(ppi_sums_before)(zero_point, x, g, w, last, so_far) &&
         PP_NAME(ppi_adds)(zero_point, so_far, x[ppi_offset(g, last)], sum)));

    predicate PP_NAME(ppi_window_sum)(integer zero_point, PP_T *x, ppi_pool_plan p, ppi_cell o,
                                      SUM sum) =
      \exists ppi_window w, ppi_cell end; ppi_window_for(w, p, o) && ppi_window_in(w, p.x) &&
        ppi_after_all(w, end) && PP_NAME(ppi_sums_before)(zero_point, x, p.x, w, end, sum);

    // `y` is the average of output `o`'s window.
    predicate PP_NAME(ppi_is_average)(pp_pool *pool, ppi_pool_plan p, PP_T *x, ppi_cell o, PP_T y) =
      PPI_GOAL_ONLY(\exists SUM sum, ppi_divisor v;
        PP_NAME(ppi_window_sum)(pool->input_zero_point, x, p, o, sum) &&
        ppi_divisor_for(v, pool, p, o) && PP_NAME(ppi_averages)(pool, sum, v, y));

    predicate PP_NAME(ppi_average_pooled){Before, After}(pp_pool *pool, ppi_pool_plan p, PP_T *x,
                                                         PP_T *y) =
      \forall ppi_cell o; ppi_inside(p.y, o) ==>
        PP_NAME(ppi_is_average){Before}(pool, p, x, o, \at(y[ppi_offset(p.y, o)], After)); */
