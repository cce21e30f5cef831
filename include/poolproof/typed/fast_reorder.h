/* Template: copying between layouts. */

/* Copies each cell of x to y, which has the same shape and lies apart from it. Either view may be
 * plain, with any strides, or blocked. The lanes past C in the last block of y become 0. */
PP_MUST_CHECK pp_status PP_NAME(pp_fast_reorder)(pp_fast *fast, const pp_view *x_view,
                                                 const PP_T *x, const pp_view *y_view, PP_T *y);
