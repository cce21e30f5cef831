/* The cells of a tensor of any element type, widened to double. */
#ifndef POOLPROOF_ROI_TENSOR_LOGIC_H
#define POOLPROOF_ROI_TENSOR_LOGIC_H

#include "core/numeric.h"
#include "roi/tensor.h"

/*@ logic double ppi_roi_element(ppi_roi_buffer b, integer i) =
      b.type == PPI_ROI_f32 ? (double)b.f32[i] : b.type == PPI_ROI_f64 ? b.f64[i]
      : b.type == PPI_ROI_i8 ? (double)b.i8[i] : b.type == PPI_ROI_u8 ? (double)b.u8[i]
      : b.type == PPI_ROI_f16 ? (double)pp_widened_f16(b.f16[i])
                              : (double)pp_widened_bf16(b.bf16[i]);

    logic integer ppi_roi_offset(ppi_grid g, integer n, integer c, integer h, integer w) =
      ppi_place(g.n, n) + ppi_place(g.c, c) + ppi_place(g.d, 0) + ppi_place(g.h, h) +
      ppi_place(g.w, w);
    logic double ppi_roi_cell(ppi_roi_buffer b, ppi_grid g, integer n, integer c, integer h,
                              integer w) = ppi_roi_element(b, ppi_roi_offset(g, n, c, h, w)); */

/* This adds to the contract in ref/roi_tensor.h. */
/*@ ensures value: at.d == 0 ==>
      pp_same_f64(\result, ppi_roi_cell(buffer, g, at.n, at.c, at.h, at.w)); */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
double ppi_roi_load(ppi_roi_buffer buffer, ppi_grid g, pp_cell at);

#endif
