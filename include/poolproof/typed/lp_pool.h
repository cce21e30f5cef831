/* Template: Lp pooling, for the floating-point types. */

/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_lp_pool)(const pp_pool *pool, const pp_view *x_view,
                                            const PP_T *x, const pp_view *y_view, PP_T *y);
