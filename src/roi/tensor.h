/* A tensor of any element type, read as doubles: see shape/roi_rounding.h. */
#ifndef POOLPROOF_ROI_TENSOR_H
#define POOLPROOF_ROI_TENSOR_H

#include "core/grid.h"
#include "roi/rounding.h"

/* Only the pointer of its type is set, since a `void *` cannot be proved soundly. */
typedef struct ppi_roi_buffer {
    int32_t type; /* a ppi_roi_type */
    const float *f32;
    const double *f64;
    const pp_float16 *f16;
    const pp_bfloat16 *bf16;
    const int8_t *i8;
    const uint8_t *u8;
} ppi_roi_buffer;

/* The buffer of a template's own type. */
#define PPI_ROI_BUFFER(data) ((ppi_roi_buffer){.type = PP_NAME(PPI_ROI), .PP_SUFFIX = (data)})

/*@ predicate ppi_roi_readable(ppi_roi_buffer b, integer length) =
      b.type == PPI_ROI_f32 ? pp_readable_f32(b.f32, length) :
      b.type == PPI_ROI_f64 ? pp_readable_f64(b.f64, length) :
      b.type == PPI_ROI_i8 ? pp_readable_i8(b.i8, length) :
      b.type == PPI_ROI_u8 ? pp_readable_u8(b.u8, length) :
      b.type == PPI_ROI_f16 ? pp_readable_f16(b.f16, length) : pp_readable_bf16(b.bf16, length);
    predicate ppi_roi_tensor(ppi_roi_buffer b, ppi_grid g) =
      ppi_fits(g) && ppi_roi_readable(b, g.length); */

/*@ requires ppi_roi_tensor(buffer, g) && ppi_inside(g, at);
    assigns \nothing; */
double ppi_roi_load(ppi_roi_buffer buffer, ppi_grid g, pp_cell at);

#endif
