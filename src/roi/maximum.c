#include "roi/maximum.h"

#include "core/arithmetic.h"
#include "core/maximum.h"

/*@ lemma above_is_order: \forall double a, b, c;
      pp_above_f64(a, b) && !pp_nan_f64(c) ==>
        !pp_above_f64(b, a) && (pp_above_f64(a, c) || pp_above_f64(c, b));
    lemma takes_over: \forall integer nan, tie, double v, m, u;
      pp_ranked_f64(nan, v) && pp_ranked_f64(nan, m) && pp_ranked_f64(nan, u) &&
      pp_replaces_f64(nan, tie, v, m) &&
      (pp_replaces_f64(nan, tie, m, u) || !pp_replaces_f64(nan, tie, u, m)) ==>
        pp_replaces_f64(nan, tie, v, u);

    // `m` is the maximum of the cells before (h, w).
    predicate so_far(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, pp_cell lo, pp_cell hi,
                     ppi_best_f64 m, integer h, integer w) =
      ppi_bin_ranked(policy.nan, x, g, lo, hi) ==>
        \forall pp_cell t; pp_in_bin(lo, hi, t) && pp_earlier(t, h, w) ==>
          pp_prevails(policy, lo, hi, m.at, m.value, t, ppi_roi_cell(x, g, t));
    predicate drawn(ppi_roi_buffer x, ppi_grid g, pp_cell lo, pp_cell hi, ppi_best_f64 m) =
      (m.found != 0 <==> pp_in_bin(lo, hi, m.at)) && ppi_bin_drawn(x, g, lo, hi, m.at, m.value); */

/* BIN-MAX, BIN-EMPTY */
/*@ requires ppi_roi_tensor(x, g) && ppi_bin_in(g, lo, hi);
    assigns \nothing;
    ensures \result.found != 0 <==> pp_in_bin(lo, hi, \result.at);
    ensures ppi_bin_max(policy, x, g, lo, hi, \result.at, \result.value); */
static ppi_best_f64 scan(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, pp_cell lo, pp_cell hi)
{
    const ppi_max_rule rule = {policy.nan, policy.tie, policy.start};
    const bool empty = lo.h == hi.h || lo.w == hi.w;
    ppi_best_f64 best = {empty ? 0.0 : PPI_BIN_START, false, {.n = -1}};
    /*@ loop invariant lo.h <= h && drawn(x, g, lo, hi, best);
        loop invariant seen: best.found != 0 ==> best.at.h < h;
        loop invariant rows: so_far(policy, x, g, lo, hi, best, h, lo.w);
        loop assigns h, best;
        loop variant hi.h - h; */
    for (int64_t h = lo.h; h < hi.h; h++)
        /*@ loop invariant lo.w <= w && drawn(x, g, lo, hi, best);
            loop invariant seen: best.found != 0 ==> pp_earlier(best.at, h, w);
            loop invariant cells: so_far(policy, x, g, lo, hi, best, h, w);
            loop assigns w, best;
            loop variant hi.w - w; */
        for (int64_t w = lo.w; w < hi.w; w++) {
            const pp_cell at = {lo.n, lo.c, 0, h, w};
            const double value = ppi_roi_load(x, g, at);
            //@ assert pp_in_bin(lo, hi, at);
            /*@ assert ranked: ppi_bin_ranked(policy.nan, x, g, lo, hi) ==>
                  pp_ranked_f64(rule.nan, value) && pp_ranked_f64(rule.nan, best.value); */
            if ((!best.found && rule.start == PP_START_FIRST_TAP) ||
                ppi_replaces_f64(rule, value, best.value)) {
                /*@ assert overtakes: ppi_bin_ranked(policy.nan, x, g, lo, hi) ==>
                      \forall pp_cell t; pp_in_bin(lo, hi, t) && pp_earlier(t, h, w) ==>
                        pp_replaces_f64(rule.nan, rule.tie, value, ppi_roi_cell(x, g, t)); */
                best = (ppi_best_f64){value, true, at};
                //@ assert taken: so_far(policy, x, g, lo, hi, best, h, w + 1);
            } else {
                //@ assert kept: so_far(policy, x, g, lo, hi, best, h, w + 1);
            }
        }
    return best;
}

/* BIN-INDEX */
/*@ assigns \nothing;
    ensures \result == pp_row_major(h, width, w); */
static int64_t cell_number(int64_t h, int64_t width, int64_t w)
{
    return ppi_size_sum(ppi_size_product(h, width), w);
}

ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site)
{
    const ppi_roi_bin rows = ppi_roi_bin_of(policy, site.rows, site.row_bin);
    const ppi_roi_bin columns = ppi_roi_bin_of(policy, site.columns, site.column_bin);
    const pp_cell lo = {site.plane.n, site.plane.c, 0, rows.first, columns.first};
    const pp_cell hi = {.h = rows.end, .w = columns.end};
    const ppi_best_f64 best = scan(policy, x, g, lo, hi);
    const int64_t index = best.found ? cell_number(best.at.h, g.w.size, best.at.w) : -1;
    return (ppi_roi_result){best.value, index};
}
