/* What max pooling computes, for each element type PP_T. max-pool.md has the rules in words, and
 * terms.h the window. pp_max_pool's contract says: for each output cell o there is a `chosen` cell
 * that fits pp_max_value and gives the index. If it is not a tap, no tap was chosen. */
#ifndef POOLPROOF_SPEC_MAX_POOL_H
#define POOLPROOF_SPEC_MAX_POOL_H

/*@ // CALL-SMALL, for indices. They are an output of y's shape.
    predicate pp_indices_allowed(pp_pool *pool, pp_view *x, pp_view *y, pp_view *indices) =
      indices == \null || (!pp_is_small && pp_legal_output(indices) && pp_same_shape(indices, y) &&
                           pp_can_number_view(pool->policy.index, x));

    // The index of output o. MAX-NO-INDEX: without a tap, -1 or that of the plane's first cell.
    predicate pp_chosen_index(pp_pool *pool, pp_view *x, pp_cell o, boolean found, pp_cell t,
                              integer index) =
      found ? index == pp_number(pool->policy.index, x, t.n, t.c, t.d, t.h, t.w)
      : pool->policy.no_index == PP_NO_INDEX_MINUS_ONE ? index == -1
      : index == pp_number(pool->policy.index, x, o.n, o.c, 0, 0, 0);
    predicate pp_max_index(pp_pool *pool, pp_view *x, pp_cell o, pp_cell t, integer index) =
      pp_is_tap(pool, x, o, t) ? pp_chosen_index(pool, x, o, \true, t, index)
                               : pp_chosen_index(pool, x, o, \false, t, index); */

#endif

/* The order of elements. Nothing is above or below a NaN, and +0 ties with -0. */
#if PP_TYPE & PP_INTEGERS
/*@ predicate PP_NAME(pp_nan)(PP_T a) = \false;
    predicate PP_NAME(pp_above)(PP_T a, PP_T b) = a > b; */
#elif PP_TYPE & (PP_HALVES | PP_FLOAT8S)
/*@ // The bits are a sign and a magnitude.
    logic integer PP_NAME(pp_rank)(PP_T a) = a < PP_NAME(pp_sign) ? a : PP_NAME(pp_sign) - a;
    predicate PP_NAME(pp_nan)(PP_T a) =
      (a < PP_NAME(pp_sign) ? a : a - PP_NAME(pp_sign)) > PP_NAME(pp_top);
    predicate PP_NAME(pp_above)(PP_T a, PP_T b) =
      !PP_NAME(pp_nan)(a) && !PP_NAME(pp_nan)(b) && PP_NAME(pp_rank)(a) > PP_NAME(pp_rank)(b); */
#else
/*@ predicate PP_NAME(pp_nan)(PP_T a) = \is_NaN(a);
    predicate PP_NAME(pp_above)(PP_T a, PP_T b) = PP_JOIN(\gt, PP_T)(a, b); */
#endif

/*@ // MAX-NAN and MAX-TIE: a later tap v replaces the running maximum m.
    predicate PP_NAME(pp_replaces)(integer nan, integer tie, PP_T v, PP_T m) =
      PP_NAME(pp_nan)(v) || PP_NAME(pp_nan)(m)
        ? (nan == PP_NAN_FIRST_WINS && !PP_NAME(pp_nan)(m)) ||
          (nan == PP_NAN_LAST_WINS && PP_NAME(pp_nan)(v)) ||
          (nan == PP_NAN_LOSES && !PP_NAME(pp_nan)(v)) || nan == PP_NAN_RESETS
        : tie == PP_TIE_LAST ? !PP_NAME(pp_above)(m, v) : PP_NAME(pp_above)(v, m);

    // `sticks` and `resets` give a NaN no rank: under them, a window with one has no maximum.
    predicate PP_NAME(pp_ranked)(integer nan, PP_T v) = !PP_NAME(pp_nan)(v) ||
      nan == PP_NAN_FIRST_WINS || nan == PP_NAN_LAST_WINS || nan == PP_NAN_LOSES; */

/* MAX-START and MAX-EMPTY: the result where no tap is chosen. */
#if PP_TYPE & PP_INTEGERS
/*@ logic PP_T PP_NAME(pp_start_value)(integer start) = (PP_T)PP_NAME(pp_lowest); */
#elif PP_TYPE == PP_F64
/*@ logic double pp_start_value_f64(integer start) = start == PP_START_FIRST_TAP ? pp_bottom_f64
      : start == PP_START_LOWEST_FLOAT ? (double)pp_lowest_f32 : (double)pp_lowest_f64; */
#else
/*@ logic PP_T PP_NAME(pp_start_value)(integer start) =
      start == PP_START_FIRST_TAP ? (PP_T)PP_NAME(pp_bottom) : (PP_T)PP_NAME(pp_lowest); */
#endif

/*@ predicate PP_NAME(pp_nan_tap)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, pp_cell t) =
      pp_is_tap(pool, x_view, o, t) && PP_NAME(pp_nan)(x[pp_offset(x_view, t)]);

    // MAX-NAN: the scan passes over tap t. `sticks` skips a NaN, unless the maximum starts there;
    // under `resets`, a NaN wipes out all before it.
    predicate PP_NAME(pp_passed_over)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o,
                                      pp_cell t) =
      (pool->policy.nan == PP_NAN_STICKS && PP_NAME(pp_nan_tap)(pool, x_view, x, o, t) &&
       (pool->policy.start != PP_START_FIRST_TAP ||
        \exists pp_cell u; pp_is_tap(pool, x_view, o, u) && pp_before(pool, u, t))) ||
      (pool->policy.nan == PP_NAN_RESETS &&
       \exists pp_cell u; PP_NAME(pp_nan_tap)(pool, x_view, x, o, u) && pp_before(pool, t, u));

    // MAX-VALUE, MAX-START and MAX-EMPTY: y is the chosen tap, which replaces the start and each
    // earlier tap, and which no later tap replaces. Or no tap is chosen, and y is a start that none
    // replaces; under `first_tap`, that takes a window without taps.
    predicate PP_NAME(pp_max_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o,
                                    pp_cell chosen, PP_T y) =
      \let nan = pool->policy.nan; \let tie = pool->policy.tie;
      \let has_start = pool->policy.start != PP_START_FIRST_TAP;
      \let start = PP_NAME(pp_start_value)(pool->policy.start);
      (pp_is_tap(pool, x_view, o, chosen)
         ? PP_NAME(pp_same)(y, x[pp_offset(x_view, chosen)]) &&
           (!has_start || PP_NAME(pp_replaces)(nan, tie, y, start) ||
            (nan == PP_NAN_RESETS && \exists pp_cell u; PP_NAME(pp_nan_tap)(pool, x_view, x, o, u)))
         : PP_NAME(pp_same)(y, start)) &&
      \forall pp_cell t; pp_is_tap(pool, x_view, o, t) ==> \let v = x[pp_offset(x_view, t)];
        !pp_is_tap(pool, x_view, o, chosen) ? has_start && !PP_NAME(pp_replaces)(nan, tie, v, y)
        : pp_before(pool, t, chosen)
          ? PP_NAME(pp_replaces)(nan, tie, y, v) || PP_NAME(pp_passed_over)(pool, x_view, x, o, t)
        : pp_before(pool, chosen, t) ==> !PP_NAME(pp_replaces)(nan, tie, v, y); */
