/* Template: the fast path. After `fast`, the arguments and what they must satisfy are those of
 * pool_forward.h. */

PP_MUST_CHECK pp_status PP_NAME(pp_fast_max_pool)(pp_fast *fast, const pp_pool *pool,
                                                  const pp_view *x_view, const PP_T *x,
                                                  const pp_view *y_view, PP_T *y,
                                                  const pp_view *index_view, int64_t *indices);

PP_MUST_CHECK pp_status PP_NAME(pp_fast_average_pool)(pp_fast *fast, const pp_pool *pool,
                                                      const pp_view *x_view, const PP_T *x,
                                                      const pp_view *y_view, PP_T *y);
