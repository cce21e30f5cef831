/* The checked geometry of Tesseract's layers, whatever the element type. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_PLAN_H
#define POOLPROOF_SYSTEMS_TESSERACT_PLAN_H

#include "core/arithmetic.h"
#include "core/view.h"
#include "poolproof/tesseract.h"

#define PPI_TESSERACT_RANK 4

/* The images' heights and widths, as the caller gave them. */
typedef struct ppi_batch {
    const int64_t *sizes;
    int64_t count;
} ppi_batch;

/* x is the layer's input or its gradient, and y the output or its gradient. */
typedef struct ppi_tesseract_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    pp_tesseract_scale scale;
    ppi_grid x, y;
} ppi_tesseract_plan;

/*@ predicate ppi_batch_readable(ppi_batch b) = \valid_read(b.sizes + (0 .. b.count - 1));
    predicate ppi_batch_of(ppi_batch b, integer images) = b.count == 0 || b.count == 2 * images;
    predicate ppi_stacks(integer stacked, pp_tesseract_scale scale, integer channels) =
      ppi_times(scale.x, scale.y) <= INT64_MAX &&
      stacked == ppi_times(ppi_times(scale.x, scale.y), channels);
    predicate ppi_tesseract_ok(ppi_tesseract_plan p, integer type) =
      1 <= p.scale.x && 1 <= p.scale.y && ppi_fits(p.x) && ppi_fits(p.y) &&
      p.y.n.size == p.x.n.size && p.x.d.size == 1 && p.y.d.size == 1 &&
      1 <= p.x.h.size && 1 <= p.x.w.size &&
      (type == PP_TESSERACT_MAXPOOL ? p.y.c.size == p.x.c.size
                                    : ppi_stacks(p.y.c.size, p.scale, p.x.c.size)); */

/* Checks a call but for its time steps. `backward` says that x is the view that is written. */
/*@ requires ppi_batch_readable(batch) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_tesseract_ok(\result, type) && ppi_batch_of(batch, \result.x.n.size);
    ensures \result.status.rule == PP_OK ==>
      \result.x.length == x_view->length && \result.y.length == y_view->length; */
ppi_tesseract_plan ppi_plan_tesseract(int32_t type, pp_tesseract_scale scale, ppi_batch batch,
                                      const pp_view *x_view, const pp_view *y_view, bool backward);

#endif
