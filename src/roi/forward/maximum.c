/* The maximum of one bin: BIN-MAX, BIN-EMPTY and BIN-INDEX. */
#include "roi/forward/methods.h"

/* A running maximum, and the cell that it is. h is -1 until one is chosen. */
typedef struct maximum {
    double value;
    int64_t h, w;
} maximum;

/*@ lemma above_is_order: \forall double a, b, c;
      pp_above_f64(a, b) && !pp_nan_f64(c) ==>
        !pp_above_f64(b, a) && (pp_above_f64(a, c) || pp_above_f64(c, b));
    lemma takes_over: \forall integer nan, tie, double v, m, u;
      pp_ranked_f64(nan, v) && pp_ranked_f64(nan, m) && pp_ranked_f64(nan, u) &&
      pp_replaces_f64(nan, tie, v, m) &&
      (pp_replaces_f64(nan, tie, m, u) || !pp_replaces_f64(nan, tie, u, m)) ==>
        pp_replaces_f64(nan, tie, v, u);
    lemma start_is_number: !pp_nan_f64(pp_lowest_start);

    // `m` is the fold over the cells before (h, w), and is their maximum.
    predicate folded(pp_roi_policy p, double plane[][], integer W, ppi_roi_bin r, ppi_roi_bin c,
                     maximum m, integer h, integer w) =
      pp_same_f64(m.value, pp_bin_max(p, plane, r.first, r.end, c.first, c.end, h, w)) &&
      (m.h == -1 ? -1 : pp_row_major(m.h, W, m.w)) ==
        pp_bin_index(p, plane, W, r.first, r.end, c.first, c.end, h, w);
    predicate so_far(pp_roi_policy p, double plane[][], ppi_roi_bin r, ppi_roi_bin c, maximum m,
                     integer h, integer w) =
      pp_bin_drawn(plane, r.first, r.end, c.first, c.end, m.h, m.w, m.value) &&
      (pp_bin_ranked(p.nan, plane, r.first, r.end, c.first, c.end) ==>
        pp_beats_start(p, m.h, m.value) &&
        \forall integer i, j; pp_in_bin(r.first, r.end, c.first, c.end, i, j) &&
          pp_earlier(i, j, h, w) ==> pp_prevails(p, m.h, m.w, m.value, i, j, plane[i][j]));
    // It is an earlier cell. Under `first_tap` it is none only at the first.
    predicate seen(pp_roi_policy p, ppi_roi_bin r, ppi_roi_bin c, maximum m, integer h, integer w) =
      m.h == -1
        ? p.start != PP_START_FIRST_TAP || c.first == c.end || (h == r.first && w == c.first)
        : pp_in_bin(r.first, r.end, c.first, c.end, m.h, m.w) && pp_earlier(m.h, m.w, h, w); */

/* The maximum once cell (h, w), which holds `value`, is offered. */
/*@ requires 0 <= rows.first <= h < rows.end && columns.first <= w < columns.end;
    requires seen(policy, rows, columns, m, h, w);
    assigns \nothing;
    ensures seen(policy, rows, columns, \result, h, w + 1);
    ensures fold: \forall double plane[][], integer W; pp_same_f64(value, plane[h][w]) &&
      folded(policy, plane, W, rows, columns, m, h, w) ==>
        folded(policy, plane, W, rows, columns, \result, h, w + 1);
    ensures order: \forall double plane[][]; pp_same_f64(value, plane[h][w]) &&
      so_far(policy, plane, rows, columns, m, h, w) ==>
        so_far(policy, plane, rows, columns, \result, h, w + 1); */
static maximum offer(pp_roi_policy policy, maximum m, int64_t h, int64_t w, double value)
/*@ ghost (ppi_roi_bin rows, ppi_roi_bin columns) */
{
    //@ assert pp_in_bin(rows.first, rows.end, columns.first, columns.end, h, w);
    if (ppi_roi_takes(policy, m.h == -1, value, m.value))
        return (maximum){value, h, w};
    return m;
}

#define BIN_PLANE X[plane.n][plane.c]

/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane);
    requires 0 <= rows.first <= rows.end <= g.h.size;
    requires 0 <= columns.first <= columns.end <= g.w.size;
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      folded(policy, BIN_PLANE, g.w.size, rows, columns, \result, rows.end, columns.first);
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_bin_chooses(policy, BIN_PLANE, rows.first, rows.end, columns.first, columns.end,
                     \result.h, \result.w, \result.value); */
static maximum scan(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, pp_cell plane,
                    ppi_roi_bin rows, ppi_roi_bin columns)
{
    const bool empty = rows.first == rows.end || columns.first == columns.end;
    maximum m = {empty ? 0.0 : PPI_BIN_START, -1, -1};
    /*@ loop invariant rows.first <= h <= rows.end;
        loop invariant seen(policy, rows, columns, m, h, columns.first);
        loop invariant fold: \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
          folded(policy, BIN_PLANE, g.w.size, rows, columns, m, h, columns.first);
        loop invariant order: \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
          so_far(policy, BIN_PLANE, rows, columns, m, h, columns.first);
        loop assigns h, m;
        loop variant rows.end - h; */
    for (int64_t h = rows.first; h < rows.end; h++)
        /*@ loop invariant columns.first <= w <= columns.end;
            loop invariant seen(policy, rows, columns, m, h, w);
            loop invariant fold: \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
              folded(policy, BIN_PLANE, g.w.size, rows, columns, m, h, w);
            loop invariant order: \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
              so_far(policy, BIN_PLANE, rows, columns, m, h, w);
            loop assigns w, m;
            loop variant columns.end - w; */
        for (int64_t w = columns.first; w < columns.end; w++)
            m = offer(policy, m, h, w,
                      ppi_roi_cell_of(x, g, plane, h, w)) /*@ ghost (rows, columns) */;
    return m;
}

ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site)
{
    const ppi_roi_bin rows = ppi_roi_bin_of(policy, site.rows, site.row_bin);
    const ppi_roi_bin columns = ppi_roi_bin_of(policy, site.columns, site.column_bin);
    const maximum m = scan(policy, x, g, site.plane, rows, columns);
    return (ppi_roi_result){m.value, ppi_roi_row_major(m.h, g.w.size, m.w)};
}
