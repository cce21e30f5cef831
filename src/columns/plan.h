/* The checked geometry of im2col and col2im, whatever the element type. */
#ifndef POOLPROOF_COLUMNS_PLAN_H
#define POOLPROOF_COLUMNS_PLAN_H

#include "columns/axis.h"
#include "core/arithmetic.h"
#include "core/view.h"

typedef struct ppi_columns_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_slide d, h, w;
    ppi_grid image, col; /* col has its rows along c and its windows along w */
} ppi_columns_plan;

/*@ // A product of four sizes that fits at every step.
    predicate ppi_is_product(integer product, integer a, integer b, integer c, integer d) =
      ppi_times(a, b) <= INT64_MAX && ppi_times(ppi_times(a, b), c) <= INT64_MAX &&
      product == ppi_times(ppi_times(ppi_times(a, b), c), d) <= INT64_MAX;

    predicate ppi_columns_ok(ppi_columns_plan p) =
      ppi_slide_ok(p.d) && ppi_slide_ok(p.h) && ppi_slide_ok(p.w) &&
      ppi_fits(p.image) && ppi_fits(p.col) &&
      p.image.d.size == p.d.size && p.image.h.size == p.h.size && p.image.w.size == p.w.size &&
      p.col.n.size == p.image.n.size && p.col.d.size == 1 && p.col.h.size == 1 &&
      ppi_is_product(p.col.c.size, p.image.c.size, p.d.kernel, p.h.kernel, p.w.kernel) &&
      ppi_is_product(p.col.w.size, 1, p.d.windows, p.h.windows, p.w.windows); */

/* Checks a whole call. `to_image` says which view is written. */
/*@ requires \valid_read(columns) && \valid_read(image_view) && \valid_read(col_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_columns_ok(\result);
    ensures \result.status.rule == PP_OK ==>
      \result.image.length == image_view->length && \result.col.length == col_view->length; */
ppi_columns_plan ppi_plan_columns(const pp_columns *columns, const pp_view *image_view,
                                  const pp_view *col_view, bool to_image);

#endif
