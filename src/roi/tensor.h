/* A tensor of any element type, read as doubles: numbers.h says why. */
#ifndef POOLPROOF_ROI_TENSOR_H
#define POOLPROOF_ROI_TENSOR_H

#include "core/grid.h"

/* Only the pointer of its type is set, since a `void *` cannot be proved soundly. */
typedef struct ppi_roi_buffer {
    int32_t type; /* its bit, such as PP_F32 */
    const float *f32;
    const double *f64;
    const pp_float16 *f16;
    const pp_bfloat16 *bf16;
    const int8_t *i8;
    const uint8_t *u8;
} ppi_roi_buffer;

/* The buffer of a template's own type. */
#define PPI_ROI_BUFFER(data) ((ppi_roi_buffer){.type = PP_TYPE, .PP_SUFFIX = (data)})

/*@ predicate ppi_roi_readable(ppi_roi_buffer b, integer length) =
      b.type == PP_F32 ? pp_readable_f32(b.f32, length) :
      b.type == PP_F64 ? pp_readable_f64(b.f64, length) :
      b.type == PP_I8 ? pp_readable_i8(b.i8, length) :
      b.type == PP_U8 ? pp_readable_u8(b.u8, length) :
      b.type == PP_F16 ? pp_readable_f16(b.f16, length) : pp_readable_bf16(b.bf16, length);
    predicate ppi_roi_tensor(ppi_roi_buffer b, ppi_grid g) =
      ppi_fits(g) && ppi_roi_readable(b, g.length);

    logic double ppi_roi_element(ppi_roi_buffer b, integer i) =
      b.type == PP_F32 ? (double)b.f32[i] : b.type == PP_F64 ? b.f64[i]
      : b.type == PP_I8 ? (double)b.i8[i] : b.type == PP_U8 ? (double)b.u8[i]
      : b.type == PP_F16 ? (double)pp_widened_f16(b.f16[i]) : (double)pp_widened_bf16(b.bf16[i]);
    logic double ppi_roi_cell(ppi_roi_buffer b, ppi_grid g, pp_cell at) =
      ppi_roi_element(b, ppi_offset(g, at));

    // pp_tabulates, for a grid and a buffer of any type.
    predicate ppi_roi_table(double X[][][][], ppi_roi_buffer b, ppi_grid g) =
      \forall pp_cell t; ppi_inside(g, t) ==>
        pp_same_f64(X[t.n][t.c][t.h][t.w], ppi_roi_cell(b, g, t)); */

/*@ requires ppi_roi_tensor(buffer, g) && ppi_inside(g, at);
    assigns \nothing;
    ensures pp_same_f64(\result, ppi_roi_cell(buffer, g, at)); */
double ppi_roi_load(ppi_roi_buffer buffer, ppi_grid g, pp_cell at);

/* Row h and column w of a plane. */
/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane) && 0 <= h < g.h.size && 0 <= w < g.w.size;
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, X[plane.n][plane.c][h][w]); */
double ppi_roi_cell_of(ppi_roi_buffer x, ppi_grid g, pp_cell plane, int64_t h, int64_t w);

#endif
