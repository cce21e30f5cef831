#ifndef PP_T
#include "roi/gradient/spread.h"

#include "roi/site.h"

/* Each cell t of `plane` goes from SUM to `next`, and the rest of the buffer is left alone. */
/* clang-format off */
#define SUM \at(dx[ppi_offset(g, t)], Pre)
#define BECOMES(plane, next)                                                                       \
    (\forall pp_cell t; ppi_inside(g, t) ==> PP_NAME(pp_same)(dx[ppi_offset(g, t)],                \
     t.n == (plane).n && t.c == (plane).c ? (next) : SUM))
#define GAPS_KEPT PP_NAME(ppi_keeps_gaps){Pre, Here}(g, dx)
/* clang-format on */

/* The cell (ROIGRAD-MAX), or the first cell of the channel, that an index names. */
/*@ requires 1 <= width;
    assigns \nothing;
    ensures \result.n == plane.n && \result.d == 0;
    ensures method == PP_ROI_MAX && 0 <= index
      ? \result.c == plane.c && \result.h == index / width && \result.w == index % width
      : \result.c == index && \result.h == 0 && \result.w == 0; */
static pp_cell named_cell(int32_t method, pp_cell plane, int64_t width, int64_t index)
{
    if (method == PP_ROI_MAX && index >= 0)
        return (pp_cell){plane.n, plane.c, 0, index / width, index % width};
    return (pp_cell){plane.n, index, 0, 0, 0};
}

/*@ // The delta at o, of box b and with this index, goes to s.
    predicate is_target(ppi_roi_site s, ppi_roi_plan p, pp_roi_box b, pp_cell o, boolean indexed,
                        integer index) =
      \let named = indexed && (p.roi.method != PP_ROI_MAX || index < 0);
      pp_in_margin(p.roi, o.h, o.w) || b.image < 0 ? s.plane.n < 0
      : s.row_bin == pp_py(p.roi, o.h) && s.column_bin == pp_px(p.roi, o.w) &&
        s.plane.n == b.image && s.plane.c == (named ? index : pp_channel_read(p.roi, o)) &&
        s.plane.d == 0 &&
        (indexed && !named ? s.plane.h == index / p.input.w && s.plane.w == index % p.input.w
                           : s.plane.h == 0 && s.plane.w == 0) &&
        ppi_same_side(s.rows, pp_box_rows(p.roi, p.boxes.corners.type, p.input.h, b)) &&
        ppi_same_side(s.columns, pp_box_columns(p.roi, p.boxes.corners.type, p.input.w, b)); */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_deltas_ok(deltas, plan);
    requires ppi_inside(deltas.grid, at);
    assigns \nothing;
    ensures \result.rows.size == plan.input.h && \result.columns.size == plan.input.w;
    ensures \forall pp_roi_box list[], int64_t K[][][][];
      ppi_roi_lists(list, plan) && ppi_index_table(K, deltas) ==>
        is_target(\result, plan, list[at.n], at, deltas.indexed != 0, K[at.n][at.c][at.h][at.w]); */
static ppi_roi_site target_of(ppi_roi_plan plan, ppi_roi_deltas deltas, pp_cell at)
{
    const ppi_roi_site site = ppi_roi_site_of(plan, at);
    if (!deltas.indexed)
        return site;
    const int64_t index = deltas.indices[ppi_locate(deltas.index_grid, at)];
    return (ppi_roi_site){named_cell(plan.roi.method, site.plane, plan.input.w, index), site.rows,
                          site.columns, site.row_bin, site.column_bin};
}

#define PP_TEMPLATE "roi/gradient/spread.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires PP_NAME(ppi_roi_sums)(dx, g);
    requires ppi_inside(g, plane) && 0 <= h < g.h.size && 0 <= w < g.w.size;
    assigns dx[0 .. g.length - 1];
    ensures gaps: GAPS_KEPT;
    ensures sent: BECOMES(plane, PP_NAME(pp_sent)(t, SUM, h, w, share)); */
static void PP_NAME(add)(PP_T *dx, ppi_grid g, pp_cell plane, int64_t h, int64_t w, PP_T share)
{
    const pp_cell at = {plane.n, plane.c, 0, h, w};
    PP_NAME(ppi_store)(dx, g, at, dx[ppi_locate(g, at)] + share);
}

/* The cells of the bin that come before (row, column) have their share. */
#define SHARED(row, column)                                                                        \
    BECOMES(plane, rows.first <= t.h && columns.first <= t.w < columns.end &&                      \
                           (t.h < (row) || (t.h == (row) && t.w < (column)))                       \
                       ? PP_NAME(pp_sent)(t, SUM, t.h, t.w, share)                                 \
                       : SUM)

/* ROIGRAD-AVERAGE */
/*@ requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_inside(g, plane);
    requires 0 <= rows.first <= rows.end <= g.h.size;
    requires 0 <= columns.first <= columns.end <= g.w.size;
    assigns dx[0 .. g.length - 1];
    ensures gaps: GAPS_KEPT;
    ensures sent: BECOMES(plane, PP_NAME(pp_sent_to_bin)(t, SUM, rows.first, rows.end,
                                                         columns.first, columns.end, delta)); */
static void PP_NAME(over_bin)(PP_T *dx, ppi_grid g, pp_cell plane, ppi_roi_bin rows,
                              ppi_roi_bin columns, PP_T delta)
{
    const double area = (double)(rows.end - rows.first) * (double)(columns.end - columns.first);
    const PP_T share = delta / (PP_T)area;
    /*@ loop invariant rows.first <= h <= rows.end;
        loop invariant gaps: GAPS_KEPT;
        loop invariant sent: SHARED(h, 0);
        loop assigns h, dx[0 .. g.length - 1];
        loop variant rows.end - h; */
    for (int64_t h = rows.first; h < rows.end; h++)
        /*@ loop invariant columns.first <= w <= columns.end;
            loop invariant gaps: GAPS_KEPT;
            loop invariant sent: SHARED(h, w);
            loop assigns w, dx[0 .. g.length - 1];
            loop variant columns.end - w; */
        for (int64_t w = columns.first; w < columns.end; w++)
            PP_NAME(add)(dx, g, plane, h, w, share);
}

/*@ requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_inside(g, plane) && row.inside && column.inside;
    requires ppi_is_align_sample(row, g.h.size) && ppi_is_align_sample(column, g.w.size);
    assigns dx[0 .. g.length - 1];
    ensures gaps: GAPS_KEPT;
    ensures sent: BECOMES(plane, PP_NAME(pp_sent_to_sample)(t, SUM, g.h.size, g.w.size,
                                   row.position, column.position, delta, count)); */
static void PP_NAME(over_sample)(PP_T *dx, ppi_grid g, pp_cell plane, ppi_roi_sample row,
                                 ppi_roi_sample column, PP_T delta, PP_T count)
{
    const ppi_roi_quad w = ppi_roi_weights(PP_TYPE, row.fraction, column.fraction);
    PP_NAME(add)(dx, g, plane, row.low, column.low, delta * (PP_T)w.top_left / count);
    PP_NAME(add)(dx, g, plane, row.low, column.high, delta * (PP_T)w.top_right / count);
    PP_NAME(add)(dx, g, plane, row.high, column.low, delta * (PP_T)w.bottom_left / count);
    PP_NAME(add)(dx, g, plane, row.high, column.high, delta * (PP_T)w.bottom_right / count);
}

#define GRID(j, i) PP_NAME(pp_sent_to_grid)(t, SUM, roi, PPI_SIDES, delta, j, i)
#define SENT(j, i) BECOMES(site.plane, GRID(j, i))

/* ROIGRAD-ALIGN */
/*@ requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_roi_site_in(site, g);
    assigns dx[0 .. g.length - 1];
    ensures gaps: GAPS_KEPT;
    ensures sent: SENT(\max(pp_align_m(roi, site.rows), 0), 0); */
static void PP_NAME(over_grid)(pp_roi roi, PP_T *dx, ppi_grid g, ppi_roi_site site, PP_T delta)
{
    const ppi_roi_grid rows = ppi_roi_grid_of(roi, site.rows, site.row_bin);
    const ppi_roi_grid columns = ppi_roi_grid_of(roi, site.columns, site.column_bin);
    const PP_T count = (PP_T)ppi_roi_divisor(roi.policy.empty_grid, rows, columns);
    /*@ loop invariant 0 <= j <= \max(rows.count, 0);
        loop invariant gaps: GAPS_KEPT;
        loop invariant sent: SENT(j, 0);
        loop assigns j, dx[0 .. g.length - 1];
        loop variant rows.count - j; */
    for (int64_t j = 0; j < rows.count; j++) {
        const ppi_roi_sample row = ppi_roi_grid_sample(rows, j);
        const int64_t length = ppi_roi_row_length(row.inside, columns.count);
        /*@ loop invariant 0 <= i <= length;
            loop invariant gaps: GAPS_KEPT;
            loop invariant sent: SENT(j, i);
            loop assigns i, dx[0 .. g.length - 1];
            loop variant length - i; */
        for (int64_t i = 0; i < length; i++) {
            const ppi_roi_sample column = ppi_roi_grid_sample(columns, i);
            /*@ assert step: \forall pp_cell t; PP_NAME(pp_same)(GRID(j, i + 1),
                  row.inside != 0 && column.inside != 0
                    ? PP_NAME(pp_sent_to_sample)(t, GRID(j, i), g.h.size, g.w.size, row.position,
                                                 column.position, delta, count)
                    : GRID(j, i)); */
            if (row.inside && column.inside)
                PP_NAME(over_sample)(dx, g, site.plane, row, column, delta, count);
        }
    }
}

/*@ requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_roi_site_in(site, g);
    assigns dx[0 .. g.length - 1];
    ensures gaps: GAPS_KEPT;
    ensures sent: BECOMES(site.plane,
      PP_NAME(pp_sent_to_plane)(t, SUM, roi, PPI_SIDES, site.plane.h, site.plane.w, delta)); */
static void PP_NAME(over_site)(pp_roi roi, PP_T *dx, ppi_grid g, ppi_roi_site site, PP_T delta)
{
    if (roi.method == PP_ROI_MAX) {
        PP_NAME(add)(dx, g, site.plane, site.plane.h, site.plane.w, delta);
    } else if (roi.method == PP_ROI_AVERAGE) {
        const ppi_roi_bin rows = ppi_roi_bin_of(roi.policy, site.rows, site.row_bin);
        const ppi_roi_bin columns = ppi_roi_bin_of(roi.policy, site.columns, site.column_bin);
        PP_NAME(over_bin)(dx, g, site.plane, rows, columns, delta);
    } else {
        PP_NAME(over_grid)(roi, dx, g, site, delta);
    }
}

void PP_NAME(ppi_roi_spread)(ppi_roi_plan plan, ppi_roi_deltas deltas, pp_cell at, PP_T *dx,
                             ppi_grid g)
{
    const ppi_roi_site site = target_of(plan, deltas, at);
    const PP_T delta = (PP_T)ppi_roi_load(deltas.dy, deltas.grid, at);
    /*@ assert delta: \forall double DY[][][][]; ppi_roi_table(DY, deltas.dy, deltas.grid) ==>
          PP_NAME(pp_same)(delta, (PP_T)DY[at.n][at.c][at.h][at.w]); */
    /*@ assert target: \forall pp_roi_box b, integer index, pp_cell t, PP_T sum;
          is_target(site, plan, b, at, deltas.indexed != 0, index) && ppi_inside(g, t) ==>
            \let next = PP_NAME(pp_delta_sent)(t, sum, plan.roi, plan.boxes.corners.type,
              plan.input.h, plan.input.w, b, at.c, at.h, at.w, delta, deltas.indexed != 0, index);
            ppi_inside(g, site.plane) && t.n == site.plane.n && t.c == site.plane.c
              ? PP_NAME(pp_same)(next, PP_NAME(pp_sent_to_plane)(t, sum, plan.roi, PPI_SIDES,
                                                                 site.plane.h, site.plane.w, delta))
              : PP_NAME(pp_same)(next, sum); */
    if (ppi_holds(g, site.plane))
        PP_NAME(over_site)(plan.roi, dx, g, site, delta);
}

#endif
