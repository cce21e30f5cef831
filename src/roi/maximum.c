#include "roi/maximum.h"

/*@ lemma above_is_order: \forall double a, b, c;
      pp_above_f64(a, b) && !pp_nan_f64(c) ==>
        !pp_above_f64(b, a) && (pp_above_f64(a, c) || pp_above_f64(c, b));
    lemma takes_over: \forall ppi_max_rule r, double v, m, u;
      pp_ranked_f64(r.nan, v) && pp_ranked_f64(r.nan, m) && pp_ranked_f64(r.nan, u) &&
      ppi_takes_f64(r, v, m) && (ppi_takes_f64(r, m, u) || !ppi_takes_f64(r, u, m)) ==>
        ppi_takes_f64(r, v, u);

    // `m` is the maximum of the cells before (h, w).
    predicate so_far(ppi_max_rule r, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b, ppi_best_f64 m,
                     integer h, integer w) =
      ppi_patch_ranked(r, x, g, b) ==>
        \forall integer i, j; ppi_in_patch(b, i, j) && ppi_earlier(i, j, h, w) ==>
          ppi_prevails_over(r, m, i, j, ppi_patch_cell(x, g, b, i, j)); */

/* BIN-MAX */
/*@ requires ppi_roi_tensor(x, g) && ppi_patch_in(b, g);
    assigns \nothing;
    ensures ppi_is_patch_maximum(rule, x, g, b, \result); */
static ppi_best_f64 scan(ppi_max_rule rule, ppi_roi_buffer x, ppi_grid g, ppi_roi_patch b)
{
    ppi_best_f64 best = {.value = PPI_BIN_START};
    /*@ loop invariant b.rows.first <= h && ppi_drawn_from(x, g, b, best);
        loop invariant seen: best.found != 0 ==> best.at.h < h;
        loop invariant rows: so_far(rule, x, g, b, best, h, b.columns.first);
        loop assigns h, best;
        loop variant b.rows.end - h; */
    for (int64_t h = b.rows.first; h < b.rows.end; h++)
        /*@ loop invariant b.columns.first <= w && ppi_drawn_from(x, g, b, best);
            loop invariant seen: best.found != 0 ==> ppi_earlier(best.at.h, best.at.w, h, w);
            loop invariant cells: so_far(rule, x, g, b, best, h, w);
            loop assigns w, best;
            loop variant b.columns.end - w; */
        for (int64_t w = b.columns.first; w < b.columns.end; w++) {
            const pp_cell at = {b.image, b.channel, 0, h, w};
            const double value = ppi_roi_load(x, g, at);
            //@ assert pp_same_f64(value, ppi_patch_cell(x, g, b, h, w)) && ppi_in_patch(b, h, w);
            /*@ assert ranked: ppi_patch_ranked(rule, x, g, b) ==>
                  pp_ranked_f64(rule.nan, value) && pp_ranked_f64(rule.nan, best.value); */
            if ((!best.found && rule.start == PP_START_FIRST_TAP) ||
                ppi_replaces_f64(rule, value, best.value)) {
                /*@ assert overtakes: ppi_patch_ranked(rule, x, g, b) ==>
                      \forall integer i, j; ppi_in_patch(b, i, j) && ppi_earlier(i, j, h, w) ==>
                        ppi_takes_f64(rule, value, ppi_patch_cell(x, g, b, i, j)); */
                best = (ppi_best_f64){value, true, at};
                //@ assert taken: so_far(rule, x, g, b, best, h, w + 1);
            } else {
                //@ assert kept: so_far(rule, x, g, b, best, h, w + 1);
            }
        }
    return best;
}

/* BIN-INDEX */
/*@ assigns \nothing;
    ensures \result == ppi_row_major(h, width, w); */
static int64_t cell_number(int64_t h, int64_t width, int64_t w)
{
    return ppi_size_sum(ppi_size_product(h, width), w);
}

ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site)
{
    const ppi_max_rule rule = {policy.nan, policy.tie, policy.start};
    const ppi_roi_patch b = {site.plane.n, site.plane.c,
                             ppi_roi_bin_of(policy, site.rows, site.row_bin),
                             ppi_roi_bin_of(policy, site.columns, site.column_bin)};
    const ppi_best_f64 best = scan(rule, x, g, b);
    const bool empty = b.rows.first == b.rows.end || b.columns.first == b.columns.end;
    const ppi_roi_result result = {empty ? 0.0 : best.value, /* BIN-EMPTY */
                                   best.found ? cell_number(best.at.h, g.w.size, best.at.w) : -1};
    //@ assert ppi_is_patch(b, policy, site) && ppi_reports(result, policy, g, rule, b, best);
    return result;
}
