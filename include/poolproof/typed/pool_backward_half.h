/* Template: the gradients of pool_backward.h for the 16-bit floats. They sum in `workspace`,
 * which needs one float for each cell of dx. */

#include "poolproof/spec/pool-gradients.h"

/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires indices: pp_input_i64(index_view, indices);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    requires workspace: \valid(workspace + (0 .. workspace_length - 1));
    assigns dx[0 .. dx_view->length - 1], workspace[0 .. workspace_length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_max_backward_allowed{Pre}(pool, dy_view, index_view, indices, dx_view) &&
      pp_holds_cells{Pre}(dx_view, workspace_length);
    ensures gradient: \result.rule == PP_OK ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==> \exists float sum;
        PP_NAME(pp_max_gradient){Pre}(pool, dy_view, dy, index_view, indices, dx_view, t,
          PP_NAME(pp_widened)(\old(dx[pp_offset(dx_view, t)])), sum) &&
        dx[pp_offset{Pre}(dx_view, t)] == PP_NAME(pp_narrowed)(sum);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_max_pool_backward)(const pp_pool *pool, const pp_view *dy_view,
                                                      const PP_T *dy, const pp_view *index_view,
                                                      const int64_t *indices,
                                                      const pp_view *dx_view, PP_T *dx,
                                                      float *workspace, int64_t workspace_length);

/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    requires workspace: \valid(workspace + (0 .. workspace_length - 1));
    assigns dx[0 .. dx_view->length - 1], workspace[0 .. workspace_length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_backward_allowed{Pre}(pool, dx_view, dy_view) &&
      pp_holds_cells{Pre}(dx_view, workspace_length);
    ensures gradient: \result.rule == PP_OK ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==> \exists float sum;
        PP_NAME(pp_average_gradient){Pre}(pool, dy_view, dy, dx_view, t,
                                          sum) &&
        dx[pp_offset{Pre}(dx_view, t)] == PP_NAME(pp_narrowed)(sum);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_average_pool_backward)(const pp_pool *pool,
                                                          const pp_view *dy_view, const PP_T *dy,
                                                          const pp_view *dx_view, PP_T *dx,
                                                          float *workspace,
                                                          int64_t workspace_length);

/*@ requires pool: \valid_read(pool);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    requires workspace: \valid(workspace + (0 .. workspace_length - 1));
    assigns dx[0 .. dx_view->length - 1], workspace[0 .. workspace_length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_lp_backward_allowed{Pre}(pool, x_view, dy_view, dx_view) &&
      pp_holds_cells{Pre}(dx_view, workspace_length);
    ensures gradient: \result.rule == PP_OK ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==> \exists float sum;
        PP_NAME(pp_lp_gradient){Pre}(pool, x_view, x, dy_view, dy, t,
                                     sum) &&
        dx[pp_offset{Pre}(dx_view, t)] == PP_NAME(pp_narrowed)(sum);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_lp_pool_backward)(const pp_pool *pool, const pp_view *x_view,
                                                     const PP_T *x, const pp_view *dy_view,
                                                     const PP_T *dy, const pp_view *dx_view,
                                                     PP_T *dx, float *workspace,
                                                     int64_t workspace_length);
