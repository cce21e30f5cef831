/* pp_pool_partial_shape, for the shape inference that builds on it. */
#ifndef POOLPROOF_UNKNOWN_POOL_H
#define POOLPROOF_UNKNOWN_POOL_H

#include "poolproof/unknown.h"

typedef struct ppi_partly_pooled {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    pp_pool_geometry geometry;
} ppi_partly_pooled;

/*@ predicate ppi_adapted(pp_pool *pool, pp_shape y, integer axes) =
      pool->windows == PP_WINDOWS_ADAPTIVE ==>
        \forall integer a; 0 <= a < axes ==> y.size[2 + a] == pool->axis[a].output; */

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_may_pool(pool, x);
    ensures planes: \result.status.rule == PP_OK ==> pp_same_planes(\result.geometry.output, x);
    ensures axes: \result.status.rule == PP_OK ==>
      pp_axes_partly_shaped(pool, x, \result.geometry, x.rank - 2);
    ensures adaptive: \result.status.rule == PP_OK ==>
      ppi_adapted(pool, \result.geometry.output, x.rank - 2);
    ensures rest: \result.status.rule == PP_OK ==> pp_rest_is_zero(\result.geometry, x.rank - 2); */
ppi_partly_pooled ppi_pool_partly(const pp_pool *pool, pp_shape x);

#endif
