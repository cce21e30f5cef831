/* Where the cells of a batch of images of different sizes lie. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_CELLS_H
#define POOLPROOF_SYSTEMS_TESSERACT_CELLS_H

#include "systems/tesseract/plan.h"

/* Whether a cell is padding, once each image's size is divided by `scale` (TESS-BATCH). */
/*@ requires ppi_batch_readable(batch) && 1 <= scale.x && 1 <= scale.y;
    requires 0 <= at.n && (batch.count == 0 || 2 * at.n + 1 < batch.count);
    assigns \nothing;
    ensures \result <==> batch.count != 0 && (at.h >= batch.sizes[2 * at.n] / scale.y ||
                                              at.w >= batch.sizes[2 * at.n + 1] / scale.x); */
bool ppi_is_padding(ppi_batch batch, pp_tesseract_scale scale, pp_cell at);

/* Where in y Reconfig puts a cell of x; -1 if no window covers it (TESS-RECONFIG). */
/*@ requires ppi_tesseract_ok(plan, PP_TESSERACT_RECONFIG) && ppi_inside(plan.x, at);
    requires ppi_batch_readable(batch) && ppi_batch_of(batch, plan.x.n.size);
    assigns \nothing;
    ensures -1 <= \result < plan.y.length; */
int64_t ppi_locate_stacked(ppi_tesseract_plan plan, ppi_batch batch, pp_cell at);

/* Where in x a channel has a time step; -1 if the step is outside the batch (TESS-INDEX). */
/*@ requires ppi_fits(x) && 1 <= x.h.size && 1 <= x.w.size;
    assigns \nothing;
    ensures -1 <= \result < x.length; */
int64_t ppi_locate_step(ppi_grid x, int64_t channel, int64_t step);

#define PP_TEMPLATE "systems/tesseract/cells.h"
#define PP_TYPES (PP_F32 | PP_I8 | PP_I64)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* Sets every cell for which ppi_is_padding holds. */
/*@ requires ppi_fits(g) && \valid(data + (0 .. g.length - 1)) && 1 <= scale.x && 1 <= scale.y;
    requires ppi_batch_readable(batch) && (batch.count == 0 || 2 * g.n.size <= batch.count);
    assigns data[0 .. g.length - 1]; */
void PP_NAME(ppi_fill_padding)(PP_T *data, ppi_grid g, ppi_batch batch, pp_tesseract_scale scale,
                               PP_T value);

#endif
