/*@ lemma PP_NAME(ppi_above_is_order): \forall PP_T a, b, c;
      PP_NAME(ppi_above)(a, b) && !PP_NAME(ppi_nan)(c) ==> !PP_NAME(ppi_above)(b, a) &&
        (PP_NAME(ppi_above)(a, c) || PP_NAME(ppi_above)(c, b));
    lemma PP_NAME(ppi_takes_over): \forall ppi_max_rule r, PP_T v, m, u;
      PP_NAME(ppi_ranked)(r, v) && PP_NAME(ppi_ranked)(r, m) && PP_NAME(ppi_ranked)(r, u) &&
      PP_NAME(ppi_takes)(r, v, m) && (PP_NAME(ppi_takes)(r, m, u) || !PP_NAME(ppi_takes)(r, u, m))
        ==> PP_NAME(ppi_takes)(r, v, u); */

bool PP_NAME(ppi_replaces)(ppi_max_rule rule, PP_T value, PP_T maximum)
{
    bool value_is_nan = PP_NAME(is_nan)(value);
    bool maximum_is_nan = PP_NAME(is_nan)(maximum);
    if (value_is_nan || maximum_is_nan)
        return nan_replaces(rule.nan, value_is_nan, maximum_is_nan);
    if (rule.tie == PP_TIE_LAST)
        return !PP_NAME(above)(maximum, value);
    return PP_NAME(above)(value, maximum);
}

/*@ assigns \nothing;
    ensures MAX_START: PP_NAME(ppi_starts_at)(start, \result); */
static PP_T PP_NAME(starting_value)(int32_t start)
{
#if PP_TYPE == PP_F64
    if (start == PP_START_LOWEST_FLOAT)
        return ppi_lowest_float;
#endif
    /* NOLINTNEXTLINE(bugprone-branch-clone): for integers the two starts are one. */
    return start == PP_START_FIRST_TAP ? PP_NAME(ppi_bottom) : PP_NAME(ppi_lowest);
}

PP_NAME(ppi_best) PP_NAME(ppi_maximum)(ppi_max_rule rule, const PP_T *x, ppi_grid g, ppi_window w)
{
    bool has_start = rule.start != PP_START_FIRST_TAP;
    PP_NAME(ppi_best) best = {.value = PP_NAME(starting_value)(rule.start)};
    /*@ loop invariant ppi_scanning(w, t);
        loop invariant drawn: PP_NAME(ppi_drawn)(rule, x, g, w, best);
        loop invariant seen: best.found != 0 ==> ppi_scanned_before(w, best.at, t);
        loop invariant prevails: PP_NAME(ppi_all_ranked)(rule, x, g, w) ==>
          \forall ppi_cell u; ppi_is_tap(w, u) && ppi_scanned_before(w, u, t) ==>
            PP_NAME(ppi_prevails)(rule, w, best, u, x[ppi_offset(g, u)]);
        loop assigns t, best;
        loop variant ppi_taps_left(w, t); */
    for (ppi_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        PP_T value = x[ppi_locate(g, t)];
        if ((!best.found && !has_start) || PP_NAME(ppi_replaces)(rule, value, best.value))
            best = (PP_NAME(ppi_best)){value, true, t};
    }
    return best;
}
