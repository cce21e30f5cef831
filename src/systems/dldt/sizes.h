/* The output's sizes for dldt's Pooling layer, once its parameters are a pp_pool. */
#ifndef POOLPROOF_SYSTEMS_DLDT_SIZES_H
#define POOLPROOF_SYSTEMS_DLDT_SIZES_H

#include "poolproof/dldt.h"

typedef struct ppi_dldt_sizes {
    pp_status status; /* the output means nothing unless this is PP_OK */
    pp_shape output;
} ppi_dldt_sizes;

/*@ predicate ppi_dldt_axis(pp_pool_axis a, integer padding) =
      a.dilation == 1 && a.kernel <= INT32_MAX && a.stride <= INT32_MAX &&
      a.pad_begin <= INT32_MAX && a.pad_end <= INT32_MAX &&
      (padding != PP_PADDING_EXPLICIT ==> a.pad_begin == 0 && a.pad_end == 0);
    predicate ppi_dldt_pool(pp_pool pool, integer axes) =
      1 <= axes <= 6 && pp_dldt_has_defaults(pool) &&
      PP_PADDING_EXPLICIT <= pool.padding <= PP_PADDING_SAME_LOWER &&
      \forall integer i; 0 <= i < axes ==> ppi_dldt_axis(pool.axis[i], pool.padding);

    predicate ppi_dldt_axis_fits(pp_pool pool, integer axis, integer I) = \let a = pool.axis[axis];
      pp_dldt_fits(pool.padding, pool.ceil_mode != 0, I, a.kernel, a.stride, a.pad_begin,
                   a.pad_end);
    predicate ppi_dldt_axes_fit(pp_pool pool, pp_shape *input) =
      \forall integer i; 0 <= i < input->rank - 2 ==>
        ppi_dldt_axis_fits(pool, i, input->size[2 + i]);
    predicate ppi_dldt_takes(pp_pool pool, pp_shape *input) =
      !pp_is_small && 0 <= input->size[0] && 0 <= input->size[1] && ppi_dldt_axes_fit(pool, input);
    predicate ppi_dldt_has_sizes(pp_pool pool, pp_shape *input, pp_shape output) =
      output.size[0] == input->size[0] && output.size[1] == input->size[1] &&
      \forall integer i; 0 <= i < input->rank - 2 ==>
        pp_dldt_axis_size(pool, i, input->size[2 + i], output.size[2 + i]); */

/*@ requires \valid_read(input) && ppi_dldt_pool(pool, input->rank - 2);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> ppi_dldt_takes(pool, input);
    ensures sizes: \result.status.rule == PP_OK ==>
      ppi_dldt_has_sizes(pool, input, \result.output); */
ppi_dldt_sizes ppi_dldt_infer(pp_pool pool, const pp_shape *input);

#endif
