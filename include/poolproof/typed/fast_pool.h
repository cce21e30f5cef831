/* Template: the blocked path. After `fast`, the arguments are those of pool_forward.h. */

/*@ requires fast: \valid(fast);
    requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires indices: index_view == \null || pp_output_i64(index_view, indices);
    requires apart: \separated(x + (0 .. x_view->length - 1), y + (0 .. y_view->length - 1));
    assigns fast->taken, y[0 .. y_view->length - 1], indices[0 .. pp_length(index_view) - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures refusal_keeps_indices: \result.rule != PP_OK ==>
      pp_unchanged_i64{Pre, Post}(indices, \old(pp_length(index_view))); */
PP_MUST_CHECK pp_status PP_NAME(pp_fast_max_pool)(pp_fast *fast, const pp_pool *pool,
                                                  const pp_view *x_view, const PP_T *x,
                                                  const pp_view *y_view, PP_T *y,
                                                  const pp_view *index_view, int64_t *indices);

/*@ requires fast: \valid(fast);
    requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns fast->taken, y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_fast_average_pool)(pp_fast *fast, const pp_pool *pool,
                                                      const pp_view *x_view, const PP_T *x,
                                                      const pp_view *y_view, PP_T *y);
