/* A batch of images of different sizes, and the shape that a layer gives it. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_BATCH_H
#define POOLPROOF_SYSTEMS_TESSERACT_BATCH_H

#include <stdbool.h>

#include "core/arithmetic.h"
#include "core/status.h"
#include "poolproof/tesseract.h"

#define PPI_TESSERACT_RANK 4

/* The images' heights and widths, as the caller gave them. */
typedef struct ppi_batch {
    const int64_t *sizes;
    int64_t count;
} ppi_batch;

typedef struct ppi_tesseract_output {
    pp_status status; /* the sizes mean nothing unless this is PP_OK */
    pp_cell sizes;
} ppi_tesseract_output;

/*@ predicate ppi_batch_readable(ppi_batch b) = \valid_read(b.sizes + (0 .. b.count - 1));
    predicate ppi_batch_of(ppi_batch b, integer images) = b.count == 0 || b.count == 2 * images; */

/* Whether a cell is padding, once each image's size is divided by `sy` and `sx`. */
/*@ requires ppi_batch_readable(batch) && 1 <= sy && 1 <= sx;
    requires 0 <= at.n && (batch.count == 0 || 2 * at.n + 1 < batch.count);
    assigns \nothing;
    ensures \result <==> pp_tesseract_padding(batch.sizes, batch.count, sy, sx, at); */
bool ppi_is_padding(ppi_batch batch, int64_t sy, int64_t sx, pp_cell at);

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> rank == 4; */
pp_status ppi_check_tesseract_rank(int64_t rank);

/*@ requires ppi_batch_readable(batch);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_tesseract_takes(type, scale, batch.sizes, batch.count, x.n, x.c, x.h, x.w);
    ensures sizes: \result.status.rule == PP_OK ==> \let y = \result.sizes;
      y.n == x.n && y.c == pp_tesseract_channels(type, scale, x.c) && y.d == 1 &&
      y.h == x.h / scale.y && y.w == x.w / scale.x;
    ensures steps_fit: \result.status.rule == PP_OK ==>
      pp_time_steps(x.n, x.h, x.w) <= INT32_MAX; */
ppi_tesseract_output ppi_infer_tesseract(int32_t type, pp_tesseract_scale scale, ppi_batch batch,
                                         pp_cell x);

#endif
