/* The checked geometry of im2col and col2im, whatever the element type. */
#ifndef POOLPROOF_COLUMNS_PLAN_H
#define POOLPROOF_COLUMNS_PLAN_H

#include "columns/digits.h"
#include "columns/touch.h"
#include "core/view.h"

typedef struct ppi_columns_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_slide d, h, w;
    ppi_grid image, col; /* col has its rows along c and its windows along w */
} ppi_columns_plan;

/*@ predicate ppi_columns_ok(ppi_columns_plan p) =
      ppi_slide_ok(p.d) && ppi_slide_ok(p.h) && ppi_slide_ok(p.w) &&
      ppi_fits(p.image) && ppi_fits(p.col) &&
      p.image.d.size == p.d.size && p.image.h.size == p.h.size && p.image.w.size == p.w.size &&
      p.col.n.size == p.image.n.size && p.col.d.size == 1 && p.col.h.size == 1 &&
      ppi_is_product(p.col.c.size, p.image.c.size, p.d.kernel, p.h.kernel, p.w.kernel) &&
      ppi_is_product(p.col.w.size, 1, p.d.windows, p.h.windows, p.w.windows);

    // COL-LAYOUT: pp_row_tap, pp_source_offset, pp_column and pp_entry of the claims, for a plan.
    logic integer ppi_tap(ppi_columns_plan p, integer a, integer row) =
      pp_digit(a, row, p.d.kernel, p.h.kernel, p.w.kernel);
    logic integer ppi_cell_of(ppi_columns_plan p, ppi_slide slide, integer a, pp_cell entry) =
      pp_under(pp_digit(a, entry.w, p.d.windows, p.h.windows, p.w.windows), ppi_tap(p, a, entry.c),
               slide.stride, slide.dilation, slide.pad);
    logic integer ppi_offset_within(ppi_grid g, integer n, integer c, integer d, integer h,
                                    integer w) =
      0 <= d < g.d.size && 0 <= h < g.h.size && 0 <= w < g.w.size
        ? ppi_place(g.n, n) + ppi_place(g.c, c) +
          ppi_place(g.d, d) + ppi_place(g.h, h) + ppi_place(g.w, w)
        : -1;
    logic integer ppi_source(ppi_columns_plan p, pp_cell entry) =
      ppi_offset_within(p.image, entry.n, ppi_tap(p, PP_C, entry.c),
                        ppi_cell_of(p, p.d, PP_D, entry), ppi_cell_of(p, p.h, PP_H, entry),
                        ppi_cell_of(p, p.w, PP_W, entry));
    logic integer ppi_column(ppi_columns_plan p, pp_cell at, integer row) =
      \let d = ppi_window_over(p.d, at.d, ppi_tap(p, PP_D, row));
      \let h = ppi_window_over(p.h, at.h, ppi_tap(p, PP_H, row));
      \let w = ppi_window_over(p.w, at.w, ppi_tap(p, PP_W, row));
      ppi_tap(p, PP_C, row) != at.c || d < 0 || h < 0 || w < 0 ? -1
      : ppi_number(0, d, h, w, p.d.windows, p.h.windows, p.w.windows);
    logic integer ppi_entry(ppi_columns_plan p, integer n, integer row, integer column) =
      ppi_place(p.col.n, n) + ppi_place(p.col.c, row) + ppi_place(p.col.w, column);

    predicate ppi_shows_sources(ppi_columns_plan p, pp_columns *op, pp_view *x) =
      \forall pp_cell entry; ppi_source(p, entry) == pp_source_offset(op, x, entry);
    predicate ppi_shows_columns(ppi_columns_plan p, pp_columns *op, pp_view *x) =
      \forall pp_cell at, integer row; ppi_column(p, at, row) == pp_column(op, x, at, row);
    predicate ppi_shows_entries(ppi_columns_plan p, pp_view *col) =
      \forall integer n, row, o; ppi_entry(p, n, row, o) == pp_entry(col, n, row, o); */

/* Checks a whole call. `to_image` says which view is written. */
/*@ requires \valid_read(columns) && \valid_read(image_view) && \valid_read(col_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_columns_ok(\result);
    ensures \result.status.rule == PP_OK ==>
      \result.image.length == image_view->length && \result.col.length == col_view->length &&
      \result.col.c.size == col_view->shape.size[1];
    ensures distinct: \result.status.rule == PP_OK ==>
      (to_image ? ppi_distinct(\result.image) : ppi_distinct(\result.col));
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_legal_input(image_view) && pp_legal_input(col_view) &&
      (to_image ? pp_nests(image_view) : pp_nests(col_view)) &&
      pp_columns_shape(columns, image_view, col_view);
    ensures shows: \result.status.rule == PP_OK ==>
      (to_image
         ? ppi_shows_columns(\result, columns, image_view) &&
           ppi_shows_entries(\result, col_view) && ppi_shows(\result.image, image_view)
         : ppi_shows_sources(\result, columns, image_view) && ppi_shows(\result.col, col_view)); */
ppi_columns_plan ppi_plan_columns(const pp_columns *columns, const pp_view *image_view,
                                  const pp_view *col_view, bool to_image);

#endif
