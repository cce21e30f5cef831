/* Template: what im2col computes (COL-IM2COL), in the terms of columns.h. */

/*@ // An entry is a copy of its cell, or +0 if its tap is outside the image.
    predicate PP_NAME(ppi_copied)(ppi_columns_plan p, PP_T *image, pp_cell entry, PP_T value) =
      \exists integer source; ppi_is_source(p, entry, source) &&
        PP_NAME(pp_same)(value, source < 0 ? (PP_T)0 : image[source]);

    predicate PP_NAME(ppi_unfolded){Before, After}(ppi_columns_plan p, PP_T *image, PP_T *col) =
      \forall pp_cell entry; ppi_inside(p.col, entry) ==>
        PP_NAME(ppi_copied){Before}(p, image, entry, \at(col[ppi_offset(p.col, entry)], After)); */
