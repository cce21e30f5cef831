/* What shape inference finds, as the kernels need it: always three spatial axes. */
#ifndef POOLPROOF_COLUMNS_SLIDES_H
#define POOLPROOF_COLUMNS_SLIDES_H

#include "columns/axis.h"
#include "columns/digits.h"

typedef struct ppi_slides {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_slide d, h, w;
    int64_t rows, windows;
} ppi_slides;

/*@ predicate ppi_slide_for(ppi_slide s, pp_columns *op, pp_view *x, integer a) =
      s.size == pp_size(x, a) &&
      s.kernel == pp_col_kernel(op, x, a) && s.stride == pp_col_stride(op, x, a) &&
      s.dilation == pp_col_dilation(op, x, a) && s.pad == pp_col_pad(op, x, a) &&
      s.windows == pp_col_windows(op, x, a); */

/*@ requires \valid_read(op) && \valid_read(x) && pp_legal_columns(*op);
    requires 3 <= x->shape.rank <= 5 && 0 <= x->shape.size[0] && 0 <= x->shape.size[1];
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_im2col_takes(*op, x->shape);
    ensures ok: \result.status.rule == PP_OK ==>
      ppi_slide_ok(\result.d) && ppi_slide_ok(\result.h) && ppi_slide_ok(\result.w);
    ensures call: \result.status.rule == PP_OK ==> ppi_slide_for(\result.d, op, x, PP_D) &&
      ppi_slide_for(\result.h, op, x, PP_H) && ppi_slide_for(\result.w, op, x, PP_W);
    ensures shape: \result.status.rule == PP_OK ==>
      \result.rows == pp_col_rows(*op, x->shape.size[1], x->shape.rank - 2) &&
      \result.windows == pp_col_columns(*op, x->shape, 2, x->shape.rank - 2);
    ensures rows: \result.status.rule == PP_OK ==> ppi_is_product(\result.rows, x->shape.size[1],
      \result.d.kernel, \result.h.kernel, \result.w.kernel);
    ensures windows: \result.status.rule == PP_OK ==> ppi_is_product(\result.windows, 1,
      \result.d.windows, \result.h.windows, \result.w.windows); */
ppi_slides ppi_slides_over(const pp_columns *op, const pp_view *x);

#endif
