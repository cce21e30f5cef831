/* What the gradients of pooling compute, for each float type PP_T. pool-gradients.md has the rules in
 * words. Each cell t of dx is a fold over the cells of dy, in the numbers that PP_T widens to. */
#ifndef POOLPROOF_SPEC_POOL_GRADIENTS_H
#define POOLPROOF_SPEC_POOL_GRADIENTS_H

/*@ // The index of delta o names cell t.
    predicate pp_delta_goes(pp_pool *pool, pp_view *index_view, int64_t *indices, pp_view *dx,
                            pp_cell o, pp_cell t) =
      pp_sent(pool->policy.index, pp_size(dx, PP_N), pp_size(dx, PP_C), pp_size(dx, PP_D),
              pp_size(dx, PP_H), pp_size(dx, PP_W), index_view, indices, o, t);

    predicate pp_max_backward_allowed(pp_pool *pool, pp_view *dy, pp_view *index_view,
                                      int64_t *indices, pp_view *dx) =
      pp_backward_allowed(pool, dx, dy) && pp_legal_input(index_view) &&
      pp_same_shape(index_view, dy) &&
      pp_all_sent(pool->policy.index, pp_size(dx, PP_N), pp_size(dx, PP_C), pp_size(dx, PP_D),
                  pp_size(dx, PP_H), pp_size(dx, PP_W), index_view, indices, \true);

    predicate pp_lp_backward_allowed(pp_pool *pool, pp_view *x, pp_view *dy, pp_view *dx) =
      pp_backward_allowed(pool, dx, dy) && pp_legal_input(x) && pp_same_shape(x, dx) &&
      pp_legal_exponent(pool->exponent); */

#endif

#if !(PP_TYPE & PP_HALVES)
/*@ // GRAD-LP-INFINITE, or else the derivative of the result y with respect to a tap v.
    predicate PP_NAME(pp_lp_slope)(pp_lp_formula f, PP_T v, PP_T y, PP_T slope) =
      \let positive = PP_NAME(pp_weighted)(f, PP_NAME(pp_raised)(
        PP_JOIN(\div, PP_T)(v, y), \sub_double(f.p, (double)1)));
      \let negative = PP_NAME(pp_weighted)(f, PP_NAME(pp_raised)(
        PP_JOIN(\div, PP_T)(PP_JOIN(\neg, PP_T)(v), y), \sub_double(f.p, (double)1)));
      f.extreme != 0
        ? (PP_JOIN(\gt, PP_T)(v, (PP_T)0) ? PP_NAME(pp_same)(slope, (PP_T)1)
           : PP_JOIN(\lt, PP_T)(v, (PP_T)0) ? PP_NAME(pp_same)(slope, (PP_T)-1)
           : PP_NAME(pp_same)(slope, (PP_T)0))
      : PP_JOIN(\eq, PP_T)(y, (PP_T)0) || (f.absolute && PP_JOIN(\eq, PP_T)(v, (PP_T)0))
        ? PP_NAME(pp_same)(slope, (PP_T)0)
      : f.absolute && PP_JOIN(\lt, PP_T)(v, (PP_T)0)
        ? PP_NAME(pp_same)(slope, PP_JOIN(\neg, PP_T)(negative))
      : PP_NAME(pp_same)(slope, positive);

    // A cell that holds `before`, and whose value in x is v, gains its part of the delta.
    predicate PP_NAME(pp_lp_gains)(pp_lp_formula f, PP_T y, PP_T delta, PP_T v, PP_T before,
                                   PP_T after) =
      \exists PP_T slope; PP_NAME(pp_lp_slope)(f, v, y, slope) &&
        PP_NAME(pp_same)(after, PP_NAME(pp_added)(before, PP_JOIN(\mul, PP_T)(delta, slope))); */
#endif

/*@ logic PP_NAME(pp_real) PP_NAME(pp_delta)(pp_view *dy_view, PP_T *dy, pp_cell o) =
      PP_NAME(pp_widened)(dy[pp_offset(dy_view, o)]);

    // GRAD-MAX and GRAD-ORDER: cell t goes from `start` to `sum` through the deltas before `end`.
    predicate PP_NAME(pp_max_deltas)(pp_pool *pool, pp_view *dy_view, PP_T *dy, pp_view *index_view,
        int64_t *indices, pp_view *dx_view, pp_cell t, PP_NAME(pp_real) start, pp_cell end,
        PP_NAME(pp_real) sum) =
      (pp_before_cells(dy_view, end) && pp_in_real(pp_same)(sum, start)) ||
      \exists pp_cell o, PP_NAME(pp_real) so_far; pp_last_cell(dy_view, o, end) &&
        PP_NAME(pp_max_deltas)(pool, dy_view, dy, index_view, indices, dx_view, t, start, o, so_far) &&
        \let delta = PP_NAME(pp_delta)(dy_view, dy, o);
        !pp_delta_goes(pool, index_view, indices, dx_view, o, t) ? pp_in_real(pp_same)(sum, so_far)
        : pp_in_real(pp_same)(sum, pool->policy.scatter == PP_SCATTER_ASSIGN
                                     ? delta : PP_NAME(pp_added)(so_far, delta));

    // `held` is what the cell held before the call.
    predicate PP_NAME(pp_max_gradient)(pp_pool *pool, pp_view *dy_view, PP_T *dy, pp_view *index_view,
        int64_t *indices, pp_view *dx_view, pp_cell t, PP_NAME(pp_real) held, PP_NAME(pp_real) sum) =
      \exists pp_cell end; pp_after_cells(dy_view, end) &&
        PP_NAME(pp_max_deltas)(pool, dy_view, dy, index_view, indices, dx_view, t,
          pool->policy.scatter == PP_SCATTER_ACCUMULATE ? held : (PP_NAME(pp_real))0, end, sum);

    // GRAD-AVG: window o takes cell t from `before` to `after`.
    predicate PP_NAME(pp_average_delta)(pp_pool *pool, pp_view *dx_view, pp_cell o,
        PP_NAME(pp_real) delta, pp_cell t, PP_NAME(pp_real) before, PP_NAME(pp_real) after) =
      \exists pp_divisor by; pp_is_divisor(pool, dx_view, o, by) &&
        (pp_is_tap(pool, dx_view, o, t)
           ? pp_in_real(pp_same)(after, PP_NAME(pp_added)(before, pp_in_real(pp_divided)(delta, by)))
           : pp_in_real(pp_same)(after, before));
    predicate PP_NAME(pp_average_deltas)(pp_pool *pool, pp_view *dy_view, PP_T *dy, pp_view *dx_view,
                                         pp_cell t, pp_cell end, PP_NAME(pp_real) sum) =
      (pp_before_cells(dy_view, end) && pp_in_real(pp_same)(sum, (PP_NAME(pp_real))0)) ||
      \exists pp_cell o, PP_NAME(pp_real) so_far; pp_last_cell(dy_view, o, end) &&
        PP_NAME(pp_average_deltas)(pool, dy_view, dy, dx_view, t, o, so_far) &&
        PP_NAME(pp_average_delta)(pool, dx_view, o, PP_NAME(pp_delta)(dy_view, dy, o), t, so_far, sum);

    predicate PP_NAME(pp_average_gradient)(pp_pool *pool, pp_view *dy_view, PP_T *dy,
                                           pp_view *dx_view, pp_cell t, PP_NAME(pp_real) sum) =
      \exists pp_cell end; pp_after_cells(dy_view, end) &&
        PP_NAME(pp_average_deltas)(pool, dy_view, dy, dx_view, t, end, sum);

    // GRAD-LP. Under an infinite exponent, only the chosen tap gains.
    predicate PP_NAME(pp_lp_delta)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o,
        PP_NAME(pp_real) delta, pp_cell t, PP_NAME(pp_real) before, PP_NAME(pp_real) after) =
      \exists pp_lp_formula f, pp_in_real(pp_lp_state) s;
        PP_NAME(pp_lp_window)(pool, x_view, x, o, f, s) &&
        (pp_is_tap(pool, x_view, o, t) && (f.extreme == 0 || t == s.chosen)
           ? pp_in_real(pp_lp_gains)(f, pp_in_real(pp_lp_result)(f, s), delta,
                                     PP_NAME(pp_widened)(x[pp_offset(x_view, t)]), before, after)
           : pp_in_real(pp_same)(after, before));
    predicate PP_NAME(pp_lp_deltas)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_view *dy_view,
                                    PP_T *dy, pp_cell t, pp_cell end, PP_NAME(pp_real) sum) =
      (pp_before_cells(dy_view, end) && pp_in_real(pp_same)(sum, (PP_NAME(pp_real))0)) ||
      \exists pp_cell o, PP_NAME(pp_real) so_far; pp_last_cell(dy_view, o, end) &&
        PP_NAME(pp_lp_deltas)(pool, x_view, x, dy_view, dy, t, o, so_far) &&
        PP_NAME(pp_lp_delta)(pool, x_view, x, o, PP_NAME(pp_delta)(dy_view, dy, o), t, so_far, sum);

    predicate PP_NAME(pp_lp_gradient)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_view *dy_view,
                                      PP_T *dy, pp_cell t, PP_NAME(pp_real) sum) =
      \exists pp_cell end; pp_after_cells(dy_view, end) &&
        PP_NAME(pp_lp_deltas)(pool, x_view, x, dy_view, dy, t, end, sum); */
