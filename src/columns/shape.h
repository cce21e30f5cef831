/* What shape inference shares with the kernels, and with its twin for unknown sizes. */
#ifndef POOLPROOF_COLUMNS_SHAPE_H
#define POOLPROOF_COLUMNS_SHAPE_H

#include "columns/axis.h"

typedef struct ppi_counted {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    int64_t rows, windows;
    pp_columns_geometry geometry;
} ppi_counted;

/*@ requires 1 <= plane.rank <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures pp_is_image(\result, batch, channels, plane); */
pp_shape ppi_image_over(int64_t batch, int64_t channels, pp_shape plane);

/*@ assigns \nothing;
    ensures pp_is_matrices(\result, batch, rows, windows) && pp_zero_from(\result, 3); */
pp_shape ppi_matrices(int64_t batch, int64_t rows, int64_t windows);

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> rank == 3; */
pp_status ppi_check_matrices_rank(int64_t rank);

/* COL-SHAPE. The spatial sizes are those of `x` from number `first` on. The geometry lacks its
 * two shapes. */
/*@ requires 0 <= first <= 2 && 1 <= x.rank - first <= PP_MAX_SPATIAL_AXES && 0 <= channels;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_col_axes_accepted(op, x, first, x.rank - first) &&
      pp_col_countable(op, channels, x, first, x.rank - first);
    ensures products: \result.status.rule == PP_OK ==> (1 <= channels ==> 1 <= \result.rows) &&
      \result.rows == pp_col_rows(op, channels, x.rank - first) &&
      \result.windows == pp_col_columns(op, x, first, x.rank - first);
    ensures axes: \result.status.rule == PP_OK ==>
      pp_col_counts(op, x, first, x.rank - first, \result.geometry) &&
      pp_col_pads(op, x.rank - first, \result.geometry); */
ppi_counted ppi_count_axes(pp_columns op, int64_t channels, pp_shape x, int32_t first);

#endif
