/* Template: pooling for each type of PP_MAX_TYPES. Outputs have the shape that pp_pool_shape gives. */

#if PP_TYPE & PP_AVERAGE_TYPES
#include "poolproof/spec/average-pool.h"
#endif
#include "poolproof/spec/max-pool.h"
#if PP_TYPE & PP_ELEMENTS
#include "poolproof/spec/max-unpool.h"
#endif

/* The maximum of each window and, unless index_view is NULL, where it was. */
/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires indices: index_view == \null || pp_output_i64(index_view, indices);
    requires apart: \separated(x + (0 .. x_view->length - 1), y + (0 .. y_view->length - 1));
    assigns y[0 .. y_view->length - 1], indices[0 .. pp_length(index_view) - 1];
    ensures accepts: \result.rule == PP_OK <==> pp_forward_allowed{Pre}(pool, x_view, y_view) &&
      pp_indices_allowed{Pre}(pool, x_view, y_view, index_view);
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures refusal_keeps_indices: \result.rule != PP_OK ==>
      pp_unchanged_i64{Pre, Post}(indices, \old(pp_length(index_view)));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures maximum: \result.rule == PP_OK ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists pp_cell chosen, PP_T maximum;
        (value: PP_NAME(pp_max_value){Pre}(pool, x_view, x, o, chosen, maximum)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, maximum, y[pp_offset{Pre}(y_view, o)])) &&
        (index: index_view != \null ==> pp_max_index{Pre}(pool, x_view, o, chosen,
                                                          indices[pp_offset{Pre}(index_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y);
    ensures index_gaps: index_view != \null ==> pp_keeps_gaps_i64{Pre, Post}(index_view, indices); */
PP_MUST_CHECK pp_status PP_NAME(pp_max_pool)(const pp_pool *pool, const pp_view *x_view,
                                             const PP_T *x, const pp_view *y_view, PP_T *y,
                                             const pp_view *index_view, int64_t *indices);

#if PP_TYPE & PP_AVERAGE_TYPES
/* The average of each window. */
/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      pp_forward_allowed{Pre}(pool, x_view, y_view) && PP_NAME(pp_can_average){Pre}(pool, x_view);
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures average: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists PP_T mean;
        (value: PP_NAME(pp_average_value){Pre}(pool, x_view, x, o, mean)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, mean, y[pp_offset{Pre}(y_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_average_pool)(const pp_pool *pool, const pp_view *x_view,
                                                 const PP_T *x, const pp_view *y_view, PP_T *y);
#endif

#if PP_TYPE & PP_ELEMENTS
/* Zeroes y, then puts each value of x at its index; the last of equal indices wins. y has x's N
 * and C, and may differ from pp_max_unpool_shape on the spatial axes: see pp_unpool_shape. */
/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires indices: pp_input_i64(index_view, indices);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures accepts: \result.rule == PP_OK <==>
      pp_unpool_allowed{Pre}(pool, x_view, index_view, indices, y_view);
    ensures unpooled: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell to; pp_inside{Pre}(y_view, to) ==>
        PP_NAME(pp_unpool_value){Pre}(pool, x_view, x, index_view, indices, y_view, to,
                                      y[pp_offset{Pre}(y_view, to)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_max_unpool)(const pp_pool *pool, const pp_view *x_view,
                                               const PP_T *x, const pp_view *index_view,
                                               const int64_t *indices, const pp_view *y_view,
                                               PP_T *y);
#endif
