/* Template: requantised pooling. Outputs have the shape that pp_pool_shape gives. Of the pool's
 * policies, integer_rounding and those of a maximum are not read. */

#include "poolproof/spec/requantise.h"

/* The maximum of each window, in the output's scale and zero point. */
/*@ requires pool: \valid_read(pool) && \valid_read(scales);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      PP_NAME(pp_requantise_allowed){Pre}(\true, pool, scales, x_view, y_view);
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures maximum: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists PP_T q;
        (value: PP_NAME(pp_requantised_value){Pre}(\true, pool, scales, x_view, x, o, q)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, q, y[pp_offset{Pre}(y_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_requantised_max_pool)(const pp_pool *pool,
                                                         const pp_requantisation *scales,
                                                         const pp_view *x_view, const PP_T *x,
                                                         const pp_view *y_view, PP_T *y);

/* The average of each window, in the output's scale and zero point. */
/*@ requires pool: \valid_read(pool) && \valid_read(scales);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      PP_NAME(pp_requantise_allowed){Pre}(\false, pool, scales, x_view, y_view);
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures average: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists PP_T q;
        (value: PP_NAME(pp_requantised_value){Pre}(\false, pool, scales, x_view, x, o, q)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, q, y[pp_offset{Pre}(y_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_requantised_average_pool)(const pp_pool *pool,
                                                             const pp_requantisation *scales,
                                                             const pp_view *x_view, const PP_T *x,
                                                             const pp_view *y_view, PP_T *y);
