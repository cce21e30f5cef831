/* Template: im2col and col2im, over 1 to PP_MAX_KERNEL_AXES spatial axes. */

#include "poolproof/spec/columns.h"
#include "poolproof/spec/im2col.h"

/* Copies each entry's cell into it. An entry whose tap is outside the image is 0. */
/*@ requires columns: \valid_read(columns);
    requires image: PP_NAME(pp_input)(image_view, image);
    requires col: PP_NAME(pp_output)(col_view, col);
    assigns col[0 .. col_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(pp_legal_input(image_view) &&
      pp_legal_output(col_view) && pp_columns_shape(columns, image_view, col_view));
    ensures refusal_keeps_col: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(col, \old(col_view->length));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(col_view, col);
    ensures im2col: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(image, image_view->length, col, col_view->length)) ==>
      \forall pp_cell entry; pp_inside{Pre}(col_view, entry) ==>
        PP_NAME(pp_im2col_value){Pre}(columns, image_view, image, entry,
                                      col[pp_offset{Pre}(col_view, entry)]); */
PP_MUST_CHECK pp_status PP_NAME(pp_im2col)(const pp_columns *columns, const pp_view *image_view,
                                           const PP_T *image, const pp_view *col_view, PP_T *col);

/* Sums each cell's entries, in the order of their taps. Sums of bytes wrap. Under
 * PP_COLUMNS_ACCUMULATE the image is an input too. */
/*@ requires columns: \valid_read(columns);
    requires col: PP_NAME(pp_input)(col_view, col);
    requires image: PP_NAME(pp_output)(image_view, image);
    assigns image[0 .. image_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(pp_legal_input(col_view) &&
      pp_legal_output(image_view) && pp_columns_shape(columns, image_view, col_view));
    ensures refusal_keeps_image: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(image, \old(image_view->length));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(image_view, image);
    ensures col2im: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(col, col_view->length, image, image_view->length)) ==>
      \forall pp_cell p; pp_inside{Pre}(image_view, p) ==>
        PP_NAME(pp_col2im_value){Pre}(columns, col_view, col, image_view, image, p,
                                      image[pp_offset{Pre}(image_view, p)]); */
PP_MUST_CHECK pp_status PP_NAME(pp_col2im)(const pp_columns *columns, const pp_view *col_view,
                                           const PP_T *col, const pp_view *image_view, PP_T *image);
