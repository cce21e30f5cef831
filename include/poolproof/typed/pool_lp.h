/* Template: Lp pooling, for the floats of 16 bits or more. y has the shape that pp_pool_shape gives. */

#include "poolproof/spec/lp-pool.h"

/* The Lp norm of each window: see pp_lp. */
/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_forward_allowed{Pre}(pool, x_view, y_view) && pp_legal_exponent(\old(pool->exponent));
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures norm: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists PP_T norm;
        (value: PP_NAME(pp_lp_value){Pre}(pool, x_view, x, o, norm)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, norm, y[pp_offset{Pre}(y_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_lp_pool)(const pp_pool *pool, const pp_view *x_view,
                                            const PP_T *x, const pp_view *y_view, PP_T *y);
