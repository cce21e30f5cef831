/* Template: what col2im computes (COL-COL2IM, COL-DESTINATION, COL-SUM), in the terms of columns.h
 * and rounding.h. SUM is the type of a partial sum. */

#if PP_TYPE & PP_HALVES
/*@ predicate PP_NAME(ppi_same_sum)(SUM a, SUM b) = pp_same_f32(a, b); */
#else
/*@ predicate PP_NAME(ppi_same_sum)(SUM a, SUM b) = PP_NAME(pp_same)(a, b); */
#endif

#if PP_TYPE & PP_INTEGERS
/*@ logic PP_T PP_NAME(pp_widened)(PP_T value) = value;
    logic PP_T PP_NAME(pp_narrowed)(PP_T value) = value;
    logic PP_T PP_NAME(ppi_plus)(PP_T sum, PP_T term, boolean in_element) =
      (PP_T)(sum + term < PP_LOWEST ? sum + term + 256
             : sum + term > PP_HIGHEST ? sum + term - 256 : sum + term); */
#else
/*@ logic SUM PP_NAME(ppi_plus)(SUM sum, PP_T term, boolean in_element) =
      \let rounded = PP_NAME(pp_added)(sum, PP_NAME(pp_widened)(term));
      in_element ? PP_NAME(pp_widened)(PP_NAME(pp_narrowed)(rounded)) : rounded; */
#endif

/*@ // `start`, plus the entries of cell `at` for taps (d, h, 0) to (d, h, end - 1) in that order.
    // Taps that are not over the cell are passed by.
    logic SUM PP_NAME(ppi_sum_row)(ppi_columns_plan p, boolean in_element, PP_T *col, pp_cell at,
                                   SUM start, integer d, integer h, integer end) =
      \let w = ppi_last_over(p.w, at.w, end);
      w < 0 ? start : PP_NAME(ppi_plus)(
        PP_NAME(ppi_sum_row)(p, in_element, col, at, start, d, h, w),
        col[ppi_entry_offset(p, at, d, h, w)], in_element);

    // The same for rows 0 to end - 1 of plane d of the kernel.
    logic SUM PP_NAME(ppi_sum_plane)(ppi_columns_plan p, boolean in_element, PP_T *col, pp_cell at,
                                     SUM start, integer d, integer end) =
      \let h = ppi_last_over(p.h, at.h, end);
      h < 0 ? start : PP_NAME(ppi_sum_row)(p, in_element, col, at,
        PP_NAME(ppi_sum_plane)(p, in_element, col, at, start, d, h), d, h, p.w.kernel);

    // The same for planes 0 to end - 1.
    logic SUM PP_NAME(ppi_sum_kernel)(ppi_columns_plan p, boolean in_element, PP_T *col,
                                      pp_cell at, SUM start, integer end) =
      \let d = ppi_last_over(p.d, at.d, end);
      d < 0 ? start : PP_NAME(ppi_sum_plane)(p, in_element, col, at,
        PP_NAME(ppi_sum_kernel)(p, in_element, col, at, start, d), d, p.h.kernel);

    predicate PP_NAME(ppi_summed)(ppi_columns_plan p, boolean accumulate, boolean in_element,
                                  PP_T *col, PP_T *image, pp_cell at, PP_T value) =
      \let start = PP_NAME(pp_widened)(accumulate ? image[ppi_offset(p.image, at)] : (PP_T)0);
      \let sum = PP_NAME(ppi_sum_kernel)(p, in_element, col, at, start, p.d.kernel);
      PP_NAME(pp_same)(value, (PP_T)PP_NAME(pp_narrowed)(sum));

    predicate PP_NAME(ppi_folded){Before, After}(ppi_columns_plan p, boolean accumulate,
                                                 boolean in_element, PP_T *col, PP_T *image) =
      \forall pp_cell at; ppi_inside(p.image, at) ==>
        PP_NAME(ppi_summed){Before}(p, accumulate, in_element, col, image, at,
                                    \at(image[ppi_offset(p.image, at)], After)); */
