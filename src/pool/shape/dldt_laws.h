/* Under dldt's policies, the formulas of pool_shape.h come down to those of dldt.h. */
#ifndef POOLPROOF_POOL_SHAPE_DLDT_LAWS_H
#define POOLPROOF_POOL_SHAPE_DLDT_LAWS_H

#include "pool/shape/dldt_logic.h"

/*@ lemma ppi_dense_span: \forall integer k; ppi_span(k, 1) == k;

    lemma ppi_dldt_cases: \forall pp_pool *pool, integer axes, I, n, end, s, O;
      ppi_pads_as_dldt(*pool) && ppi_counts_as_dldt(*pool) &&
      ppi_sliding_size(pool, axes, I, n, end, s, O) ==>
        (pool->padding == PP_PADDING_EXPLICIT ? ppi_explicit_size(pool->ceil_mode, n, end, s, O)
         : pool->padding == PP_PADDING_VALID ? ppi_valid_size(n, s, O)
         : pool->padding == PP_PADDING_SAME_UPPER ? ppi_same_size(\true, I, s, O)
         : ppi_same_size(\false, I, s, O));

    lemma DLDT_SIZE: \forall pp_pool *pool, integer axes, i, I, O, b, e;
      ppi_pads_as_dldt(*pool) && ppi_counts_as_dldt(*pool) && pool->axis[i].dilation == 1 &&
      ppi_axis_shape(pool, axes, i, I, O, b, e) ==>
        ppi_dldt_size(pool->padding, pool->ceil_mode, I, pool->axis[i].kernel, pool->axis[i].stride,
                      pool->axis[i].pad_begin, pool->axis[i].pad_end, O);

    lemma DLDT_PADS: \forall pp_pool *pool, integer axes, i, I, O, b, e;
      ppi_pads_as_dldt(*pool) && pool->axis[i].dilation == 1 &&
      ppi_axis_shape(pool, axes, i, I, O, b, e) ==>
        ppi_dldt_pads(pool->padding, I, pool->axis[i].kernel, pool->axis[i].stride,
                      pool->axis[i].pad_begin, pool->axis[i].pad_end, b, e); */

#endif
