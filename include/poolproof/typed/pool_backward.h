/* Template: gradients of pooling. dx has the shape of the forward input, dy that of its output. */

#include "poolproof/spec/pool-gradients.h"

/* Sends each delta to the cell at its index; an index of -1 sends it nowhere. Under
 * PP_SCATTER_ACCUMULATE dx is an input too. */
/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires indices: pp_input_i64(index_view, indices);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_max_backward_allowed{Pre}(pool, dy_view, index_view, indices, dx_view);
    ensures gradient: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(dy, dy_view->length, dx, dx_view->length)) ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==>
        PP_NAME(pp_max_gradient){Pre}(pool, dy_view, dy, index_view, indices, dx_view, t,
          \old(dx[pp_offset(dx_view, t)]), dx[pp_offset{Pre}(dx_view, t)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_max_pool_backward)(const pp_pool *pool, const pp_view *dy_view,
                                                      const PP_T *dy, const pp_view *index_view,
                                                      const int64_t *indices,
                                                      const pp_view *dx_view, PP_T *dx);

/* Shares each delta among its window's cells. */
/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_backward_allowed{Pre}(pool, dx_view, dy_view);
    ensures gradient: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(dy, dy_view->length, dx, dx_view->length)) ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==>
        PP_NAME(pp_average_gradient){Pre}(pool, dy_view, dy, dx_view, t,
                                          dx[pp_offset{Pre}(dx_view, t)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_average_pool_backward)(const pp_pool *pool,
                                                          const pp_view *dy_view, const PP_T *dy,
                                                          const pp_view *dx_view, PP_T *dx);

/* A window whose result is 0 passes nothing back. */
/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_lp_backward_allowed{Pre}(pool, x_view, dy_view, dx_view);
    ensures gradient: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, dx, dx_view->length)) &&
      \old(PP_NAME(pp_apart)(dy, dy_view->length, dx, dx_view->length)) ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==>
        PP_NAME(pp_lp_gradient){Pre}(pool, x_view, x, dy_view, dy, t,
                                     dx[pp_offset{Pre}(dx_view, t)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_lp_pool_backward)(const pp_pool *pool, const pp_view *x_view,
                                                     const PP_T *x, const pp_view *dy_view,
                                                     const PP_T *dy, const pp_view *dx_view,
                                                     PP_T *dx);
