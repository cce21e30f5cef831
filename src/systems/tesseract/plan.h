/* The checked views of Tesseract's layers, whatever the element type. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_PLAN_H
#define POOLPROOF_SYSTEMS_TESSERACT_PLAN_H

#include "core/view.h"
#include "systems/tesseract/batch.h"

/* x is the layer's input or its gradient, and y the output or its gradient. */
typedef struct ppi_tesseract_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    pp_tesseract_scale scale;
    ppi_grid x, y;
} ppi_tesseract_plan;

/*@ // It follows from ppi_fits, but by products that the kernels' proofs are spared.
    predicate ppi_cells_in_buffer(ppi_grid g) =
      \forall pp_cell at; ppi_inside(g, at) ==> 0 <= ppi_offset(g, at) < g.length;

    predicate ppi_tesseract_ok(ppi_tesseract_plan p, integer type) =
      ppi_fits(p.x) && ppi_fits(p.y) && ppi_cells_in_buffer(p.x) && ppi_cells_in_buffer(p.y) &&
      1 <= p.x.n.size && 1 <= p.x.c.size && p.x.d.size == 1 &&
      1 <= p.scale.y <= p.x.h.size && 1 <= p.scale.x <= p.x.w.size &&
      pp_time_steps(p.x.n.size, p.x.h.size, p.x.w.size) <= INT32_MAX &&
      p.y.n.size == p.x.n.size && p.y.c.size == pp_tesseract_channels(type, p.scale, p.x.c.size) &&
      p.y.d.size == 1 &&
      p.y.h.size == p.x.h.size / p.scale.y && p.y.w.size == p.x.w.size / p.scale.x;
    predicate ppi_tesseract_ready(ppi_tesseract_plan p, integer type, ppi_batch batch) =
      ppi_tesseract_ok(p, type) && ppi_batch_readable(batch) && ppi_batch_of(batch, p.x.n.size);

    predicate ppi_stands_for(ppi_grid g, pp_view *view) =
      ppi_shows(g, view) && g.length == view->length &&
      pp_has_sizes(view, 4, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size) &&
      \forall integer i; pp_is_gap(view, i) ==> ppi_is_gap(g, i); */

/* Checks a call but for its time steps. `backward` says that x is the view that is written. */
/*@ requires ppi_batch_readable(batch) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      (backward ? pp_legal_output(x_view) && pp_legal_input(y_view)
                : pp_legal_input(x_view) && pp_legal_output(y_view)) &&
      pp_tesseract_maps(type, scale, batch.sizes, batch.count, x_view, y_view);
    ensures ok: \result.status.rule == PP_OK ==> \result.scale == scale &&
      ppi_tesseract_ok(\result, type) && ppi_batch_of(batch, \result.x.n.size);
    ensures distinct: \result.status.rule == PP_OK ==>
      (backward ? ppi_distinct(\result.x) : ppi_distinct(\result.y));
    ensures shows: \result.status.rule == PP_OK ==>
      ppi_stands_for(\result.x, x_view) && ppi_stands_for(\result.y, y_view); */
ppi_tesseract_plan ppi_plan_tesseract(int32_t type, pp_tesseract_scale scale, ppi_batch batch,
                                      const pp_view *x_view, const pp_view *y_view, bool backward);

/* Checks a view of the output's shape: the output, its gradient or the time steps. */
/*@ requires \valid_read(view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      (written ? pp_legal_output(view) : pp_legal_input(view)) && ppi_view_has(view, 4, sizes);
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) &&
      ppi_has_sizes(\result.grid, sizes) && (written ==> ppi_distinct(\result.grid));
    ensures shows: \result.status.rule == PP_OK ==> ppi_stands_for(\result.grid, view); */
ppi_tensor ppi_tesseract_result(const pp_view *view, pp_cell sizes, bool written);

#endif
