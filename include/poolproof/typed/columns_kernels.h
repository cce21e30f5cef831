/* Template: im2col and col2im, over 1 to PP_MAX_KERNEL_AXES spatial axes. */

/* Copies each entry's cell into it. An entry whose tap is outside the image is 0. */
/*@ requires columns: \valid_read(columns);
    requires image: PP_NAME(pp_input)(image_view, image);
    requires col: PP_NAME(pp_output)(col_view, col);
    assigns col[0 .. col_view->length - 1];
    ensures refusal_keeps_col: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(col, \old(col_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_im2col)(const pp_columns *columns, const pp_view *image_view,
                                           const PP_T *image, const pp_view *col_view, PP_T *col);

/* Sums each cell's entries, in the order of their taps. Sums of bytes wrap. Under
 * PP_COLUMNS_ACCUMULATE the image is an input too. */
/*@ requires columns: \valid_read(columns);
    requires col: PP_NAME(pp_input)(col_view, col);
    requires image: PP_NAME(pp_output)(image_view, image);
    assigns image[0 .. image_view->length - 1];
    ensures refusal_keeps_image: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(image, \old(image_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_col2im)(const pp_columns *columns, const pp_view *col_view,
                                           const PP_T *col, const pp_view *image_view, PP_T *image);
