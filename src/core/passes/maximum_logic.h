/* Template: what it means to be the maximum of a window. */

/* MAX-START, where the running maximum does not start at a tap. */
#if PP_TYPE == PP_F64
/*@ predicate ppi_starts_at_f64(integer start, double v) =
      start == PP_START_LOWEST_FLOAT ? pp_same_f64(v, (double)ppi_lowest_float)
      : start != PP_START_FIRST_TAP ==> pp_same_f64(v, (double)ppi_lowest_f64); */
#else
/*@ predicate PP_NAME(ppi_starts_at)(integer start, PP_T v) =
      start != PP_START_FIRST_TAP ==> PP_NAME(pp_same)(v, (PP_T)PP_NAME(ppi_lowest)); */
#endif

/*@ // A later tap `v` replaces the running maximum `m`.
    predicate PP_NAME(ppi_takes)(ppi_max_rule r, PP_T v, PP_T m) =
      PP_NAME(ppi_nan)(v) || PP_NAME(ppi_nan)(m)
        ? (r.nan == PP_NAN_FIRST_WINS && !PP_NAME(ppi_nan)(m)) ||
          (r.nan == PP_NAN_LAST_WINS && PP_NAME(ppi_nan)(v)) ||
          (r.nan == PP_NAN_LOSES && !PP_NAME(ppi_nan)(v)) || r.nan == PP_NAN_RESETS
        : r.tie == PP_TIE_LAST ? !PP_NAME(ppi_above)(m, v) : PP_NAME(ppi_above)(v, m);

    // Two NaN policies give NaN no rank, so under them a window that holds one has no maximum.
    predicate PP_NAME(ppi_ranked)(ppi_max_rule r, PP_T v) =
      r.nan == PP_NAN_FIRST_WINS || r.nan == PP_NAN_LAST_WINS || r.nan == PP_NAN_LOSES ||
      !PP_NAME(ppi_nan)(v);
    predicate PP_NAME(ppi_all_ranked)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w) =
      \forall ppi_cell u; ppi_is_tap(w, u) ==> PP_NAME(ppi_ranked)(r, x[ppi_offset(g, u)]);

    // How the result `m` stands to tap `u`, whose value is `v`. It would replace any earlier tap,
    // and no later tap would replace it. If it is no tap, it is a start that none would replace.
    predicate PP_NAME(ppi_prevails)(ppi_max_rule r, ppi_window w, PP_NAME(ppi_best) m,
                                    ppi_cell u, PP_T v) =
      m.found == 0 ? r.start != PP_START_FIRST_TAP && !PP_NAME(ppi_takes)(r, v, m.value)
      : ppi_scanned_before(w, u, m.at) ? PP_NAME(ppi_takes)(r, m.value, v)
      : ppi_scanned_before(w, m.at, u) ==> !PP_NAME(ppi_takes)(r, v, m.value);

    // The result is a tap's own value, or else the start.
    predicate PP_NAME(ppi_drawn)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                 PP_NAME(ppi_best) m) = m.found != 0
      ? ppi_is_tap(w, m.at) && PP_NAME(pp_same)(m.value, x[ppi_offset(g, m.at)])
      : PP_NAME(ppi_starts_at)(r.start, m.value);

    predicate PP_NAME(ppi_is_maximum)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                      PP_NAME(ppi_best) m) =
      PP_NAME(ppi_drawn)(r, x, g, w, m) &&
      (PP_NAME(ppi_all_ranked)(r, x, g, w) ==> \forall ppi_cell u; ppi_is_tap(w, u) ==>
        PP_NAME(ppi_prevails)(r, w, m, u, x[ppi_offset(g, u)])); */
